#include "engine/plan/planning.h"

#include "engine/base/text.h"
#include "engine/optimiser/optimiser.h"
#include "engine/optimiser/tally.h"
#include "engine/optimiser/walk.h"
#include "engine/plan/curve_search.h"
#include "engine/plan/job_search.h"
#include "engine/plan/lease_search.h"
#include "engine/policy/settings.h"

namespace muster {
namespace {

Solution walked(const Problem& problem)
{
    Solution solution{.picks = walk(problem)};
    if (isValid(problem, solution.picks)) solution.status = PlanStatus::Feasible;
    return solution;
}

/// Each kind of job builds its own problems.
Picked best(const RankingPtr& ranking, const Search& search, bool keepsBudget = true)
{
    if (ranking->policy.traits().choosesLease) return bestLease(ranking, search, keepsBudget);
    FleetProblem problem = problemOf(ranking);
    if (!keepsBudget) {
        problem.drop({Lever::Kind::Budget});
        problem.objective = Objective::LeastCost;
    }
    if (ranking->policy.traits().placesJobs) return bestSchedule(ranking, std::move(problem), search);
    if (ranking->levels) return bestForCurve(ranking, std::move(problem), search);
    Solution solution = pick(problem, ranking->policy, search);
    return {ranking, std::move(problem), std::move(solution)};
}

template <typename Planner>
PlanPtr refusingEndless(const RankingPtr& ranking, Planner plan)
{
    try {
        return plan();
    } catch (const Unbounded& endless) {
        throw EndlessGoal(fmt::format(
            "the goal \"most\" has no end, because nothing limits how many of {} it takes; set {}, or add a rule with "
            "a maximum, such as one on watts; an offer that costs nothing needs a stock",
            inQuotes(ranking->market().label(endless.row)), settingName("fleet.budget")));
    }
}

/// Of the best fleet that is held at the curve's peak throughout, whatever the budget.
double costAtPeak(const RankingPtr& ranking, const Deadline& deadline)
{
    FleetProblem problem = problemOf(ranking);
    problem.drop({Lever::Kind::Budget});
    const Solution held = optimise(problem, {deadline});
    return held.hasFleet() ? problem.costs().totalOf(held.picks) : unknown;
}

/// For a search that found no fleet: whether the budget alone is in the way.
PlanPtr pastTheBudget(Picked none, const Search& search)
{
    const PlanPtr open = planOf(best(none.ranking, search, false));
    if (!open->hasFleet() || nanoDollars(open->totals.toPay) <= nanoDollars(none.ranking->mostToPay()))
        return planOf(std::move(none));
    // A batch's offers are then shown at the lease of the fleet that more money would get.
    if (open->ranking != none.ranking) none = {open->ranking, problemOf(open->ranking), {none.solution.status}};
    // Where credit has a worth, the best fleet need not be the one that leaves least to pay.
    return planOf(std::move(none), {open->totals.total(),
                                    open->status == PlanStatus::Optimal && open->totals.value == open->totals.toPay});
}

} // namespace

PlanPtr planOf(Picked picked, Provenance provenance)
{
    return std::make_shared<const Plan>(std::move(picked), provenance);
}

Solution pick(const Problem& problem, const Policy& policy, Search search)
{
    if (policy.method == Method::CheapestFirst) return walked(problem);
    search.deadline = search.deadline.within(policy.timeLimit);
    return optimise(problem, search);
}

PlanPtr quickPlan(const RankingPtr& ranking)
{
    return refusingEndless(ranking, [&] {
        FleetProblem problem = problemOf(ranking);
        if (ranking->policy.traits().placesJobs) return planOf(firstSchedule(ranking, std::move(problem)));
        if (ranking->levels) return planOf(walkedForCurve(ranking, std::move(problem)));
        Solution solution = walked(problem);
        return planOf({ranking, std::move(problem), std::move(solution)});
    });
}

PlanPtr makePlan(const RankingPtr& ranking, const Search& search)
{
    return refusingEndless(ranking, [&] {
        Search limited = search;
        limited.deadline =
            search.deadline.within(ranking->policy.method == Method::Optimal ? ranking->policy.timeLimit : unlimited);
        // It goes first, since the search for the curve may use all the time that is left.
        const bool comparesWithPeak = ranking->levels && !search.stopsAtFirstFleet;
        const double atPeak = comparesWithPeak ? costAtPeak(ranking, limited.deadline.shareOf(5)) : unknown;
        Picked picked = best(ranking, limited);
        const bool blamesBudget = !picked.solution.hasFleet() && ranking->policy.budget && !search.stopsAtFirstFleet;
        return blamesBudget ? pastTheBudget(std::move(picked), limited)
                            : planOf(std::move(picked), {.costAtPeak = atPeak});
    });
}

PlanPtr makePlan(SnapshotPtr snapshot, Policy policy, const Search& search)
{
    return makePlan(rankOffers(std::move(snapshot), std::move(policy), search.deadline.stop()), search);
}

} // namespace muster
