#include "engine/optimiser/optimiser.h"

#include "engine/base/error.h"
#include "engine/fleet/cheapest_first.h"
#include "engine/fleet/tally.h"
#include "engine/optimiser/branching.h"
#include "engine/optimiser/relaxation.h"

namespace muster {
namespace {

constexpr std::size_t firstWidth = 150;
/// A narrow model only supplies a good fleet, so it gets no time for a proof of its own.
constexpr int nodesWhileNarrow = 2000;

struct Outcome {
    std::optional<Fleet> best;
    /// On the objective: dollars, or units with their sign turned.
    double bound = -unlimited;
    bool isProven = false;
};

/// Solves on the variables of lowest reduced cost, and widens until none left out could help.
class Stage {
public:
    Stage(const FleetModel& model, Objective objective, const std::optional<Fleet>& start, const Search& search,
          const Deadline& deadline)
        : m_model(model), m_search(search), m_deadline(deadline),
          m_program(buildProgram(model, objective, start.value_or(Fleet()), search.reduces, search.stop))
    {
        if (start) m_best = countsOf(*start);
    }

    /// Solutions that cost more than `ceiling` are of no use.
    Outcome run(double ceiling)
    {
        m_ceiling = ceiling / m_program.costScale;
        try {
            m_relaxation = relax(m_program, m_best.value_or(Counts()), m_deadline);
            m_bound = m_relaxation.bound;
            std::size_t width =
                m_search.reduces ? firstWidth + 2 * m_relaxation.used.size() : m_program.variables.size();
            while (!isSettled() && !m_relaxation.reducedCosts.empty() && !m_deadline.hasPassed() && solveWithin(width))
                width *= 4;
        } catch (const SolverFault&) {
            // The best fleet and bound so far still stand.
            throwIfStopped(m_search.stop);
        }
        throwIfStopped(m_search.stop);
        const double bound = m_program.hasWholeCosts ? std::ceil(m_bound - 0.01) : m_bound;
        return {m_best ? std::optional(fleetOf(*m_best)) : std::nullopt, bound * m_program.costScale,
                m_bound >= target()};
    }

private:
    double bestCost() const { return m_best ? costOf(m_program, *m_best) : unlimited; }
    /// Only solutions below this are still of interest.
    double target() const { return std::min(m_program.toBeat(bestCost()), m_ceiling); }
    bool isSettled() const
    {
        return m_bound >= target() || (m_search.stopsAtFirstFleet && m_best && bestCost() <= m_ceiling);
    }

    /// False where a wider model would do no better.
    bool solveWithin(std::size_t width)
    {
        const double gap = m_search.reduces ? target() - m_relaxation.bound : unlimited;
        std::vector<int> variables = mostPromising(m_relaxation.reducedCosts, gap, width);
        variables.insert(variables.end(), m_relaxation.used.begin(), m_relaxation.used.end());
        for (const auto& each : m_best.value_or(Counts())) variables.push_back(each.first);
        std::ranges::sort(variables);
        variables.erase(std::unique(variables.begin(), variables.end()), variables.end());

        const double boundOutside = m_relaxation.bound + leastReducedCostOutside(variables);
        const bool isWhole = boundOutside >= target() || std::ssize(variables) == m_program.size();
        BranchingPlan plan{m_relaxation.costlySums};
        if (m_search.stopsAtFirstFleet) plan.goodEnough = m_ceiling;
        if (!isWhole) plan.nodes = nodesWhileNarrow;
        const Branching result = branch(m_program, variables, m_best, plan, m_deadline);
        if (result.best && costOf(m_program, *result.best) < m_program.toBeat(bestCost()) &&
            isValid(m_model, fleetOf(*result.best)))
            m_best = result.best;
        // A solver that finds less than the fleet it was given has proved nothing.
        if (m_program.toBeat(result.bound) <= bestCost())
            m_bound = std::max(m_bound, std::min(result.bound, boundOutside));
        return !isWhole;
    }

    double leastReducedCostOutside(const std::vector<int>& inside) const
    {
        double least = unlimited;
        auto next = inside.begin();
        for (int variable = 0; variable < m_program.size(); ++variable) {
            if (next != inside.end() && *next == variable)
                ++next;
            else
                least = std::min(least, m_relaxation.reducedCosts[variable]);
        }
        return std::max(0.0, least);
    }

