#include "engine/jobs/best_schedule.h"

#include "engine/jobs/packing_check.h"
#include "engine/optimiser/conditioning.h"
#include "engine/optimiser/parts.h"

namespace muster {
namespace {

Placing withLikesJoined(const Placing& placing)
{
    Placing joined;
    std::map<std::pair<Row, std::vector<JobCount>>, std::size_t> places;
    for (const LoadedInstances& each : placing) {
        const auto [place, isNew] = places.try_emplace({each.row, each.jobs}, joined.size());
        if (isNew)
            joined.push_back(each);
        else
            joined[place->second].count += each.count;
    }
    return joined;
}

} // namespace

BestSchedule::BestSchedule(RankingPtr ranking, FleetProblem problem)
    : m_ranking(std::move(ranking)), m_problem(std::move(problem)), m_best{m_ranking, m_problem}
{
}

bool BestSchedule::consider(const Placing& placing)
{
    const CostModel costs = m_ranking->costModel();
    Picked picked{m_ranking, m_problem, {PlanStatus::Feasible}};
    std::vector<Line> rented;
    double instances = 0;
    for (const auto& [row, count, jobs] : withLikesJoined(placing)) {
        Load load = loadOf(jobs, *m_ranking, costs, row);
        // A job that stays where it runs is billed there. To any other, what already runs is free.
        if (!m_ranking->snapshot().isRunning(row) || m_ranking->snapshot().jobs[jobs.front().job].staysOn(row))
            rented.push_back({.row = row, .count = count, .bill = costs.bill(row, load.use)});
        if (m_ranking->snapshot().isRunning(row)) {
            picked.schedule.running.push_back({row, count, std::move(load)});
        } else {
            picked.solution.picks.push_back({row, count});
            picked.schedule.loads.push_back(std::move(load));
            instances += count;
        }
    }
    applySchedule(picked);
    if (!isValidPacking(picked, m_problem.budget().upper)) return false;

    const Totals totals = totalsOf(rented, m_ranking->held, m_ranking->snapshot());
    const auto isLess = [](double left, double right) { return left < right * (1 - tieShare) - nanoDollar; };
    const bool isBetter = isLess(totals.value, m_value) ||
                          (!isLess(m_value, totals.value) &&
                           (isLess(totals.cost, m_cost) || (!isLess(m_cost, totals.cost) && instances < m_instances)));
    if (!isBetter) return true;
    m_best = std::move(picked);
    m_value = totals.value;
    m_cost = totals.cost;
    m_instances = instances;
    return true;
}

void BestSchedule::raiseBound(double bound, bool isExact)
{
    m_bound = std::fmax(m_bound, bound);
    m_isExact = m_isExact || isExact;
}

double BestSchedule::takeBound()
{
    m_isExact = false;
    return std::exchange(m_bound, 0);
}

void BestSchedule::setUnplaced(std::vector<std::size_t> jobs)
{
    if (!jobs.empty()) m_bound = unlimited;
    m_best.schedule.unplaced = std::move(jobs);
}

bool BestSchedule::isProven() const { return provesBest(m_bound, m_isExact, m_value, m_cost, m_problem); }

Picked BestSchedule::result() &&
{
    Solution& solution = m_best.solution;
    if (!hasFleet())
        return {m_ranking, m_problem, {isProven() ? PlanStatus::Infeasible : PlanStatus::Short}, m_best.schedule};
    if (isProven()) solution.status = PlanStatus::Optimal;
    if (m_bound > 0) solution.lowerBound = std::min(m_bound, m_value);
    return std::move(m_best);
}

bool provesBest(double bound, bool isExact, double value, double cost, const Problem& problem)
{
    if (value == unlimited) return bound == unlimited || bound > mostValueOf(problem) * (1 + tieShare) + nanoDollar;
    // Where credit is used, a bound on the value does not show that no packing of that value costs less.
    return bound >= value - nanoDollar - tieShare * cost && (isExact || value == cost);
}

} // namespace muster
