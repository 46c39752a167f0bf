#include "engine/queues/chains.h"

#include "engine/jobs/packing.h"
#include "engine/queues/waiting_jobs.h"

namespace muster {
namespace {

class Chains {
public:
    /// A job that is longer than `mostHours` is a chain by itself.
    Chains(const Bins& pooled, double mostHours) : m_pooled(pooled), m_waiting(pooled)
    {
        // The packing slows with the number of run times, so chains of like lengths count as the longest of them.
        const double likeRatio = pooled.shapes().size() > 20 ? 2 : 1.2;
        for (int shape = 0; shape < std::ssize(pooled.shapes()); ++shape) {
            std::multimap<double, Chain, std::greater<>> byHours;
            while (m_waiting.longest(shape)) byHours.insert(nextChain(shape, mostHours));
            for (double longest = unlimited; auto& [hours, chain] : byHours) {
                if (hours * likeRatio < longest) addKind(shape, longest = hours);
                ++m_jobs.back().count;
                m_chains.back().push_back(std::move(chain));
            }
        }
    }

    const Workload& asJobs() const { return m_jobs; }

    Placing unchained(const Placing& packed) const
    {
        const Ranking& ranking = m_pooled.ranking();
        const CostModel costs = ranking.costModel();
        std::vector<std::size_t> used(m_chains.size());
        Placing placing;
        for (const auto& [row, instances, chains] : packed)
            for (double left = instances; left > 0; left -= chains.front().nodes) {
                const std::optional<Interruptions> risk = costs.interruptionsOf(row);
                std::vector<JobCount> jobs;
                for (const JobCount& kind : chains)
                    for (int number = 0; number < kind.count; ++number)
                        for (double start = 0; const std::size_t job : m_chains[kind.job][used[kind.job]++]) {
                            jobs.push_back({.job = job, .count = 1, .startHours = start, .nodes = kind.nodes});
                            start += expectedHours(risk, m_waiting.hoursOf(job));
                        }
                std::ranges::stable_sort(jobs, {}, &JobCount::startHours);
                placing.push_back({row, chains.front().nodes, std::move(jobs)});
            }
        return placing;
    }

private:
    using Chain = std::vector<std::size_t>;

    std::pair<double, Chain> nextChain(int shape, double mostHours)
    {
        std::pair<double, Chain> chain;
        for (auto job = m_waiting.longest(shape); job;
             job = mostHours > 0 ? m_waiting.longest(shape, mostHours - chain.first) : std::nullopt) {
            m_waiting.take(job->job, 1);
            chain.first += job->hours;
            chain.second.push_back(job->job);
        }
        return chain;
    }

    void addKind(int shape, double hours)
    {
        Job& kind = m_jobs.emplace_back(m_pooled.shapes()[shape].job);
        kind.count = 0;
        kind.hours = hours;
        kind.takesNoTime = hours == 0;
        m_chains.emplace_back();
    }

    const Bins& m_pooled;
    WaitingJobs m_waiting;
    /// A row for each shape and length, and for each row its chains.
    Workload m_jobs;
    std::vector<std::vector<Chain>> m_chains;
};

} // namespace

void queueByChains(const Bins& pooled, const Search& search, BestSchedule& best)
{
    const DemandTraits traits = best.ranking().policy.traits();
    double setupHours = 0;
    for (const Bin& bin : pooled.all())
        if (bin.stock == unlimited || setupHours == 0) setupHours = std::max(setupHours, bin.tariff.setupHours);
    const double longest = traits.queues() ? std::max(0.0, traits.deadlineHours - setupHours) : 0;
    // Shorter chains fit more offers, and are enough instances for a minimum.
    for (const double hours : {longest, longest / 3, 0.0}) {
        const Chains chains(pooled, hours);
        const Bins bins(best.ranking(), pooled.problem(), chains.asJobs(), Timing::Exact, search.deadline.stop());
        Search share = search;
        share.deadline = search.deadline.shareOf(hours > 0 ? 1.5 : 1);
        if (bins.unplaced().empty())
            packAtOnce(bins, share, [&](const Placing& placing) { return best.consider(chains.unchained(placing)); });
        if (best.hasFleet() || hours == 0 || search.deadline.hasPassed()) return;
    }
}

} // namespace muster