    Counts countsOf(const Fleet& fleet) const
    {
        std::unordered_map<Row, double> countOfRow;
        for (const Pick& pick : fleet) countOfRow[pick.row] = pick.count;
        Counts counts;
        for (int variable = 0; variable < m_program.size() && counts.size() < fleet.size(); ++variable)
            if (const auto found = countOfRow.find(m_program.variables[variable].row); found != countOfRow.end())
                counts.emplace_back(variable, found->second);
        return counts;
    }

    Fleet fleetOf(const Counts& counts) const
    {
        Fleet fleet;
        for (const auto& [variable, count] : counts) fleet.push_back({m_program.variables[variable].row, count});
        return fleet;
    }

    const FleetModel& m_model;
    const Search& m_search;
    const Deadline& m_deadline;
    Program m_program;
    Relaxation m_relaxation;
    std::optional<Counts> m_best;
    double m_bound = -unlimited;
    double m_ceiling = unlimited;
};

/// Offers that cost nothing can be in an optimum without being needed.
Fleet withoutSurplus(const FleetModel& model, Fleet fleet)
{
    Tally tally(model, fleet);
    for (std::size_t place = fleet.size(); place-- > 0;) {
        Pick& pick = fleet[place];
        double surplus = pick.count;
        model.forEachTerm(pick.row, [&](LimitId limit, double amount) {
            if (amount < 0) surplus = 0;
            if (amount > 0 && model.lower(limit) > -unlimited)
                surplus = std::min(surplus, std::floor((tally.sum(limit) - model.lower(limit)) / amount));
        });
        if (surplus < 1) continue;
        tally.add(pick.row, -surplus);
        pick.count -= surplus;
    }
    std::erase_if(fleet, [](const Pick& pick) { return pick.count == 0; });
    return fleet;
}

std::optional<Fleet> startingFleet(const FleetModel& model, const Search& search)
{
    if (!search.start.empty() && isValid(model, search.start)) return search.start;
    Fleet walked = cheapestFirst(model);
    return isValid(model, walked) ? std::optional(std::move(walked)) : std::nullopt;
}

/// The budget only caps the objective here, so it stays out of the model.
Solution leastCost(FleetModel model, const Search& search, const Deadline& deadline)
{
    const double ceiling = model.upper(budgetLimit) + halfNanoDollar + roundingSlack(model.upper(budgetLimit));
    model.dropBudget();
    const std::optional<Fleet> start = startingFleet(model, search);
    const auto isAffordable = [&](const std::optional<Fleet>& fleet) {
        return fleet && totalOf(*fleet, model.prices()) <= ceiling;
    };
    const Outcome outcome = search.stopsAtFirstFleet && isAffordable(start)
                                ? Outcome{start}
                                : Stage(model, Objective::LeastCost, start, search, deadline).run(ceiling);
    if (!isAffordable(outcome.best)) return {.status = outcome.isProven ? PlanStatus::Infeasible : PlanStatus::Short};
    Fleet picks = withoutSurplus(model, outcome.best.value_or(Fleet()));
    const double bound = std::clamp(outcome.bound, 0.0, totalOf(picks, model.prices()));
    return {outcome.isProven ? PlanStatus::Optimal : PlanStatus::Feasible, std::move(picks), bound};
}

Solution mostUnits(FleetModel model, const Search& search, const Deadline& deadline)
{
    const Outcome most =
        Stage(model, Objective::MostUnits, startingFleet(model, search), search, deadline).run(unlimited);
    if (!most.best) return {.status = most.isProven ? PlanStatus::Infeasible : PlanStatus::Short};
    const double units = totalOf(*most.best, model.units());
    model.requireUnits(units);
    Search fromMost = search;
    fromMost.start = *most.best;
    Solution solution = leastCost(model, fromMost, deadline);
    if (!most.isProven || !solution.hasFleet())
        solution = {PlanStatus::Feasible, solution.hasFleet() ? solution.picks : *most.best};
    solution.mostUnits = most.isProven ? units : std::isfinite(most.bound) ? -most.bound : unknown;
    return solution;
}

} // namespace

Solution optimise(const FleetModel& model, const Search& search)
{
    const Policy& policy = model.ranking().policy;
    const Deadline deadline(policy.timeLimit, search.stop);
    Solution solution =
        policy.goal == Goal::Most ? mostUnits(model, search, deadline) : leastCost(model, search, deadline);
    return solution.hasFleet() && !isValid(model, solution.picks) ? Solution() : solution;
}

} // namespace muster
