#include "engine/explain/launch_options.h"

#include "engine/explain/replanning.h"
#include "engine/launchers/reach.h"

#include <set>

namespace muster {
namespace {

/// Fewer jobs left out, then whatever the goal asks for, then less to pay.
auto meritForLaunching(const Plan& plan)
{
    const Goal goal = plan.policy().goal;
    return std::tuple(plan.unplaced.size(),
                      goal == Goal::Most      ? -plan.units
                      : goal == Goal::Soonest ? plan.hours()
                                              : 0.0,
                      nanoDollars(plan.totals.value));
}

std::optional<LaunchOptions::Nearest> nearestLaunchable(const Plan& plan, const std::vector<Launcher>& launchers,
                                                        const Deadline& deadline)
{
    PlanPtr best;
    bool isProven = true;
    auto waiting = static_cast<double>(launchers.size());
    for (const Launcher launcher : launchers) {
        Policy policy = plan.policy();
        policy.launch.with = launcher;
        const Replanned other = replanned(plan, policy, {deadline.shareOf(waiting--)});
        isProven = isProven && other.plan && other.plan->isProven();
        // A fleet that leaves out more jobs is cheap only by doing less.
        if (!other.hasFleet() || other.plan->unplaced.size() > plan.unplaced.size()) continue;
        if (!best || meritForLaunching(*other.plan) < meritForLaunching(*best)) best = other.plan;
    }
    if (!best) return std::nullopt;
    LaunchOptions::Nearest nearest{best->policy().launch.with, best->totals.total(), isProven};
    const Reach reach(nearest.launcher, plan.policy(), plan.table);
    const RowSet barred = reach.barred() | reach.replaced();
    const auto pick = std::ranges::find_if(plan.picks, [&](const Pick& each) { return barred.contains(each.row); });
    if (pick != plan.picks.end())
        std::tie(nearest.barredPick, nearest.obstacle) = std::pair(pick->row, reach.whyNot(pick->row));
    return nearest;
}

} // namespace

LaunchOptions launchOptions(const Plan& plan, const Deadline& deadline)
{
    LaunchOptions options;
    options.applies = plan.hasFleet() && !plan.snapshot().isInvented() &&
                      std::ranges::any_of(plan.picks, [&](const Pick& pick) { return needsLaunching(plan, pick.row); });
    if (!options.applies) return options;

    std::vector<Launcher> withOffers;
    for (const Launcher launcher : realLaunchers) {
        throwIfStopped(deadline.stop());
        const Reach reach(launcher, plan.policy(), plan.table);
        const auto isReplaced = [&](Row row) { return reach.replaced().contains(row); };
        if (rentsWholeFleet(reach, plan) && std::ranges::none_of(plan.picks, isReplaced, &Pick::row))
            options.able.push_back(launcher);
        if ((plan.snapshot().offers - plan.snapshot().owned - reach.barred()).count() > 0)
            withOffers.push_back(launcher);
    }
    // Karpenter rents just what EC2 Fleet does.
    std::erase(withOffers, Launcher::Karpenter);
    if (options.able.empty()) options.nearest = nearestLaunchable(plan, withOffers, deadline);
    return options;
}

bool rentsWholeFleet(const Reach& reach, const Plan& plan)
{
    std::set<std::pair<Code, bool>> kinds;
    for (const Line& line : plan.lines) {
        if (!needsLaunching(plan, line.row)) continue;
        if (!reach.canRent(line.row, nodesTogether(plan, line) > 1)) return false;
        kinds.emplace(plan.table.column(field::InstanceType).code(line.row), plan.snapshot().spot.contains(line.row));
    }
    return kinds.size() == 1 || !reach.launchesByType() || !isCluster(plan);
}

bool needsLaunching(const Plan& plan, Row row)
{
    return !plan.snapshot().owned.contains(row) && !plan.snapshot().purchased.contains(row);
}

bool isCluster(const Plan& plan)
{
    return plan.policy().stopsAsOne() && totalOf(plan.wholeFleet(), plan.table.column(field::Instances)) > 1;
}

double nodesTogether(const Plan& plan, const Line& line)
{
    if (plan.policy().stopsAsOne()) return totalOf(plan.wholeFleet(), plan.table.column(field::Instances));
    return line.load.jobs.empty() ? 1 : std::ranges::max(line.load.jobs, {}, &JobCount::nodes).nodes;
}

} // namespace muster
