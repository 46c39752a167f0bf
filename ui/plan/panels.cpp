#include "plan/panels.h"

#include "widgets/tokens.h"

#include <QEvent>
#include <QLayout>
#include <QPainter>
#include <QScrollArea>

#include <utility>

namespace muster {
namespace {

constexpr int ring = 2;

/// It takes the focus so that the keys can scroll it, and shows that it has it.
class RingedArea : public QScrollArea {
public:
    RingedArea() { setViewportMargins(ring, ring, ring, ring); }

protected:
    bool event(QEvent* event) override
    {
        const bool result = QScrollArea::event(event);
        if (event->type() == QEvent::Paint && hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            QPainter painter(this);
            painter.setPen(QPen(colours().link, 2 * ring));
            painter.drawRect(rect());
        }
        return result;
    }
};

} // namespace

QScrollArea* scrolling(QWidget* content, const QString& spokenName)
{
    auto* area = new RingedArea;
    area->setAccessibleName(spokenName);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    if (QLayout* layout = content->layout())
        layout->setContentsMargins((layout->contentsMargins() - ring) | QMargins());
    area->setMinimumHeight(1);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    return area;
}

void clearLayout(QLayout& layout)
{
    while (QLayoutItem* item = layout.takeAt(0)) {
        if (item->layout()) clearLayout(*item->layout());
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

void chainAfter(QWidget* first, QWidget* filled)
{
    for (QWidget* next : filled->findChildren<QWidget*>())
        if (next != first && (next->focusPolicy() & Qt::TabFocus) != 0)
            QWidget::setTabOrder(std::exchange(first, next), next);
}

} // namespace muster
