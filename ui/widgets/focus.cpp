#include "widgets/focus.h"

#include "widgets/tokens.h"

#include <QApplication>
#include <QLayout>
#include <QPainter>

#include <algorithm>

namespace muster {
namespace {

void addLaidOut(const QLayout* layout, QWidgetList& widgets)
{
    for (int index = 0; layout && index < layout->count(); ++index) {
        if (QWidget* widget = layout->itemAt(index)->widget()) widgets << widget;
        addLaidOut(layout->itemAt(index)->layout(), widgets);
    }
}

/// Those that no layout holds, as a splitter's, come last and by their places.
QWidgetList childrenInOrder(const QWidget& parent)
{
    QWidgetList children;
    addLaidOut(parent.layout(), children);
    QWidgetList others = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    others.removeIf([&](QWidget* each) { return children.contains(each); });
    std::ranges::stable_sort(others, {}, [](const QWidget* each) { return std::pair(each->y(), each->x()); });
    return children + others;
}

/// `present` keeps its place even where it has just been hidden, so that the focus goes on from there.
QWidgetList stopsAround(const QWidget& root, QWidget* present)
{
    QWidgetList stops;
    for (QWidget* child : childrenInOrder(root)) {
        const bool isUsable = child->isVisible() && child->isEnabled() && !child->isWindow();
        if (child == present || (isUsable && (child->focusPolicy() & Qt::TabFocus) != 0 && !child->focusProxy()))
            stops << child;
        if (isUsable || child->isAncestorOf(present)) stops << stopsAround(*child, present);
    }
    return stops;
}

} // namespace

QWidgetList tabStopsIn(QWidget& root) { return stopsAround(root, nullptr); }

void moveFocusIn(QWidget& root, bool isForward)
{
    const QWidgetList stops = stopsAround(root, root.window()->focusWidget());
    if (stops.isEmpty()) return;
    const qsizetype present = stops.indexOf(root.window()->focusWidget());
    const qsizetype next = isForward ? present + 1 : std::max<qsizetype>(present, 0) - 1;
    root.window()->setAttribute(Qt::WA_KeyboardFocusChange);
    stops[(next + stops.size()) % stops.size()]->setFocus(isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
}

void revealFocus(QWidget* focused)
{
    if (!focused || QApplication::mouseButtons() != Qt::NoButton) return;
    for (QWidget* part = focused; !part->isWindow(); part = part->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(part->parentWidget());
            area && focused->visibleRegion() != focused->rect())
            area->ensureWidgetVisible(focused);
}

RingedArea::RingedArea() { setViewportMargins(ring, ring, ring, ring); }

bool RingedArea::event(QEvent* event)
{
    const bool result = QScrollArea::event(event);
    if (event->type() == QEvent::Paint && hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        QPainter painter(this);
        painter.setPen(QPen(colours().link, 2 * ring));
        painter.drawRect(rect());
    }
    return result;
}

} // namespace muster
