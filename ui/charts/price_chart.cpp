#include "charts/chart_view.h"
#include "charts/plan_charts.h"
#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/view/price_distribution.h"
#include "present/words/display_text.h"
#include "state/models/shown_text.h"
#include "widgets/displays.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>

#include <utility>

namespace muster {
namespace {

constexpr std::size_t mostListedModels = 300;

class PriceChart : public ChartView {
public:
    PriceChart(Workspace& workspace, OfferView& view)
        : ChartView("prices", tr("Price distribution")), m_workspace(workspace), m_view(view),
          m_models(comboBox("price-model", tr("GPU model and market"))),
          m_basis(comboBox("price-basis", tr("Which price")))
    {
        allowZoom();
        setMouseTracking(true);
        m_basis->addItems({tr("Listed"), tr("All-in")});
        m_basis->setToolTip(tr("The price that the cheap tail compares, or the whole bill with disk and traffic"));
        m_basis->setFixedWidth(scaled(74));
        m_models->setMaximumWidth(scaled(230));
        connect(&view, &OfferView::shownChanged, this, &ChartView::refresh);
        connect(m_basis, &QComboBox::activated, this, [this] { showModel(m_chosen); });
        connect(m_models, &QComboBox::activated, this, [this](int item) { showModel(keyOf(m_prices.groups[item])); });
        connect(&workspace, &Workspace::documentChanged, this, [this] {
            // A model that was only followed gives way to the new picks' model, but never mid-drag.
            if (std::exchange(m_isFollowing, false) && m_cutDrag == 0) m_chosen.reset();
        });
        connect(&view, &OfferView::currentChanged, this, &PriceChart::followCurrent);
    }

    QWidget* controls() const
    {
        auto* both = new QWidget;
        QHBoxLayout* layout = row({nullptr, m_models, m_basis});
        layout->setStretch(1, 100);
        both->setLayout(layout);
        for (QComboBox* box : {m_models, m_basis}) {
            box->setFont(labelFont());
            box->setFixedHeight(scaled(space::smallControl));
        }
        return both;
    }

protected:
    void load() override
    {
        const PriceDistribution::Request request{m_chosen, m_basis->currentIndex() == 1, zoom(),
                                                 std::clamp(width() / scaled(10), 20, 70)};
        compute([shown = m_view.shown(),
                 request](const std::stop_token&) { return PriceDistribution::of(shown->plan, shown->set, request); },
                [this](PriceDistribution prices) { show(std::move(prices)); });
    }

    void paintOverlay(QPainter& painter) override
    {
        if (isKnown(m_brushFrom) && isKnown(m_brushTo)) {
            QColor shade = colours().of(OfferStatus::Eligible);
            shade.setAlpha(50);
            painter.fillRect(
                QRectF(QPointF(xOf(m_brushFrom), plot().top()), QPointF(xOf(m_brushTo), plot().bottom())).normalized(),
                shade);
        }
        paintCurrent(painter);
        if (const double x = cutX(); isKnown(x)) paintCut(painter, x);
        paintPicks(painter);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() != Qt::LeftButton || m_prices.groups.empty()) return;
        if (isOnCut(event)) {
            m_cutDrag = m_workspace.newGesture();
            m_chosen = keyOf(m_prices.group);
            m_grip = event->position().x() - cutX();
        } else {
            m_brushFrom = valueAt(event->position().x());
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        const double x = event->position().x();
        viewport()->setCursor(m_cutDrag != 0 || isOnCut(event) ? Qt::SizeHorCursor : Qt::CrossCursor);
        if (m_cutDrag != 0)
            m_workspace.editPolicy(
                tr("Move the tail cut"),
                [&](Policy& policy) { policy.tail.drop = m_prices.cut.shareBelow(valueAt(x - m_grip)); }, m_cutDrag);
        if (!isKnown(m_brushFrom)) return;
        m_brushTo = valueAt(x);
        redraw();
    }

    void mouseReleaseEvent(QMouseEvent*) override
    {
        if (std::exchange(m_cutDrag, 0) != 0) m_isFollowing = true;
        const double from = std::exchange(m_brushFrom, unknown);
        const double to = std::exchange(m_brushTo, unknown);
        if (std::fabs(xOf(from) - xOf(to)) > scaled(3))
            search(m_prices.queryBetween(std::min(from, to), std::max(from, to)));
        else if (const auto nearest = isKnown(from) && isUpToDate() ? m_prices.nearestTo(from) : std::nullopt)
            m_view.setCurrent(nearest);
        redraw();
    }

private:
    ModelKey keyOf(const ModelGroup& group) const { return {m_prices.plan->market(), group.member}; }
    bool isUpToDate() const { return m_view.shown()->plan->snapshotPtr() == m_prices.plan->snapshotPtr(); }

