#include "engine/explain/alternatives.h"

#include "engine/optimiser/optimiser.h"

namespace muster {

Alternatives alternativesTo(const Plan& plan, const Deadline& deadline)
{
    constexpr std::size_t mostListed = 20;
    const FleetProblem& problem = plan.problem;
    if (problem.partOf.empty() || plan.policy().trains() || plan.policy().traits().billsEachLine() || problem.part ||
        !plan.hasFleet() || plan.picks.empty())
        return {};
    const BestOfParts best = optimiseParts(problem, mostListed, {deadline}, problem.partOf[plan.picks.front().row]);
    Alternatives alternatives{.isComplete = best.isComplete};
    const CostModel costs = plan.ranking->costModel();
    for (const Solution& each : best.fleets)
        if (!each.picks.empty())
            alternatives.fleets.push_back({each.picks, problem.costs().totalOf(each.picks),
                                           problem.units().totalOf(each.picks),
                                           std::ranges::any_of(each.picks,
                                                               [&](const Pick& pick) {
                                                                   return costs.bill(pick.row).isEstimate ||
                                                                          plan.ranking->hasBorrowedRate(pick.row);
                                                               }),
                                           each.status == PlanStatus::Optimal});
    for (Alternative& each : alternatives.fleets)
        for (const Pick& pick : each.picks)
            if (each.caveat.empty()) each.caveat = plan.snapshot().caveatOf(pick.row);
    return alternatives;
}

} // namespace muster
