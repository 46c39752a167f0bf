#pragma once

#include "engine/ranking/ranking.h"

#include <QColor>
#include <QIcon>

class QPainter;

namespace muster {

enum class ThemeChoice { System, Light, Dark };

/// Fusion with our palette. System is judged by the lightness of the palette that the program starts with.
void applyTheme(ThemeChoice choice);

struct Colours {
    /// By OfferStatus. For marks only: text keeps the text colours.
    std::array<QColor, 4> status;
    QColor data;
    QColor panel;
    QColor text;
    QColor secondary;
    QColor grid;
    QColor link;
    QColor error;

    QColor of(OfferStatus which) const { return status[static_cast<std::size_t>(which)]; }
    /// Neutral shades, since hue is kept for status.
    QColor ofPart(std::size_t costPart) const;
};

const Colours& colours();

/// A diamond, circle, triangle or cross, so that colour is never the only cue.
void paintMark(QPainter& painter, QPointF centre, double radius, OfferStatus status);
QIcon markIcon(OfferStatus status);

/// Pixels at the usual font size, scaled to the system's.
int scaled(int pixels);

} // namespace muster
