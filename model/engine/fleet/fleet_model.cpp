#include "engine/fleet/fleet_model.h"

#include "engine/base/error.h"
#include "engine/base/sorting.h"
#include "engine/base/text.h"

#include <map>
#include <set>

namespace muster {

std::vector<Row> rowsOf(const Fleet& fleet)
{
    std::vector<Row> rows(fleet.size());
    std::ranges::transform(fleet, rows.begin(), &Pick::row);
    return rows;
}

double totalOf(const Fleet& fleet, const Column& column)
{
    double total = 0;
    for (const Pick& pick : fleet) total += pick.count * column.number(pick.row);
    return total;
}

Fleet runningFleet(const Snapshot& snapshot, const Fleet& picks)
{
    Fleet fleet;
    for (Row row = snapshot.offerCount; row < snapshot.size(); ++row)
        fleet.push_back({row, snapshot.runningCount(row)});
    fleet.insert(fleet.end(), picks.begin(), picks.end());
    return fleet;
}

FleetModel::FleetModel(const Ranking& ranking)
    : m_ranking(&ranking), m_prices(&ranking.table.column(field::Cost)), m_units(&ranking.table.column(ranking.unit)),
      m_stock(&ranking.table.column(field::Stock))
{
    const Policy& policy = ranking.policy;
    const bool hasNeed = policy.goal == Goal::Cheapest;
    addLimits(1, hasNeed ? policy.needed() : -unlimited,
              hasNeed && ranking.unit == field::Instances ? policy.needed() : unlimited);
    addLimits(1, -unlimited, policy.budget.value_or(unlimited));
    for (const BoundRule& bound : ranking.rules) {
        const Rule& rule = policy.rules[bound.index];
        const auto groups = bound.by ? std::make_shared<const Groups>(ranking.table.groupsBy(*bound.by)) : nullptr;
        m_rules.push_back({&bound.counted, &ranking.table.column(bound.sum), groups, limitCount()});
        addLimits(groups ? groups->count : 1, rule.atLeast ? policy.lowerBound(rule) : -unlimited,
                  policy.upperBound(rule));
    }
    if (policy.maxPerHost > 0) m_upper.insert(m_upper.end(), ranking.snapshot().hosts.size(), policy.maxPerHost);
    m_firstCard = limitCount();
    m_upper.insert(m_upper.end(), ranking.snapshot().cards.cardCount(), 1);
    if (ranking.snapshot().runningCounts.empty()) return;
    countRunning();
    useStockOfRunning();
}

void FleetModel::addLimits(int count, double lower, double upper)
{
    m_lower.insert(m_lower.end(), count, lower);
    m_upper.insert(m_upper.end(), count, upper);
}

void FleetModel::countRunning()
{
    const Snapshot& snapshot = m_ranking->snapshot();
    std::map<LimitId, double> used;
    std::set<std::string> warnings;
    for (Row row = snapshot.offerCount; row < snapshot.size(); ++row) {
        forEachTerm(row, [&](LimitId limit, double amount) {
            if (limit == budgetLimit) return;
            if (isKnown(amount))
                used[limit] += amount * snapshot.runningCount(row);
            else
                warnings.insert(fmt::format(
                    "Some running instances lack the figure that {} adds up, so they do not count toward it.",
                    inQuotes(title(limit))));
        });
    }
    m_runningUnits = used[needLimit];
    for (const auto& [limit, sum] : used) {
        if (limit != needLimit && limit < m_firstCard && isAbove(limit, sum))
            warnings.insert(fmt::format("The running instances alone pass {}, so the plan adds nothing under it there.",
                                        inQuotes(title(limit))));
        m_upper[limit] = std::fmax(0, m_upper[limit] - sum);
        if (limit < firstHost()) m_lower[limit] -= sum;
    }
    m_warnings.assign(warnings.begin(), warnings.end());
}

void FleetModel::useStockOfRunning()
{
    const Snapshot& snapshot = m_ranking->snapshot();
    const Market& market = *snapshot.market;
    const Column& ids = market.column(field::Id);
    std::unordered_map<std::string, double> running;
    RowSet runningIds(ids.dictionary->size());
    for (Row row = snapshot.offerCount; row < snapshot.size(); ++row) {
        running[market.identity(row)] += snapshot.runningCount(row);
        runningIds.insert(ids.code(row));
    }
    for (Row row = 0; row < snapshot.offerCount; ++row) {
        if (!runningIds.contains(ids.code(row))) continue;
        if (const auto found = running.find(market.identity(row)); found != running.end())
            m_stockUsed[row] = found->second;
    }
}

double FleetModel::stock(Row row) const
{
    const double stated = knownOr(m_stock->number(row), unlimited);
    const auto used = m_stockUsed.find(row);
    return used == m_stockUsed.end() ? stated : std::fmax(0, stated - used->second);
}

std::vector<Row> FleetModel::usedUpOffers() const
{
    std::vector<Row> rows;
    for (const auto& used : m_stockUsed)
        if (stock(used.first) < 1) rows.push_back(used.first);
    std::ranges::sort(rows);
    return rows;
}

std::string FleetModel::title(LimitId limit) const
{
    if (limit == needLimit) return "need";
    if (limit == budgetLimit) return "budget";
    if (limit >= m_firstCard) return "one rental for each card of a machine";
    if (limit >= firstHost()) return "max_per_host";
    std::size_t place = 0;
    while (ruleStart(place + 1) <= limit) ++place;
    return m_ranking->policy.rules[m_ranking->rules[place].index].title();
}

void FleetModel::commit(Row row)
{
    m_stockUsed[row] += 1;
    forEachTerm(row, [&](LimitId limit, double amount) {
        m_upper[limit] -= amount;
        if (limit < firstHost()) m_lower[limit] -= amount;
    });
}

void FleetModel::useListedPrices()
{
    dropBudget();
    m_prices = &m_ranking->table.column(field::Price);
    std::vector<KeyedRow> items;
    for (const Row row : m_ranking->ranked)
        items.push_back({nanoDollars(m_prices->number(row) / m_units->number(row)), row});
    // Ties go by name, since rank order would let the rest of the bill back in.
    m_reordered = std::make_shared<const std::vector<Row>>(sortedRows(
        std::move(items), [&](Row left, Row right) { return m_ranking->snapshot().namedBefore(left, right); }));
}

void refuseUnbounded(const FleetModel& model, Row row)
{
    refuse("the goal \"most\" has no end, because nothing limits how many of {} it takes; set fleet.budget, or add a "
           "rule with at_most, "
           "such as one on watts; an offer that costs nothing needs a stock",
           inQuotes(model.ranking().market().label(row)));
}

} // namespace muster
