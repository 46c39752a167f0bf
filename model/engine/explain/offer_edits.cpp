#include "engine/explain/offer_edits.h"

#include "engine/query/matching.h"

namespace muster {
namespace {

template <typename Item>
void addOnce(std::vector<Item>& items, const Item& item)
{
    if (std::ranges::count(items, item) == 0) items.push_back(item);
}

} // namespace

void pin(Policy& policy, const Ranking& ranking, Row row)
{
    const std::string same = queryForSame(field::Id, ranking.market(), row);
    addOnce(policy.rules,
            {.name = "pin " + ranking.market().label(row), .where = same, .sum = "instances", .atLeast = Amount{1}});
    if (ranking.tail.contains(row)) addOnce(policy.tailKeep, same);
}

void ban(Policy& policy, const Market& market, Row row, FieldId idHostOrMachine)
{
    addOnce(policy.constraints, {queryForSame(idHostOrMachine, market, row), true});
}

void banLost(Policy& policy, const Market& running, Row row)
{
    if (running.column(field::Machine).has(row))
        ban(policy, running, row, field::Machine);
    else if (running.text(field::Kind, row) != "catalog")
        ban(policy, running, row, field::Id);
}

} // namespace muster
