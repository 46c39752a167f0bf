#include "engine/optimiser/credits.h"

#include "engine/optimiser/parts.h"
#include "engine/optimiser/program_builder.h"
#include "engine/optimiser/tally.h"
#include "engine/optimiser/tidying.h"
#include "engine/optimiser/walk.h"
#include "engine/optimiser/widening.h"

namespace muster {
namespace {

/// Where a fleet's cost under one credit lies. `Open` is either side, reckoned as if the credit had no end.
enum class Side { Open, Within, Beyond };
using Sides = std::vector<Side>;

/// A fleet's value is linear once each credit's side is known, and no more than that for `Open`. So the search solves
/// plain problems, and splits one in two only where its answer passes an open credit.
class CreditSearch {
public:
    CreditSearch(const Problem& problem, const Search& search) : m_problem(problem), m_search(search)
    {
        consider(search.start);
        consider(walk(problem));
        for (int credit = 0; credit < std::ssize(problem.credits); ++credit)
            m_rows.push_back(
                RowSet::where(problem.allowed->size(), [&](Row row) { return problem.creditOf[row] == credit; }));
        // A cheaper offer is never worse under the same credit, which the plain problems could not tell.
        Problem grouped = problem;
        grouped.sets.push_back({.upper = 0, .amounts = {{}, 0}, .groupOf = problem.creditOf});
        if (search.reduces)
            m_problem.variables =
                m_problem.keep(undominated(grouped, m_best.value_or(Fleet()), search.deadline.stop()));
    }

    Solution run() &&
    {
        double mostUnits = unknown;
        if (m_problem.objective == Objective::MostUnits) {
            const Solution most = solveUnderCaps(Objective::MostUnits, unlimited);
            if (!m_best) return {most.status == PlanStatus::Infeasible ? PlanStatus::Infeasible : PlanStatus::Short};
            mostUnits = most.mostUnits;
            m_problem.requireUnitsOf(*m_best);
            m_score = scoreOf(m_problem, *m_best);
        }
        const bool hasMostUnits = m_isProven;
        const double bound = leastValue(Sides(m_problem.credits.size(), Side::Open), 0);
        if (!m_best) return {m_isProven ? PlanStatus::Infeasible : PlanStatus::Short, {}, bound};
        if (m_mayTie && m_isProven && !m_search.stopsAtFirstFleet)
            solveUnderCaps(Objective::LeastCost, m_problem.valueOf(*m_best));
        Fleet picks = tidied(m_problem, *m_best);
        const double least = hasMostUnits ? std::min(bound, m_problem.valueOf(picks)) : unknown;
        return {m_isProven ? PlanStatus::Optimal : PlanStatus::Feasible, std::move(picks), least, mostUnits};
    }

private:
    /// What is linear in a fleet on these sides: `figures` less `relief`.
    struct Linear {
        std::vector<double> figures;
        double relief = 0;
    };

    /// The value, or with `countsWorth` off what is to pay.
    Linear linearOn(const Sides& sides, bool countsWorth) const
    {
        Linear linear{std::vector<double>(m_problem.allowed->size())};
        std::vector<double> weights;
        for (const Credit& credit : m_problem.credits) {
            const double worth = countsWorth ? credit.worth : 0;
            const bool isBeyond = sides[weights.size()] == Side::Beyond;
            weights.push_back(isBeyond ? 1 : worth);
            if (isBeyond) linear.relief += (1 - worth) * credit.amount;
        }
        for (const Row row : m_problem.variables)
            linear.figures[row] =
                m_problem.costs()[row] * (m_problem.creditOf[row] < 0 ? 1 : weights[m_problem.creditOf[row]]);
        return linear;
    }

    Problem plain() const
    {
        Problem problem = m_problem;
        problem.credits.clear();
        problem.mostValue = unlimited;
        problem.budget() = {.amounts = m_problem.costs(), .tolerance = halfNanoDollar};
        return problem;
    }

    void cap(Problem& problem, const Sides& sides, bool countsWorth, double most) const
    {
        if (most == unlimited) return;
        Linear linear = linearOn(sides, countsWorth);
        problem.sets.push_back({.upper = most + linear.relief,
                                .amounts = {problem.keep(std::move(linear.figures))},
                                .tolerance = halfNanoDollar});
    }

    double budget() const { return m_problem.budget().upper - m_problem.budget().heldIn(0); }

    Sides sidesOf(const Fleet& fleet) const
    {
        Sides sides;
        for (const double cost : m_problem.costsByCredit(fleet))
            sides.push_back(cost > m_problem.credits[sides.size()].amount ? Side::Beyond : Side::Within);
        return sides;
    }

