#include "engine/plan/job_search.h"

#include "engine/jobs/best_schedule.h"
#include "engine/jobs/bins.h"
#include "engine/jobs/packing.h"
#include "engine/optimiser/conditioning.h"
#include "engine/optimiser/parts.h"
#include "engine/queues/queue_search.h"

#include <map>

namespace muster {
namespace {

/// Whether to try pooled timing, and exact timing. The exact one packs jobs that start at once more tightly, but slows
/// with each run time.
std::pair<bool, bool> timingsFor(const Ranking& ranking)
{
    constexpr std::size_t fewShapes = 100;
    constexpr std::size_t mostExactShapes = 500;
    const Workload& jobs = ranking.snapshot().jobs;
    if (ranking.policy.traits().queues()) return {true, false};
    if (std::ranges::any_of(jobs, [](const Job& job) { return !job.runsOn.empty(); })) return {false, true};
    const std::size_t shapes = exactShapeCount(jobs, mostExactShapes);
    return {shapes > fewShapes, shapes <= mostExactShapes};
}

Bins firstBins(const Ranking& ranking, const FleetProblem& problem, const std::stop_token& stop)
{
    return {ranking, problem, ranking.snapshot().jobs, timingsFor(ranking).first ? Timing::Pooled : Timing::Exact,
            stop};
}

/// Whether every job fits one of them. Where the problem is the whole one, notes the jobs that do not.
bool placesAll(const Bins& bins, BestSchedule& best)
{
    std::vector<std::size_t> unplaced = bins.unplaced();
    if (unplaced.empty()) return true;
    if (&bins.problem() != &best.problem())
        best.raiseBound(unlimited);
    else if (!best.hasFleet())
        best.setUnplaced(std::move(unplaced));
    return false;
}

void scheduleQuickly(const FleetProblem& problem, BestSchedule& best, const std::stop_token& stop)
{
    const Bins bins = firstBins(best.ranking(), problem, stop);
    if (!placesAll(bins, best)) return;
    if (bins.isPooled())
        passOnce(bins, best);
    else
        packByFirstFit(bins, std::bind_front(&BestSchedule::consider, &best));
}

void scheduleThoroughly(const FleetProblem& problem, const Search& search, BestSchedule& best)
{
    const Ranking& ranking = best.ranking();
    const auto [triesPooled, triesExact] = timingsFor(ranking);
    if (triesExact) {
        const Bins bins(ranking, problem, ranking.snapshot().jobs, Timing::Exact, search.deadline.stop());
        if (!placesAll(bins, best)) return;
        Search share = search;
        share.deadline = search.deadline.shareOf(triesPooled ? 1.5 : 1);
        const PackingBound bound = packAtOnce(bins, share, std::bind_front(&BestSchedule::consider, &best));
        best.raiseBound(bound.value, bound.isExact);
    }
    if (triesPooled && !(triesExact && (best.isEnoughFor(search) || best.isNearItsBound()))) {
        const Bins bins(ranking, problem, ranking.snapshot().jobs, Timing::Pooled, search.deadline.stop());
        if (placesAll(bins, best)) searchPooled(bins, search, best);
    }
}

/// One problem for each value that `fleet.same` could take.
std::vector<FleetProblem> problemsByPart(const FleetProblem& whole)
{
    FleetProblem one = whole;
    one.partOf = {};
    one.part.reset();
    one.variables = {};
    std::vector<FleetProblem> problems;
    const Parts parts(whole);
    for (const Subproblem& part : parts.byBound()) {
        FleetProblem& added = problems.emplace_back(one);
        added.variables = added.keep(std::vector(part.variables.begin(), part.variables.end()));
    }
    // The running instances may be enough.
    if (problems.empty()) problems.push_back(one);
    return problems;
}

/// By the value of a quick schedule. Leaves out the parts in which some job fits no offer.
std::vector<FleetProblem> promisingFirst(const RankingPtr& ranking, const FleetProblem& whole, const Deadline& deadline)
{
    std::multimap<double, FleetProblem> byValue;
    for (FleetProblem& part : problemsByPart(whole)) {
        BestSchedule quick(ranking, whole);
        if (!deadline.hasPassed()) scheduleQuickly(part, quick, deadline.stop());
        if (quick.bound() < unlimited) byValue.emplace(quick.value(), std::move(part));
    }
    std::vector<FleetProblem> parts;
    for (auto& each : byValue) parts.push_back(std::move(each.second));
    return parts;
}

/// Holds for every part, since it lets the jobs use them all.
double boundAcrossParts(const RankingPtr& ranking, FleetProblem problem, const Deadline& deadline)
{
    problem.drop({Lever::Kind::Same});
    BestSchedule free(ranking, std::move(problem));
    scheduleThoroughly(free.problem(), {.deadline = deadline, .isBrief = true}, free);
    return free.bound();
}

/// A market has hundreds of regions, so after the first few the search goes on only while the bounds are tight.
void scheduleInOnePart(const RankingPtr& ranking, const Search& search, BestSchedule& best)
{
    constexpr std::size_t alwaysSearched = 4;
    constexpr double tightShare = 0.95;
    const std::vector<FleetProblem> parts = promisingFirst(ranking, best.problem(), search.deadline.shareOf(4));
    const Deadline forParts = search.deadline.shareOf(1.25);
    double bound = unlimited;
    bool areProven = true;
    std::size_t searched = 0;
    for (; searched < parts.size(); ++searched) {
        if (searched > 0 && forParts.hasPassed()) break;
        const bool isLoose = searched >= alwaysSearched && bound < tightShare * best.value();
        if (best.hasFleet() && (search.stopsAtFirstFleet || isLoose)) break;
        Search share = search;
        share.deadline = forParts.shareOf(searched + 1 < parts.size() ? 2 : 1);
        scheduleThoroughly(parts[searched], share, best);
        areProven = areProven && (best.isProven() || best.bound() > best.value() * (1 + tieShare) + nanoDollar);
        bound = std::min(bound, best.takeBound());
    }
    if (searched == parts.size())
        best.raiseBound(bound, areProven);
    else if (!search.stopsAtFirstFleet)
        best.raiseBound(boundAcrossParts(ranking, best.problem(), search.deadline));
}

} // namespace

Picked bestSchedule(const RankingPtr& ranking, FleetProblem problem, const Search& search)
{
    BestSchedule best(ranking, std::move(problem));
    if (best.problem().partOf.empty())
        scheduleThoroughly(best.problem(), search, best);
    else if (placesAll(firstBins(*ranking, best.problem(), search.deadline.stop()), best))
        scheduleInOnePart(ranking, search, best);
    return std::move(best).result();
}

Picked firstSchedule(const RankingPtr& ranking, FleetProblem problem)
{
    BestSchedule best(ranking, std::move(problem));
    if (best.problem().partOf.empty()) {
        scheduleQuickly(best.problem(), best, {});
        return std::move(best).result();
    }
    for (const FleetProblem& part : problemsByPart(best.problem())) {
        if (best.hasFleet()) break;
        scheduleQuickly(part, best, {});
        best.takeBound();
    }
    return std::move(best).result();
}

} // namespace muster
