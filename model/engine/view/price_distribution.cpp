#include "engine/view/price_distribution.h"

#include "engine/base/text.h"
#include "engine/query/query.h"

#include <algorithm>

namespace muster {
namespace {

/// Machines without GPUs differ a hundredfold in size, so only their prices for a unit compare.
std::optional<FieldId> divisorOf(const Plan& plan, const ModelGroup& group, const RowSet& rows)
{
    if (group.hasGpus) return std::nullopt;
    const FieldId unit = plan.ranking->unit;
    const bool isSize = unit != field::Instances && unit != field::Gpus && unit != field::Throughput;
    const FieldId divisor = isSize ? unit : field::Vcpus;
    const Column& column = plan.table.column(divisor);
    Row stating = 0;
    rows.forEach([&](Row row) { stating += column.number(row) > 0 ? 1 : 0; });
    return 2 * stating > rows.count() ? std::optional(divisor) : std::nullopt;
}

} // namespace

ModelKey::ModelKey(const Market& market, Row row) : hasGpus(market.number(field::Gpus, row) > 0)
{
    std::ranges::transform(fields, values.begin(),
                           [&](FieldId id) { return folded(market.column(id).exactText(row)); });
}

PriceDistribution PriceDistribution::of(const PlanPtr& plan, const RowSet& offers, const Request& request)
{
    PriceDistribution prices{plan, modelGroups(*plan, offers)};
    if (prices.groups.empty()) return prices;
    const auto chosen = std::ranges::find_if(prices.groups, [&](const ModelGroup& each) {
        return request.model && ModelKey(plan->market(), each.member) == *request.model;
    });
    prices.group = chosen == prices.groups.end() ? prices.groups.front() : *chosen;
    prices.rows = rowsOf(*plan, prices.group) & offers;
    prices.field = chartedPrice(*plan, prices.group.hasGpus, request.showsBill);
    prices.per = divisorOf(*plan, prices.group, prices.rows);

    Column values{plan->table.field(prices.field), std::vector<double>(plan->table.size(), unknown)};
    const Column& price = plan->table.column(prices.field);
    const Column& divisor = plan->table.column(prices.per.value_or(field::Instances));
    const std::pair<double, double> range = request.range.value_or(std::pair(-unlimited, unlimited));
    prices.rows.forEach([&](Row row) {
        const double value = price.number(row) / divisor.number(row);
        if (std::isfinite(value) && value >= range.first && value <= range.second) values.numbers[row] = value;
    });
    prices.histogram = histogramOf(*plan, prices.rows, values, request.bins);
    prices.picked.resize(prices.histogram.bins.count);
    for (const Pick& pick : plan->picks)
        if (values.has(pick.row)) prices.picked[prices.histogram.bins.of(values.number(pick.row))] += pick.count;
    if (prices.field == plan->ranking->tailPriceField()) prices.cut = tailCut(*plan->ranking, prices.group.number);
    return prices;
}

double PriceDistribution::priceOf(Row row) const
{
    const double divisor = per ? plan->table.number(*per, row) : 1;
    return divisor > 0 ? plan->table.number(field, row) / divisor : unknown;
}

std::optional<Row> PriceDistribution::nearestTo(double price) const
{
    std::optional<Row> nearest;
    double least = unlimited;
    rows.forEach([&](Row row) {
        if (const double distance = std::fabs(priceOf(row) - price); distance < least) {
            least = distance;
            nearest = row;
        }
    });
    return nearest;
}

std::string PriceDistribution::queryBetween(double low, double high) const
{
    const OfferTable& table = plan->table;
    std::vector<std::string> parts;
    for (const FieldId id : ModelKey::fields)
        if (table.column(id).has(group.member))
            parts.push_back(table.field(id).key + " = " + queryValue(table.column(id).exactText(group.member)));
    if (!table.column(field::Gpu).has(group.member) && !table.column(field::Gpu).isEmpty())
        parts.emplace_back("gpu is unknown");
    const std::string price = table.field(field).key + (per ? " / " + table.field(*per).key : "");
    const Binning& bins = histogram.bins;
    parts.push_back(price + " >= " + shortNumber(bins.edge(bins.of(low))));
    if (!bins.overflows || bins.of(high) < bins.count - 1)
        parts.push_back(price + " < " + shortNumber(bins.edge(bins.of(high) + 1)));
    return joined(parts, " and ");
}

} // namespace muster