    /// It narrows the user's own search, but takes the place of an earlier drag.
    void search(const std::string& range)
    {
        const QString earlier = std::exchange(m_lastRange, qs(range));
        if (!earlier.isEmpty() && m_view.filter().endsWith(earlier))
            m_view.setFilter(m_view.filter().chopped(earlier.size()) + m_lastRange);
        else
            m_view.narrow(range);
    }

    void showModel(const std::optional<ModelKey>& model)
    {
        m_chosen = model;
        m_isFollowing = false;
        resetZoom();
        refresh();
    }

    void followCurrent()
    {
        const std::optional<Row> current = m_view.current();
        const auto model = current ? std::optional(ModelKey(m_view.shown()->plan->market(), *current)) : std::nullopt;
        if (model && (m_prices.groups.empty() || model != keyOf(m_prices.group))) {
            showModel(model);
            m_isFollowing = true;
        }
        redraw();
    }

    void show(PriceDistribution prices)
    {
        m_prices = std::move(prices);
        QStringList titles;
        for (const ModelGroup& group : m_prices.groups)
            if (std::cmp_less(titles.size(), mostListedModels)) titles << qs(printable(group.title));
        setItems(*m_models, titles);
        const auto shown = std::ranges::find(m_prices.groups, m_prices.group.number, &ModelGroup::number);
        m_models->setCurrentIndex(static_cast<int>(shown - m_prices.groups.begin()));
        m_models->setToolTip(toolTipOf(m_models->currentText()));
        const Histogram& histogram = m_prices.histogram;
        if (m_prices.groups.empty() || histogram.tallest() == 0) {
            setCaption(m_prices.groups.empty() ? tr("No offer is on show. Esc shows them all.")
                       : zoom()                ? tr("No offers here. Double-click to see all.")
                                               : tr("None of these offers has a known price. Choose another model."),
                       true);
            return;
        }
        const auto colour = [](OfferStatus status) { return colours().of(status); };
        const auto counts = [&](OfferStatus status) { return histogram.counts[static_cast<std::size_t>(status)]; };
        const std::vector<Bars> bars = {
            {counts(OfferStatus::Picked), colour(OfferStatus::Picked)},
            {counts(OfferStatus::Eligible), colour(OfferStatus::Eligible)},
            {counts(OfferStatus::Tail), QBrush(colour(OfferStatus::Tail), Qt::BDiagPattern), colour(OfferStatus::Tail)},
            {counts(OfferStatus::Rejected), colours().surface, colour(OfferStatus::Rejected)}};
        std::vector<Key> keys{{.label = qs(statusName(OfferStatus::Picked)), .mark = OfferStatus::Picked}};
        for (std::size_t status = 1; status < bars.size(); ++status)
            if (static_cast<OfferStatus>(status) != OfferStatus::Tail || m_prices.cut.dropped > 0)
                keys.push_back(
                    {qs(statusName(static_cast<OfferStatus>(status))), bars[status].brush, bars[status].pen});
        setLegend(keys);
        const TailCut& cut = m_prices.cut;
        setToolTip((cut.dropped == 0
                        ? QString()
                        : tr("The cut drops %1 of these %2 machines. ").arg(cut.dropped).arg(cut.machines.size())) +
                   tr("Diamonds count the picked machines. Drag across the bars to search for them."));
        setCurrency(m_prices.plan->currency());
        setTitles(priceTitle(), tr("Offers"));
        setX({histogram.bins.low, histogram.bins.high()}, Ticks::Money);
        // The picks' marks and the cut's label stand above the bars.
        const double room = std::max(scaled(48), height() - scaled(60));
        setY({0, histogram.tallest() * room / std::max(room / 2, room - scaled(isKnown(cutX()) ? 46 : 26))},
             Ticks::Whole);
        setBars(bars, 0.82);
        setCaption({});
    }

    QString priceTitle() const
    {
        const OfferTable& table = m_prices.plan->table;
        const bool isListed = m_prices.field == field::ListedGpuPrice || m_prices.field == field::Price;
        const QString unit = m_prices.group.hasGpus         ? tr("GPU-hour")
                             : !m_prices.per                ? tr("hour")
                             : m_prices.per == field::Vcpus ? tr("vCPU-hour")
                                                            : tr("%1 and hour").arg(qs(table.field(*m_prices.per).key));
        return tr("%1, %2 per %3")
                   .arg(isListed ? tr("Listed price") : tr("All-in price"), qs(currency().heading("$")), unit) +
               (m_prices.histogram.bins.overflows ? tr("; last bar: all dearer") : QString());
    }

