#pragma once

#include "widgets/icons.h"

namespace muster {

enum class ThemeChoice { System, Light, Dark };

/// Our style, font and palette. System is judged by the lightness of the palette that the program starts with.
void applyTheme(ThemeChoice choice);

/// How the style draws a button, where it is not an ordinary one.
enum class Look {
    Plain,
    /// One in a view.
    Primary,
    /// Lower, as in a notice.
    Small,
    /// Blue words with no frame.
    Link,
    /// Grey words with no frame.
    Quiet,
    /// Framed only while it is checked.
    Segment,
    /// Filled while it is checked, and greyed otherwise.
    Chip,
};

void setLook(QWidget* button, Look look);
Look lookOf(const QWidget* button);

} // namespace muster
