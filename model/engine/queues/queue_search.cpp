#include "engine/queues/queue_search.h"

#include "engine/jobs/fractional_packing.h"
#include "engine/optimiser/conditioning.h"
#include "engine/optimiser/glpk_problem.h"
#include "engine/queues/bin_choices.h"
#include "engine/queues/chains.h"
#include "engine/queues/exact_queue.h"
#include "engine/queues/queue_pass.h"

namespace muster {
namespace {

constexpr double boundCloseness = 0.003;
constexpr int boundRounds = 400;
/// Passes go on until the schedule is near its bound, or until either effort is spent.
constexpr unsigned mostPasses = 12;
constexpr unsigned briefPasses = 2;
constexpr double mostPassSteps = 3e8;
constexpr double mostRebuildSteps = 4e7;

class QueueSearch {
public:
    QueueSearch(const Bins& bins, const Search& search, BestSchedule& best)
        : m_bins(bins), m_search(search), m_best(best), m_choices(bins)
    {
    }

    void passPlainly()
    {
        if (!pass(nullptr, {})) pass(nullptr, {.usesAllTime = true});
    }

    void run()
    {
        passPlainly();
        if (m_best.isEnoughFor(m_search)) return;
        if (m_bins.ranking().policy.traits().queues()) queueExactly(m_bins, withShare(2), m_best);
        if (m_best.isEnoughFor(m_search)) return;

        m_best.raiseBound(dearestJobAlone());
        const FractionalPacking guide = fractional(m_bins, boundCloseness);
        m_best.raiseBound(guide.bound);
        passByGuide(guide);
        m_best.raiseBound(withFirstStart(guide.bound));
        if (m_best.hasFleet() || m_best.isProven()) return;

        // With nothing to pay, any cost is the fine for a job that found no place.
        constexpr double leastFine = 1e-4;
        if (fractional(m_bins.withoutCosts(), 0).bound > leastFine)
            m_best.raiseBound(unlimited);
        else
            queueByChains(m_bins, m_search, m_best);
    }

private:
    Search withShare(double tasks) const
    {
        Search share = m_search;
        share.deadline = m_search.deadline.shareOf(tasks);
        return share;
    }

    FractionalPacking fractional(const Bins& bins, double closeness) const
    {
        try {
            return packFractionally(Stowage(bins), m_choices.plainPatterns(), closeness, boundRounds,
                                    m_search.deadline.shareOf(2.2));
        } catch (const SolverFault&) {
            return {};
        }
    }

    /// Some instance runs that job whole, and pays its start, though a fractional packing needs only a sliver of one.
    double dearestJobAlone() const
    {
        if (!m_bins.problem().credits.empty()) return 0;
        double dearest = 0;
        for (int shape = 0; shape < std::ssize(m_bins.shapes()); ++shape) {
            double least = unlimited;
            for (const Bin& bin : m_bins.all()) {
                const double hours = expectedHours(bin.risk, m_bins.shapes()[shape].job.hours);
                if (const auto item = hours <= bin.hours ? m_bins.itemFor(bin, shape) : std::nullopt)
                    least = std::min(least, item->nodes * bin.tariff.leastCost(hours, bin.hours));
            }
            dearest = std::max(dearest, least);
        }
        return dearest;
    }

    /// The fractional packing spreads an instance's start over all the time until the deadline. Yet some instance runs
    /// the most demanding shape, and in a cheaper schedule than the best so far it cannot run for that long.
    double withFirstStart(double bound) const
    {
        if (!m_bins.problem().credits.empty() || !m_best.hasFleet() || !m_bins.ranking().policy.traits().queues())
            return 0;
        double unpaid = 0;
        for (int shape = 0; shape < std::ssize(m_bins.shapes()); ++shape) {
            double least = unlimited;
            for (const Bin& bin : m_bins.all()) {
                if (!m_bins.itemFor(bin, shape)) continue;
                const double start = bin.tariff.leastCost(0, bin.hours);
                const double whole = bin.tariff.leastCost(bin.hours, bin.hours);
                const bool hasLeastTerm = std::get<LeaseTerms>(bin.tariff.kind).leastHours > 0;
                least = std::min(least, whole <= m_best.cost() || hasLeastTerm
                                            ? 0
                                            : start * (whole - m_best.cost()) / (whole - start));
            }
            unpaid = std::max(unpaid, least);
        }
        return std::min(m_best.cost(), bound + unpaid);
    }

    void passByGuide(const FractionalPacking& guide)
    {
        bool hasFailed = false;
        double seconds = 0;
        for (unsigned number = 0; number < (m_search.isBrief ? briefPasses : mostPasses) && m_steps < mostPassSteps;
             ++number) {
            const double left = m_search.deadline.secondsLeft();
            if (m_best.isEnoughFor(m_search) || m_best.isNearItsBound() || left <= seconds) return;
            PassStyle style{.first = static_cast<PassStyle::First>(number % 3),
                            .breadth = m_bins.jobs().size() > 10'000 ? 2U
                                       : number < 2                  ? 8U
                                                                     : 20U,
                            .scarcityWeight = number % 5 == 2 ? 0.3 : 1,
                            .usesAllTime = hasFailed && number % 4 != 3,
                            .stepsToRebuild = number == 0 || m_search.isBrief ? 0 : mostRebuildSteps,
                            .seed = number};
            if (number % 4 >= 2 && m_best.hasFleet() && guide.bound > 0)
                style.gainFactor = std::min(2.0, m_best.value() / guide.bound);
            hasFailed = !pass(&guide, style) || hasFailed;
            if (left < unlimited) seconds = left - m_search.deadline.secondsLeft();
        }
    }

    /// Whether every job found a place.
    bool pass(const FractionalPacking* guide, const PassStyle& style)
    {
        const PassResult result = queueByPass(m_bins, m_choices, guide, style, m_search.deadline);
        m_steps += result.steps;
        if (result.placing.empty()) return false;
        if (result.cost <= m_best.cost() * (1 + tieShare) || !m_bins.problem().credits.empty())
            m_best.consider(result.placing);
        return true;
    }

    const Bins& m_bins;
    const Search& m_search;
    BestSchedule& m_best;
    BinChoices m_choices;
    double m_steps = 0;
};

} // namespace

void searchPooled(const Bins& bins, const Search& search, BestSchedule& best) { QueueSearch(bins, search, best).run(); }

void passOnce(const Bins& bins, BestSchedule& best)
{
    const Search search;
    QueueSearch(bins, search, best).passPlainly();
}

} // namespace muster
