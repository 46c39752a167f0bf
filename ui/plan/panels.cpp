#include "plan/panels.h"

#include "widgets/focus.h"

#include <QLayout>

namespace muster {

QScrollArea* scrolling(QWidget* content, const QString& spokenName)
{
    auto* area = new RingedArea;
    area->setAccessibleName(spokenName);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    if (QLayout* layout = content->layout())
        layout->setContentsMargins((layout->contentsMargins() - RingedArea::ring) | QMargins());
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

} // namespace muster