    /// Unknown where this model has no tail, or the search has left the cut out of sight.
    double cutX() const
    {
        const double price = m_prices.cut.cutPrice();
        const Binning& bins = m_prices.histogram.bins;
        const bool isInSight = price >= bins.low - bins.width && price <= bins.high() + bins.width;
        return isKnown(price) && (isInSight || m_cutDrag != 0) ? xOf(price) : unknown;
    }

    bool isOnCut(const QMouseEvent* event) const
    {
        return isKnown(cutX()) &&
               (std::fabs(event->position().x() - cutX()) <= scaled(6) || m_cutTag.contains(event->position()));
    }

    void paintCut(QPainter& painter, double x)
    {
        const QColor colour = colours().of(OfferStatus::Tail);
        const TailCut& cut = m_prices.cut;
        x = std::round(x);
        painter.setPen(QPen(colour, 1.5));
        painter.drawLine(QPointF(x, plot().top()), QPointF(x, plot().bottom()));
        const QString label =
            cut.dropped == 0 ? tr("Drag to drop the cheap tail")
                             : tr("Drop below %1").arg(qs(currency().rate(std::round(cut.cutPrice() * 1000) / 1000)));
        m_cutTag = drawTag(painter, {x - scaled(44), plot().top() + scaled(8)}, label, colours().surface,
                           colours().text, colour);
        const QRectF handle(x - scaled(5), m_cutTag.bottom() + scaled(3), scaled(10), scaled(18));
        paintRounded(painter, handle, colours().surface, colour, space::badgeRadius);
        painter.setPen(QPen(colour, 1));
        for (const double offset : {-1.5, 1.5})
            painter.drawLine(QPointF(x + offset, handle.top() + scaled(6)),
                             QPointF(x + offset, handle.bottom() - scaled(6)));
    }

    void paintPicks(QPainter& painter) const
    {
        const Histogram& histogram = m_prices.histogram;
        double taken = -unlimited;
        for (int bin = 0; bin < histogram.bins.count; ++bin) {
            if (m_prices.picked[bin] == 0) continue;
            const QPointF at(xOf(histogram.bins.edge(bin) + histogram.bins.width / 2),
                             yOf(histogram.total(bin)) - scaled(7));
            paintMark(painter, at, scaled(4), OfferStatus::Picked);
            const QString count = qs(groupedNumber(m_prices.picked[bin]));
            const double length = painter.fontMetrics().horizontalAdvance(count);
            QRectF box(at.x() - length / 2, at.y() - scaled(20), length + 1, scaled(14));
            box.moveLeft(std::max(box.left(), plot().left() + scaled(3)));
            if (const double cut = cutX(); cut > box.left() - scaled(2) && cut < box.right() + scaled(2))
                cut - scaled(6) - length < plot().left() ? box.moveLeft(cut + scaled(7))
                                                         : box.moveRight(cut - scaled(6));
            if (box.left() < taken || (isKnown(cutX()) && box.intersects(m_cutTag))) continue;
            painter.setPen(colours().text);
            painter.drawText(box, Qt::AlignCenter, count);
            taken = box.right() + scaled(6);
        }
    }

    void paintCurrent(QPainter& painter) const
    {
        const std::optional<Row> current = isUpToDate() ? m_view.current() : std::nullopt;
        if (!current || !m_prices.rows.contains(*current) || !isKnown(m_prices.priceOf(*current))) return;
        const double x = xOf(m_prices.priceOf(*current));
        painter.setPen(QPen(colours().text, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, plot().top() + scaled(20)), QPointF(x, plot().bottom()));
        painter.setPen(QPen(colours().text, 1.5));
        painter.setBrush(colours().surface);
        painter.drawEllipse(QPointF(x, plot().bottom()), scaled(3), scaled(3));
    }

    Workspace& m_workspace;
    OfferView& m_view;
    QComboBox* m_models;
    QComboBox* m_basis;
    PriceDistribution m_prices;
    std::optional<ModelKey> m_chosen;
    bool m_isFollowing = false;
    Gesture m_cutDrag = 0;
    QString m_lastRange;
    QRectF m_cutTag;
    /// How far from the cut it was taken hold of.
    double m_grip = 0;
    double m_brushFrom = unknown;
    double m_brushTo = unknown;
};

} // namespace

ChartPage priceChart(Workspace& workspace, OfferView& view)
{
    auto* chart = new PriceChart(workspace, view);
    return {chart, chart->controls()};
}

} // namespace muster
