#include "offers/offer_delegate.h"

#include "state/display_text.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace muster {
namespace {

/// Paints without the style, which would take most of the time that an edit has.
class OfferDelegate : public QStyledItemDelegate {
public:
    OfferDelegate(const OfferModel& model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Plan& plan = *m_model.shown().plan;
        const Row row = m_model.offerAt(index.row());
        const OfferStatus status = plan.statusOf(row);
        if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, option.palette.highlight());
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(colours().link);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        QRect text = option.rect.adjusted(scaled(4), 0, -scaled(6), 0);
        if (index.column() == field::Status)
            paintMark(*painter, QPointF(text.left() + scaled(6), text.center().y() + 1), scaled(4), status);
        if (index.column() == field::Cost) paintBar(*painter, text, plan.ranking->costModel().bill(row));
        text.setLeft(text.left() + decorationWidth(index.column()));

        QFont font = option.font;
        font.setBold(status == OfferStatus::Picked);
        painter->setFont(font);
        painter->setPen(colours().text);
        const bool isNumber = plan.table.field(index.column()).isNumber();
        painter->drawText(text, (isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(muster::displayText(plan, index.column(), row),
                                                            Qt::ElideRight, text.width() + scaled(3)));
    }

private:
    void paintBar(QPainter& painter, const QRect& cell, const Bill& bill) const
    {
        if (!(bill.total() > 0)) return;
        const double perDollar =
            (decorationWidth(field::Cost) - scaled(2)) / std::max(m_model.shown().costScale, bill.total());
        QRectF bar(cell.left(), cell.center().y() - scaled(4), 0, scaled(10));
        for (std::size_t part = 0; part < CostPartCount; ++part) {
            bar = {bar.right(), bar.top(), bill.parts[part] * perDollar, bar.height()};
            painter.fillRect(bar, colours().ofPart(part));
        }
    }

    const OfferModel& m_model;
};

} // namespace

QAbstractItemDelegate* offerDelegate(const OfferModel& model, QObject* parent)
{
    return new OfferDelegate(model, parent);
}

int decorationWidth(FieldId column)
{
    return column == field::Status ? scaled(16) : column == field::Cost ? scaled(48) : 0;
}

} // namespace muster
