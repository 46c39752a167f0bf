#include "engine/optimiser/walk.h"

#include "engine/optimiser/parts.h"
#include "engine/optimiser/tally.h"

namespace muster {
namespace {

/// How many instances leave enough of need for each minimum on the unit that the variable does not serve.
double roomBesideMinimums(const Problem& problem, const Tally& tally, Row row)
{
    const double missing = problem.need().lower - tally.sum(needLimit);
    double most = unlimited;
    for (int index = 0; index < std::ssize(problem.sets); ++index) {
        const LimitSet& set = problem.sets[index];
        if (set.type != LimitType::Range || set.lower <= 0 || !set.counted || set.counted->contains(row) ||
            set.amounts.values.data() != problem.units().values.data())
            continue;
        if (const double sum = tally.sum({index}); set.isBelow(sum, set.lower))
            most = std::min(most, exactFloor((missing - (set.lower - sum)) / problem.units()[row]));
    }
    return most;
}

Fleet walkOver(const Problem& problem, std::span<const Row> variables)
{
    const LimitSet& need = problem.need();
    const bool hasNeed = problem.objective == Objective::LeastCost;
    Tally tally(problem);
    Fleet fleet;
    for (const Row row : variables) {
        double count = unlimited;
        if (hasNeed) {
            const double units = tally.sum(needLimit);
            if (!need.isBelow(units, need.lower)) break;
            const double enough = exactCeil((need.lower - units) / problem.units()[row]);
            count = std::min(std::max(1.0, enough), roomBesideMinimums(problem, tally, row));
        }
        if (count >= 1) count = std::min({count, problem.stockOf(row), tally.room(row)});
        if (count == unlimited && !problem.has(LimitType::Share)) throw Unbounded(row);
        if (count < 1 || count == unlimited) continue;
        tally.add(row, count);
        fleet.push_back({row, count});
    }
    return fleet;
}

} // namespace

Fleet walk(const Problem& problem)
{
    if (problem.partOf.empty()) return walkOver(problem, problem.variables);
    const Parts parts(problem);
    Fleet best;
    std::optional<Score> bestScore;
    if (isValid(problem, best)) bestScore = scoreOf(problem, best);
    for (const Subproblem& part : parts.byBound()) {
        if (bestScore && part.bound >= *bestScore) break;
        Fleet fleet = walkOver(problem, part.variables);
        const bool isWhole = isValid(problem, fleet);
        if (isWhole ? bestScore && scoreOf(problem, fleet) >= *bestScore
                    : bestScore || problem.units().totalOf(fleet) <= problem.units().totalOf(best))
            continue;
        best = std::move(fleet);
        if (isWhole) bestScore = scoreOf(problem, best);
    }
    return best;
}

} // namespace muster
