#include "engine/explain/comparison.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/policy/settings.h"

#include <map>

namespace muster {
namespace {

/// Running instances and picks together; where a key has both, the row is the pick's.
std::map<std::string, Pick> fleetByKey(const Plan& plan)
{
    std::map<std::string, Pick> fleet;
    for (const Pick& pick : runningFleet(plan.snapshot(), plan.picks)) {
        Pick& held = fleet.try_emplace(trackingKey(plan.market(), pick.row), Pick{pick.row, 0}).first->second;
        held = {pick.row, held.count + pick.count};
    }
    return fleet;
}

double countIn(const std::map<std::string, Pick>& picks, const std::string& key)
{
    return picks.contains(key) ? picks.at(key).count : 0;
}

std::vector<PolicyChange> policyChanges(const Policy& older, const Policy& newer)
{
    std::vector<PolicyChange> changes;
    for (const Setting& setting : settings())
        if (setting.get(older) != setting.get(newer))
            changes.push_back({setting.key, settingText(setting.get(older)), settingText(setting.get(newer))});
    const auto before = listedParts(older);
    const auto after = listedParts(newer);
    for (const auto& part : before)
        if (std::ranges::count(after, part) == 0) changes.push_back({part.first, part.second, ""});
    for (const auto& part : after)
        if (std::ranges::count(before, part) == 0) changes.push_back({part.first, "", part.second});
    return changes;
}

} // namespace

std::string trackingKey(const Market& market, Row row)
{
    if (market.text(field::Provider, row) != "vast" || !market.column(field::Machine).has(row))
        return market.identity(row);
    return fmt::format("{} x{} {}", market.text(field::Machine, row), market.number(field::Gpus, row),
                       market.text(field::Market, row));
}

double PlanComparison::costChange() const
{
    return older->hasFleet() && newer->hasFleet() ? nanoDollars(newer->cost - older->cost) / 1e9 + 0.0 : unknown;
}

PlanComparison compared(const PlanPtr& older, const PlanPtr& newer)
{
    PlanComparison comparison{
        .older = older, .newer = newer, .policy = policyChanges(older->policy(), newer->policy())};
    const auto before = fleetByKey(*older);
    const auto after = fleetByKey(*newer);
    const auto price = [](const PlanPtr& plan, const Pick& pick) { return plan->table.number(field::Price, pick.row); };
    const auto cost = [](const PlanPtr& plan, const Pick& pick) { return plan->table.number(field::Cost, pick.row); };

    for (const auto& [key, pick] : before) {
        if (const double lost = pick.count - countIn(after, key); lost > 0)
            comparison.gone.push_back(
                {.row = pick.row, .count = lost, .oldPrice = price(older, pick), .oldCost = cost(older, pick)});
    }
    for (const auto& [key, pick] : after) {
        if (const double extra = pick.count - countIn(before, key); extra > 0)
            comparison.added.push_back(
                {.row = pick.row, .count = extra, .newPrice = price(newer, pick), .newCost = cost(newer, pick)});
        if (!before.contains(key)) continue;
        const FleetChange kept{pick.row,
                               std::min(pick.count, before.at(key).count),
                               price(older, before.at(key)),
                               price(newer, pick),
                               cost(older, before.at(key)),
                               cost(newer, pick)};
        const auto differs = [](double left, double right) {
            return std::fabs(nanoDollars(left) - nanoDollars(right)) > 0;
        };
        if (differs(kept.oldPrice, kept.newPrice) || differs(kept.oldCost, kept.newCost))
            comparison.repriced.push_back(kept);
    }
    return comparison;
}

std::vector<std::optional<Row>> traced(const Market& older, const std::vector<Row>& rows, const Snapshot& newer)
{
    const Market& market = *newer.market;
    std::multimap<std::string, std::size_t> places;
    RowSet ids(market.column(field::Id).dictionary->size());
    RowSet machines(market.column(field::Machine).dictionary->size());
    for (std::size_t place = 0; place < rows.size(); ++place) {
        places.emplace(trackingKey(older, rows[place]), place);
        ids.insert(market.column(field::Id).dictionary->find(older.text(field::Id, rows[place])));
        if (const Code code = market.column(field::Machine).dictionary->find(older.text(field::Machine, rows[place]));
            code != 0)
            machines.insert(code);
    }
    std::vector<std::optional<Row>> found(rows.size());
    for (Row row = 0; row < newer.offerCount; ++row) {
        const bool couldMatch = ids.contains(market.column(field::Id).code(row)) ||
                                machines.contains(market.column(field::Machine).code(row));
        if (!couldMatch || market.number(field::Stock, row) == 0) continue;
        for (auto [place, end] = places.equal_range(trackingKey(market, row)); place != end; ++place)
            if (!found[place->second] || market.identity(row) == older.identity(rows[place->second]))
                found[place->second] = row;
    }
    return found;
}

std::vector<std::string> pickNews(const Plan& older, const Snapshot& newer)
{
    const std::vector<Row> rows = rowsOf(older.picks);
    const std::vector<std::optional<Row>> now = traced(older.market(), rows, newer);
    std::vector<std::string> news;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const std::optional<Row> row = now[place];
        const double before = older.market().number(field::Price, rows[place]);
        const double after = row ? newer.market->number(field::Price, *row) : unknown;
        if (!isKnown(after))
            news.push_back(fmt::format("The pick {} is no longer listed.", older.market().label(rows[place])));
        else if (nanoDollars(before) != nanoDollars(after))
            news.push_back(fmt::format("The pick {} went from ${} to ${} an hour.", older.market().label(rows[place]),
                                       shortNumber(before), shortNumber(after)));
    }
    return news;
}

} // namespace muster
