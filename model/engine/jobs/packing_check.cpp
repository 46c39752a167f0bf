#include "engine/jobs/packing_check.h"

#include "engine/optimiser/tally.h"
#include "engine/ranking/safeguard_checks.h"

namespace muster {
namespace {

class Inspection {
public:
    explicit Inspection(const Ranking& ranking)
        : m_ranking(ranking), m_policy(ranking.policy), m_traits(m_policy.traits()), m_jobs(ranking.snapshot().jobs),
          m_costs(ranking.costModel())
    {
    }

    const CostModel& costs() const { return m_costs; }

    bool canHold(Row row, double instances, const Load& load)
    {
        if (load.jobs.empty()) return false;
        if (load.jobs.size() == 1 && load.jobs.front().count == 1 && m_jobs[load.jobs.front().job].staysOn(row))
            return true;
        bool holds = std::ranges::is_sorted(load.jobs, {}, &JobCount::startHours) &&
                     std::ranges::all_of(load.jobs, [&](const JobCount& each) {
                         return suits(row, instances, each) && each.nodes == load.jobs.front().nodes;
                     });
        if (holds)
            forEachMoment(load.jobs, m_traits.queues(),
                          [&](std::span<const JobCount> running) { holds = holds && fitTogether(row, running); });

        const bool isRunning = m_ranking.snapshot().isRunning(row);
        const double finish =
            isRunning ? load.use.hours : knownOr(m_costs.bill(row, load.use).finishHours, load.use.hours);
        return holds && fits(finish, knownOr(stated(field::HoursLeft, row), unlimited)) &&
               (!m_traits.queues() || fits(finish, m_traits.deadlineHours));
    }

private:
    static bool fits(double taken, double room) { return taken == 0 || taken <= room + leastRealAmount * (1 + taken); }
    double stated(FieldId id, Row row) const { return m_ranking.market().number(id, row); }

    bool suits(Row row, double instances, const JobCount& each)
    {
        const Job& job = m_jobs[each.job];
        const bool hasItsNodes =
            each.nodes == job.nodes || (each.nodes > job.nodes && job.wholeGpus() > stated(field::Gpus, row));
        return each.count >= 1 && each.count == std::floor(each.count) && hasItsNodes &&
               std::fmod(instances, each.nodes) == 0 &&
               (m_traits.queues() ? each.startHours >= 0 : each.startHours == 0) &&
               fits(job.cardGb(m_traits.sharing.sharesGpus), stated(field::VramGb, row)) && allows(job, row);
    }

    bool fitTogether(Row row, std::span<const JobCount> running) const
    {
        const Sharing& sharing = m_traits.sharing;
        const std::string powerClass = fieldKey(m_ranking.market().text(field::PowerClass, row));
        const double watts = stated(field::Watts, row);
        JobSize taken;
        double jobs = 0;
        double largestWatts = 0;
        bool canShare = sharing.packing == Packing::Shared;
        for (const JobCount& each : running) {
            const JobSize size = sizeOf(m_jobs[each.job], each.nodes, powerClass, sharing.sharesGpus);
            taken.add(size, each.count);
            jobs += each.count;
            largestWatts = std::max(largestWatts, size.watts);
            const bool isVague = size.vcpus + size.ramGb + size.gpus == 0 && !(size.watts > 0 && isKnown(watts));
            canShare = canShare && !isVague && each.nodes == 1;
        }
        // The last job to start may get less than its margin, so long as it does not starve.
        const double leastWatts =
            (taken.watts - largestWatts) * m_policy.power.margin + largestWatts * m_policy.power.threshold;
        return (jobs == 1 || canShare) && jobs <= sharing.maxJobs.value_or(unlimited) &&
               fits(taken.vcpus, stated(field::Vcpus, row) - sharing.reserveVcpus) &&
               fits(taken.ramGb, stated(field::RamGb, row) - sharing.reserveRamGb) &&
               fits(taken.gpus, stated(field::Gpus, row)) && fits(taken.diskGb, m_costs.diskLeftGb(row)) &&
               fits(leastWatts, knownOr(watts, unlimited));
    }

    bool allows(const Job& job, Row row)
    {
        if (!m_allowed.contains(job.where)) m_allowed[job.where] = rowsOpenToJob(m_ranking, job.where);
        return m_allowed[job.where].contains(row);
    }

    const Ranking& m_ranking;
    const Policy& m_policy;
    DemandTraits m_traits;
    const Workload& m_jobs;
    CostModel m_costs;
    std::map<std::string, RowSet> m_allowed;
};

template <typename Visitor>
void forEachLoad(const Picked& picked, Visitor visit)
{
    for (const RunningLoad& each : picked.schedule.running) visit(each.row, each.count, each.load);
    for (std::size_t place = 0; place < picked.schedule.loads.size(); ++place)
        visit(picked.solution.picks[place].row, picked.solution.picks[place].count, picked.schedule.loads[place]);
}

} // namespace

void applySchedule(Picked& picked)
{
    FleetProblem& problem = picked.problem;
    problem.drop({Lever::Kind::Budget});
    forEachLoad(picked, [&](Row row, double count, const Load& load) {
        problem.forEachTerm(row, [&](Limit limit, double) {
            if (problem.sumsAllocatedWatts(limit))
                problem.sets[limit.set].startingSums[limit.group] += count * load.allocatedWatts;
        });
    });
}

bool isValidPacking(const Picked& picked, double budget)
{
    const Ranking& ranking = *picked.ranking;
    const Snapshot& snapshot = ranking.snapshot();
    if (picked.schedule.loads.size() != picked.solution.picks.size()) return false;
    Inspection inspection(ranking);
    std::vector<double> placed(snapshot.jobs.size());
    std::map<Row, double> used;
    const std::vector<Credit>& credits = picked.problem.credits;
    std::vector<double> spent(credits.size());
    double cost = 0;
    bool allFit = true;
    forEachLoad(picked, [&](Row row, double count, const Load& load) {
        allFit = allFit && count >= 1 && count == std::floor(count) && inspection.canHold(row, count, load);
        for (const JobCount& each : load.jobs) placed[each.job] += count / each.nodes * each.count;
        used[row] += count;
        if (row >= snapshot.offerCount) return;
        const double billed = count * inspection.costs().bill(row, load.use).total();
        cost += billed;
        if (!credits.empty() && picked.problem.creditOf[row] >= 0) spent[picked.problem.creditOf[row]] += billed;
    });
    for (const Running& running : ranking.running)
        if (running.counts && used.contains(running.row) && used[running.row] <= running.count) used.erase(running.row);
    Fleet fleet;
    for (const auto& [row, count] : used) fleet.push_back({row, count});
    const double toPay = settle(cost, spent, credits).toPay;
    return allFit && std::ranges::equal(placed, snapshot.jobs, {}, {}, &Job::count) &&
           toPay <= budget + halfNanoDollar + roundingSlack(toPay) && isValid(picked.problem, fleet);
}

} // namespace muster
