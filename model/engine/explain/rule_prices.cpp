#include "engine/explain/rule_prices.h"

#include "engine/base/error.h"
#include "engine/fleet/cheapest_first.h"
#include "engine/fleet/tally.h"

namespace muster {

PlanPtr replanned(const Plan& plan, const Policy& policy, const Search& search)
{
    try {
        return makePlan(plan.table.snapshotPtr(), policy, search);
    } catch (const InputError&) {
        return nullptr;
    }
}

RulePrice priceOf(const Lever& lever, const Plan& plan, const std::stop_token& stop)
{
    RulePrice price{lever};
    if (!plan.hasFleet()) return price;
    const bool wantsMost = plan.policy().goal == Goal::Most;
    const PlanPtr without = replanned(plan, lever.removedFrom(plan.policy()), {.stop = stop, .start = plan.picks});
    if (!without && wantsMost) price.extraUnits = unlimited;
    if (!without || !without->hasFleet()) return price;
    price.saving = nanoDollars(plan.cost - without->cost) / 1e9 + 0.0;
    if (wantsMost) price.extraUnits = without->units - plan.units;
    price.isProven = plan.status == PlanStatus::Optimal && without->status == PlanStatus::Optimal;
    return price;
}

std::vector<RulePrice> rulePrices(const Plan& plan, const std::stop_token& stop)
{
    std::vector<RulePrice> prices;
    for (const Lever& lever : leversOf(plan.policy())) prices.push_back(priceOf(lever, plan, stop));
    return prices;
}

double costByListedPrice(const Plan& plan, const std::stop_token& stop)
{
    if (!plan.hasFleet() || plan.policy().goal == Goal::Most) return unknown;
    FleetModel model(*plan.ranking);
    model.useListedPrices();
    const Fleet picks =
        plan.policy().method == Method::Optimal ? optimise(model, {.stop = stop}).picks : cheapestFirst(model);
    return isValid(model, picks) ? totalOf(picks, plan.table.column(field::Cost)) : unknown;
}

} // namespace muster
