#pragma once

#include "widgets/tokens.h"

#include <QIcon>

class QPainter;

namespace muster {

/// Each is a file in resources/icons.
enum class Icon {
    ArrowDown,
    ArrowUp,
    Ban,
    Batch,
    Check,
    ChevronDown,
    ChevronLeft,
    ChevronRight,
    ChevronUp,
    Clock,
    Close,
    Cloud,
    Cluster,
    Compare,
    Edit,
    Error,
    Export,
    File,
    Help,
    Import,
    Info,
    Jobs,
    Machines,
    Market,
    More,
    Paste,
    Pin,
    Plan,
    Plus,
    Redo,
    Refresh,
    Save,
    Search,
    Service,
    Trash,
    Undo,
    Wallet,
    Warning,
};

/// It follows the theme, and is sharp at any size.
QIcon icon(Icon which, Tone tone = Tone::Neutral);
/// In the middle of the box, at the usual size.
void paintIcon(QPainter& painter, const QRect& box, Icon which, const QColor& colour);

/// A diamond, circle, triangle or cross, so that colour is never the only cue.
void paintMark(QPainter& painter, QPointF centre, double radius, OfferStatus status);
QIcon markIcon(OfferStatus status);

} // namespace muster
