#include "charts/dot_chart.h"
#include "charts/market_charts.h"
#include "engine/view/histogram.h"
#include "policy/settings_form.h"
#include "widgets/parts.h"

namespace muster {
namespace {

struct Cloud {
    PlanPtr plan;
    FieldId x = field::Reliability;
    FieldId y = field::GpuPrice;
    std::pair<double, double> across;
    std::pair<double, double> up{unlimited, 0};
    std::vector<Dot> dots;
};

Cloud cloudFor(const Shown& shown, const std::string& key, const std::optional<std::pair<double, double>>& zoom)
{
    const Plan& plan = *shown.plan;
    const bool hasGpus = plan.picks.empty() ? !plan.table.column(field::GpuPrice).isEmpty()
                                            : plan.table.number(field::Gpus, plan.picks.front().row) > 0;
    Cloud cloud{shown.plan,
                plan.market().find(key).value_or(field::Price),
                chartedPrice(plan, hasGpus, true),
                {unlimited, -unlimited}};
    const Column& x = plan.table.column(cloud.x);
    const Column& y = plan.table.column(cloud.y);
    const RowSet rows = shown.set & RowSet::where(shown.set.size(), [&](Row row) {
                            return x.has(row) && y.number(row) > 0 &&
                                   (!zoom || (x.number(row) >= zoom->first && x.number(row) <= zoom->second));
                        });
    rows.forEach([&](Row row) {
        cloud.across = {std::min(cloud.across.first, x.number(row)), std::max(cloud.across.second, x.number(row))};
        cloud.up = {std::min(cloud.up.first, y.number(row)), std::max(cloud.up.second, y.number(row))};
    });
    const double margin =
        cloud.across.second > cloud.across.first ? 0.02 * (cloud.across.second - cloud.across.first) : 0.5;
    cloud.across = zoom.value_or(std::pair(cloud.across.first - margin, cloud.across.second + margin));

    DotGrid grid(200, 70);
    const double height = std::log(1.001 * cloud.up.second / cloud.up.first);
    rows.forEach([&](Row row) {
        const QPointF share((x.number(row) - cloud.across.first) / (cloud.across.second - cloud.across.first),
                            std::log(y.number(row) / cloud.up.first) / height);
        grid.add(share, {{x.number(row), y.number(row)}, row, plan.statusOf(row)});
    });
    cloud.dots = grid.dots();
    return cloud;
}

class TradeOffChart : public DotChart {
public:
    TradeOffChart(OfferView& view, QComboBox& fields)
        : DotChart("trade-off", tr("Price against a field"), view), m_fields(fields)
    {
        allowZoom();
        connect(&fields, &QComboBox::activated, this, [this] {
            resetZoom();
            refresh();
        });
    }

protected:
    void load() override
    {
        QStringList keys = fieldKeys(*view().shown()->plan, [](FieldId id, const Field& field) {
            return field.isNumber() && id != field::Instances && id != field::Stock;
        });
        for (const QString& usual : {qs("vcpus"), qs("reliability")})
            if (keys.removeOne(usual)) keys.prepend(usual);
        if (view().shown()->plan->snapshot().offerCount > 0) setItems(m_fields, keys);
        work().run([shown = view().shown(), key = m_fields.currentText().toStdString(),
                    range = zoom()](const std::stop_token&) { return cloudFor(*shown, key, range); },
                   [this](Cloud cloud) {
                       m_cloud = std::move(cloud);
                       setDots(m_cloud.plan, m_cloud.dots);
                       const Field& x = m_cloud.plan->table.field(m_cloud.x);
                       if (m_cloud.dots.empty()) {
                           setCaption(tr("No shown offer has both a price and %1.").arg(qs(x.key)), true);
                           return;
                       }
                       setX(m_cloud.across);
                       setLogY(m_cloud.up);
                       setCaption(tr("All-in price, %1, log scale, against %2")
                                      .arg(qs(m_cloud.plan->table.field(m_cloud.y).unit),
                                           qs(x.key + (x.unit.empty() ? "" : ", " + x.unit))));
                   });
    }

    std::optional<QPointF> placeOf(const Plan& plan, Row row) const override
    {
        const QPointF place(plan.table.number(m_cloud.x, row), plan.table.number(m_cloud.y, row));
        return place.x() >= m_cloud.across.first && place.x() <= m_cloud.across.second && place.y() > 0
                   ? std::optional(place)
                   : std::nullopt;
    }

private:
    QComboBox& m_fields;
    Cloud m_cloud;
};

} // namespace

QWidget* tradeOffChart(OfferView& view)
{
    auto* page = new QWidget;
    QComboBox* fields = comboBox("trade-off-field", QObject::tr("Field to plot price against"));
    QVBoxLayout* layout = column(page, 2);
    layout->addLayout(row({plainLabel(QObject::tr("Against"), fields), fields}));
    layout->addWidget(new TradeOffChart(view, *fields), 1);
    return page;
}

} // namespace muster
