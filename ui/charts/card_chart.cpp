#include "charts/row_chart.h"
#include "engine/base/text.h"
#include "engine/view/token_costs.h"
#include "present/words/offer_text.h"
#include "present/words/sizing_wording.h"
#include "present/words/time_wording.h"
#include "widgets/tokens.h"

namespace muster {
namespace {

class CardChart : public RowChart {
public:
    explicit CardChart(OfferView& view) : RowChart("cards", tr("Cards by their cost for a million tokens"), view, 17)
    {
        connect(&view, &OfferView::shownChanged, this, &ChartView::refresh);
    }

protected:
    void load() override
    {
        const PlanPtr plan = view().shown()->plan;
        compute([plan](const std::stop_token&) { return cardChoicesOf(*plan); },
                [this, plan](std::vector<CardChoice> cards) { showCards(plan, std::move(cards)); });
    }

    void paintRow(QPainter& painter, std::size_t index, const QRectF& box) override
    {
        const CardChoice& card = m_cards[index];
        const QRectF withFigure(box.topLeft(), QPointF(width() - scaled(space::gap), box.bottom()));
        if (!isKnown(card.cost)) {
            painter.setPen(colours().secondary);
            const bool hasRoom = textWidth(figureOf(card), Type::Caption) < withFigure.width();
            return drawLabel(painter, withFigure, Qt::AlignVCenter, hasRoom ? figureOf(card) : briefReasonOf(card));
        }

        // The scale follows the rows in sight, since the dearest card can cost a hundred times the cheapest.
        double dearest = 0;
        for (auto [each, end] = rowsInSight(); each < end; ++each) dearest = std::fmax(dearest, m_cards[each].cost);
        const auto upTo = [&](double cost) {
            return QRectF(box.left(), box.top() + scaled(4), dearest > 0 ? box.width() * cost / dearest : 0,
                          box.height() - scaled(8));
        };
        const QColor colour = colours().of(card.isPicked ? OfferStatus::Picked : OfferStatus::Eligible);
        painter.fillRect(upTo(card.cost), paler(colour));
        painter.fillRect(upTo(card.costAtTop), colour);
        painter.fillRect(
            QRectF(upTo(card.costAtEstimate).right() - 1, box.top() + scaled(2), 1.5, box.height() - scaled(4)),
            colours().text);
        painter.setPen(colours().text);
        drawLabel(painter, withFigure, Qt::AlignVCenter | Qt::AlignRight, figureOf(card));
    }

    QString describe(std::size_t index, double) const override
    {
        const CardChoice& card = m_cards[index];
        if (!isKnown(card.cost)) return tr("%1: %2").arg(cardName(card), figureOf(card));
        return tr("%1, %2: %3 for a million tokens at full load and the planned speed, %4 at the estimate and %5 at "
                  "the top of the band")
            .arg(cardName(card), qs(originOf(*m_plan, card.row)), priceOfTokens(card.cost),
                 priceOfTokens(card.costAtEstimate), priceOfTokens(card.costAtTop));
    }

private:
    static QColor paler(const QColor& colour) { return mixed(colour, colours().surface, 0.62F); }

    QString priceOfTokens(double cost) const
    {
        const double amount = currency().fromUsd(cost);
        return qs(currency().prefix() + groupedNumber(amount, amount < 0.01 ? 4 : amount < 1 ? 3 : 2));
    }

    QString cardName(const CardChoice& card) const
    {
        const double memory = m_plan->table.number(field::VramGb, card.row);
        return qs(printable(m_plan->market().text(field::Gpu, card.row)) +
                  (isKnown(memory) ? " " + shortNumber(memory) + " GB" : ""));
    }

    /// The cost, or why the card cannot do the work.
    QString figureOf(const CardChoice& card) const
    {
        if (isKnown(card.cost)) return priceOfTokens(card.cost);
        const Sizing* sizing = m_plan->ranking->sizingOf(card.row);
        return sizing && sizing->misfit ? qs(misfitText(*sizing->misfit)) : tr("too few cards for your measured speed");
    }

    /// For a narrow chart; the tooltip has the whole reason.
    QString briefReasonOf(const CardChoice& card) const
    {
        const Sizing* sizing = m_plan->ranking->sizingOf(card.row);
        if (!sizing || !sizing->misfit) return figureOf(card);
        const QString needed = qs(groupedNumber(std::ceil(sizing->misfit->needed)));
        switch (sizing->misfit->cause) {
        case Misfit::Cause::Memory:
            return tr("needs %1 GB, has %2").arg(needed, qs(groupedNumber(sizing->misfit->available)));
        case Misfit::Cause::TooSlow: return tr("too slow: %1 ms at best").arg(needed);
        case Misfit::Cause::NearLimit: return tr("%1 ms: too near the limit").arg(needed);
        case Misfit::Cause::Deadline: return tr("too slow: takes %1").arg(qs(hoursText(sizing->misfit->needed)));
        default: return figureOf(card);
        }
    }

    void showCards(const PlanPtr& plan, std::vector<CardChoice> cards)
    {
        m_plan = plan;
        m_cards = std::move(cards);
        setCurrency(plan->currency());
        if (m_cards.empty()) {
            setRows(plan, {}, 0);
            return setCaption(tr("No offer with a GPU keeps the constraints."), true);
        }

        std::vector<Label> labels;
        QStringList spoken;
        int figures = 0;
        int misfits = 0;
        for (const CardChoice& card : m_cards) {
            const OfferStatus usable = card.isPicked ? OfferStatus::Picked : OfferStatus::Eligible;
            labels.push_back({cardName(card), card.row, isKnown(card.cost) ? usable : OfferStatus::Rejected});
            spoken << cardName(card) + qs(": ") + figureOf(card);
            if (isKnown(card.cost))
                figures = std::max(figures, textWidth(figureOf(card), Type::Caption));
            else
                ++misfits;
        }
        setLegend({{tr("Band"), paler(colours().of(OfferStatus::Eligible))}, {tr("Estimate"), colours().text}});
        setUnlabelledX({0, 1});
        setCaption(misfits == 0 ? tr("All %1 can run it").arg(m_cards.size())
                                : tr("%1 can run it, %2 cannot").arg(std::ssize(m_cards) - misfits).arg(misfits));
        setRows(plan, std::move(labels), figures);
        setAccessibleDescription(spoken.join(u'\n'));
    }

    PlanPtr m_plan;
    std::vector<CardChoice> m_cards;
};

} // namespace

ChartPage cardChart(OfferView& view) { return (new CardChart(view))->page(); }

} // namespace muster