    bool consider(const Fleet& fleet)
    {
        if (!isValid(m_problem, fleet) || nanoDollars(m_problem.valueOf(fleet)) > nanoDollars(m_problem.mostValue))
            return false;
        if (const Score score = scoreOf(m_problem, fleet); !m_best || score < m_score) {
            m_best = fleet;
            m_score = score;
        }
        return true;
    }

    Solution solve(const Problem& problem, double share, bool anyWillDo) const
    {
        Search search = m_search;
        search.deadline = m_search.deadline.shareOf(share);
        search.start = m_best.value_or(Fleet());
        search.stopsAtFirstFleet = anyWillDo;
        return optimiseWhole(problem, search);
    }

    /// Searches these sides, and gives a value that no fleet on them is below. `bound` is one that is known.
    double leastValue(Sides sides, double bound)
    {
        if ((m_search.stopsAtFirstFleet && m_best) || (m_hasLooked && m_search.deadline.hasPassed())) {
            m_isProven = false;
            return bound;
        }
        m_hasLooked = true;
        Problem problem = plain();
        Linear value = linearOn(sides, true);
        problem.budget().amounts = {problem.keep(std::move(value.figures))};
        const double most = m_best ? m_problem.valueOf(*m_best) : mostValueOf(m_problem);
        problem.budget().upper = most + value.relief;
        cap(problem, sides, false, budget());
        for (std::size_t credit = 0; credit < sides.size(); ++credit) {
            LimitSet side{.amounts = m_problem.costs(), .counted = &m_rows[credit]};
            (sides[credit] == Side::Within ? side.upper : side.lower) = m_problem.credits[credit].amount;
            if (sides[credit] != Side::Open) problem.sets.push_back(std::move(side));
        }
        std::vector<Row> variables(problem.variables.begin(), problem.variables.end());
        std::ranges::stable_sort(variables, {},
                                 [&](Row row) { return nanoDollars(problem.costs()[row] / problem.units()[row]); });
        problem.variables = variables;

        const Solution found = solve(problem, 2, m_search.stopsAtFirstFleet);
        if (found.status == PlanStatus::Infeasible) return unlimited;
        const double linear = problem.costs().totalOf(found.picks) - value.relief;
        bound = std::fmax(bound, found.status == PlanStatus::Optimal ? linear : found.lowerBound - value.relief);
        const bool isExact =
            found.hasFleet() && consider(found.picks) &&
            m_problem.valueOf(found.picks) <= linear + halfNanoDollar + roundingSlack(value.relief + linear);
        const Sides reached = sidesOf(found.picks);
        for (std::size_t credit = 0; credit < sides.size() && !isExact; ++credit) {
            if (sides[credit] != Side::Open || reached[credit] != Side::Beyond) continue;
            sides[credit] = Side::Beyond;
            const double beyond = leastValue(sides, bound);
            sides[credit] = Side::Within;
            return std::min(beyond, leastValue(sides, bound));
        }
        m_isProven = m_isProven && isExact && found.status == PlanStatus::Optimal;
        // Beyond every credit, fleets of one value have one cost.
        m_mayTie = m_mayTie || std::ranges::count(sides, Side::Beyond) < std::ssize(sides);
        return bound;
    }

    /// For the most units, or the least cost among fleets of the best value. The caps on the value and on what is to
    /// pay hold where they hold on every side, so those of a side are added once an answer breaks them.
    Solution solveUnderCaps(Objective objective, double mostValue)
    {
        Problem problem = plain();
        problem.objective = objective;
        std::vector<Sides> capped;
        Sides sides(m_problem.credits.size(), Side::Beyond);
        if (objective == Objective::LeastCost) sides = sidesOf(*m_best);
        for (;;) {
            capped.push_back(sides);
            cap(problem, sides, true, mostValue);
            cap(problem, sides, false, budget());
            Solution found = solve(problem, 1, false);
            const bool keepsCaps =
                found.hasFleet() && consider(found.picks) &&
                m_problem.valueOf(found.picks) <= mostValue + halfNanoDollar + roundingSlack(mostValue);
            sides = sidesOf(found.picks);
            if (found.hasFleet() && !keepsCaps && std::ranges::count(capped, sides) == 0) continue;
            m_isProven = m_isProven && (found.hasFleet() ? keepsCaps && found.isProven() : found.isProven() && !m_best);
            return found;
        }
    }

    Problem m_problem;
    const Search& m_search;
    /// By credit.
    std::vector<RowSet> m_rows;
    std::optional<Fleet> m_best;
    Score m_score;
    bool m_isProven = true;
    bool m_mayTie = false;
    bool m_hasLooked = false;
};

} // namespace

Solution optimiseWithCredits(const Problem& problem, const Search& search)
{
    return CreditSearch(problem, search).run();
}

} // namespace muster
