#pragma once

#include <QScrollArea>

namespace muster {

/// What Tab stops at, in the order of the layouts. Qt's own order is that in which widgets were made, which
/// goes wrong as cards come and go, and loops where a pane has a focus proxy.
QWidgetList tabStopsIn(QWidget& root);
/// To the next or previous of those, round and round.
void moveFocusIn(QWidget& root, bool isForward);
/// Scrolls whatever the keyboard has given the focus into sight.
void revealFocus(QWidget* focused);

/// It takes the focus so that the keys can scroll it, and shows that it has it.
class RingedArea : public QScrollArea {
public:
    static constexpr int ring = 2;

    RingedArea();

protected:
    bool event(QEvent* event) override;
};

} // namespace muster
