#pragma once

#include "engine/ranking/ranking.h"

#include <QColor>
#include <QFont>

#include <array>

namespace muster {

/// What a badge, a notice or an icon means.
enum class Tone { Neutral, Info, Good, Warning, Error };

/// For painting. Widgets take palette roles instead, which follow a change of theme: Base is `surface`, Window
/// `panel`, AlternateBase `header`, PlaceholderText `secondary`, BrightText `error` and Link `link`.
struct Colours {
    QColor surface;
    QColor panel;
    /// Of a table; also the inspector.
    QColor header;
    QColor divider;
    QColor rowLine;
    QColor border;
    QColor button;
    QColor track;
    QColor selection;
    QColor text;
    QColor secondary;
    QColor disabled;
    /// Also the focus.
    QColor link;
    /// Under white.
    QColor primary;
    QColor checkEdge;
    QColor good;
    QColor goodFill;
    QColor warning;
    QColor warningFill;
    QColor error;
    QColor errorFill;
    /// By OfferStatus. For marks only: text keeps the text colours.
    std::array<QColor, 4> status;
    /// Neutral, since hue is kept for status. The strongest comes first.
    std::array<QColor, 4> shades;
    /// The cheapest comes first.
    std::array<QColor, 4> priceTints;
    QColor data = surface;
    QColor grid = divider;

    QColor of(OfferStatus which) const { return status[static_cast<std::size_t>(which)]; }
    QColor ofPart(std::size_t costPart) const;
    QColor ink(Tone tone) const;
    QColor fill(Tone tone) const;
};

const Colours& coloursFor(bool isDark);
/// Those of the theme in use.
const Colours& colours();
QColor mixed(const QColor& from, const QColor& to, float share);

/// 12, 13, 13 medium, 13 semibold, and 15, 20 and 32 semibold pixels at the usual font size.
enum class Type { Caption, Body, Medium, Strong, Title, Figure, Total };

QFont fontOf(Type type);
int textWidth(const QString& text, Type type);

/// Pixels at the usual font size, scaled to the system's.
int scaled(int pixels);

/// These go through `scaled`.
namespace space {
constexpr int tight = 4;
constexpr int gap = 8;
constexpr int wide = 12;
constexpr int padding = 16;
constexpr int radius = 6;
constexpr int badgeRadius = 4;
constexpr int barRadius = 2;
constexpr int icon = 16;
constexpr int header = 44;
constexpr int control = 28;
constexpr int smallControl = 24;
constexpr int tableRow = 28;
constexpr int compactRow = 24;
constexpr int notice = 36;
} // namespace space

} // namespace muster
