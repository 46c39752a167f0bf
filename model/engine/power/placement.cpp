#include "engine/power/placement.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/ranking/speed.h"

namespace muster {
namespace {

constexpr std::size_t machinesNamedInWarnings = 5;

/// The running-average cap over the last launches.
class ClusterCap {
public:
    ClusterCap(const std::vector<PoweredMachine>& machines, int window) : m_window(window)
    {
        for (const PoweredMachine& machine : machines)
            if (machine.watts > 0) m_watts.push_back(machine.watts);
        std::ranges::sort(m_watts);
    }

    double afterLaunch(double watts)
    {
        m_totals.push_back(m_totals.back() + watts);
        const std::size_t launches = std::min(m_window, m_totals.size() - 1);
        const auto mean = static_cast<double>((m_totals.back() - m_totals[m_totals.size() - 1 - launches]) / launches);
        const std::span able(std::ranges::lower_bound(m_watts, mean - roundingSlack(mean)), m_watts.end());
        if (able.empty()) return 100;
        return (100 * mean / able[(able.size() - 1) / 2] + 100 * mean / able[able.size() / 2]) / 2;
    }

private:
    std::size_t m_window;
    std::vector<double> m_watts;
    std::vector<long double> m_totals{0};
};

class Placer {
public:
    explicit Placer(PowerPlan& power)
        : m_power(power), m_policy(power.plan->policy()), m_cap(power.machines, m_policy.power.window)
    {
        const OfferTable& table = power.plan->table;
        const CostModel costs = power.plan->ranking->costModel();
        std::map<std::string, std::size_t> classes;
        for (const PoweredMachine& machine : power.machines) {
            const auto number = [&](FieldId id) { return table.number(id, machine.row); };
            const auto powerClass =
                classes.emplace(fieldKey(table.text(field::PowerClass, machine.row)), classes.size()).first;
            m_free.push_back({{number(field::Vcpus), number(field::RamGb), number(field::Gpus),
                               costs.diskLeftGb(machine.row), machine.watts},
                              powerClass->second,
                              number(field::SizeClass)});
        }
        m_powerClasses.resize(classes.size());
        for (const auto& [name, index] : classes) m_powerClasses[index] = name;
    }

    void launch(std::size_t index)
    {
        const Job& job = m_power.workload[index];
        if (job.nodes > 1 && job.count > 0) {
            m_power.unplaced.push_back(
                {index, job.count, fmt::format("it takes {} at once", counted(job.nodes, "node"))});
            return;
        }
        std::vector<double> draws;
        for (const std::string& name : m_powerClasses) draws.push_back(job.wattsOn(name));

        // Room only shrinks, so a machine that refused one of these instances refuses the rest.
        double waiting = job.count;
        for (const std::size_t machine : preferenceFor(job.sizeClass)) {
            const double draw = draws[m_free[machine].powerClass];
            for (; waiting > 0 && lacking(machine, job, draw) == resourceCount; --waiting) place(index, machine, draw);
            if (waiting == 0) return;
        }
        if (waiting > 0) m_power.unplaced.push_back({index, waiting, reason(job, draws)});
    }

    /// Small jobs start first, so that the largest is the one that makes do with what is left.
    void follow(std::size_t machine, std::vector<JobCount> jobs)
    {
        const auto drawOf = [&](const JobCount& each) {
            return m_power.workload[each.job].wattsOn(m_powerClasses[m_free[machine].powerClass]);
        };
        std::ranges::stable_sort(jobs, {},
                                 [&](const JobCount& each) { return std::pair(each.startHours, drawOf(each)); });
        // A machine whose jobs wait for each other is capped for its busiest moment.
        PoweredMachine& powered = m_power.machines[machine];
        std::pair busiest(0.0, 0.0);
        std::multimap<double, std::pair<double, double>> wattsByEnd;
        for (const JobCount& each : jobs) {
            while (each.startHours > 0 && !wattsByEnd.empty() &&
                   wattsByEnd.begin()->first <= each.startHours + roundingSlack(each.startHours)) {
                const auto [allocated, draw] = wattsByEnd.extract(wattsByEnd.begin()).mapped();
                m_free[machine].resources.back() += allocated;
                powered.allocated -= allocated;
                powered.demand -= draw;
            }
            for (int number = 0; number < each.count; ++number) {
                place(each.job, machine, drawOf(each));
                wattsByEnd.emplace(each.endHours, std::pair(m_power.placements.back().watts, drawOf(each)));
            }
            busiest = {std::max(busiest.first, powered.allocated), std::max(busiest.second, powered.demand)};
        }
        std::tie(powered.allocated, powered.demand) = busiest;
    }

private:
    static constexpr std::size_t resourceCount = 5;
    static constexpr std::array<std::string_view, resourceCount> resourceNames = {"vCPUs", "RAM", "GPUs", "disk",
                                                                                  "watts"};
    using Resources = std::array<double, resourceCount>;

    struct Free {
        Resources resources;
        std::size_t powerClass;
        double sizeClass;
    };

    /// The first resource of which the machine is not known to have enough.
    std::size_t lacking(std::size_t machine, const Job& job, double draw) const
    {
        const Resources wanted = {job.vcpus, job.ramGb, job.gpus, job.diskGb, draw * m_policy.power.threshold};
        std::size_t resource = 0;
        while (resource < resourceCount &&
               (wanted[resource] == 0 || m_free[machine].resources[resource] >= wanted[resource] - leastRealAmount))
            ++resource;
        return resource;
    }

    void place(std::size_t index, std::size_t place, double draw)
    {
        const Job& job = m_power.workload[index];
        Resources& free = m_free[place].resources;
        const Resources taken = {job.vcpus, job.ramGb, job.gpus, job.diskGb,
                                 std::fmin(draw * m_policy.power.margin, free.back())};
        for (std::size_t resource = 0; resource < resourceCount; ++resource) free[resource] -= taken[resource];
        PoweredMachine& machine = m_power.machines[place];
        machine.allocated = std::fmin(machine.allocated + taken.back(), machine.watts);
        machine.demand += draw;
        ++machine.jobs;
        m_power.placements.push_back({index, place, taken.back(), m_cap.afterLaunch(draw * m_policy.power.margin)});
    }

    const std::vector<std::size_t>& preferenceFor(std::optional<int> sizeClass)
    {
        std::vector<std::size_t>& order = m_preferences[sizeClass];
        if (!order.empty()) return order;
        order.resize(m_free.size());
        std::iota(order.begin(), order.end(), 0);
        if (sizeClass)
            std::ranges::stable_sort(order, {}, [&, wanted = *sizeClass](std::size_t machine) {
                const double own = m_free[machine].sizeClass;
                return own == wanted ? 0 : own > wanted ? 1 : own < wanted ? 2 : 3;
            });
        return order;
    }

    std::string reason(const Job& job, const std::vector<double>& draws) const
    {
        if (m_free.empty()) return "the fleet has no machines";
        std::array<std::array<int, 2>, resourceCount> machines{};
        for (std::size_t machine = 0; machine < m_free.size(); ++machine) {
            const std::size_t resource = lacking(machine, job, draws[m_free[machine].powerClass]);
            ++machines[resource][isKnown(m_free[machine].resources[resource]) ? 0 : 1];
        }
        std::vector<std::string> parts;
        for (std::size_t resource = 0; resource < resourceCount; ++resource) {
            const auto [tooLittle, unstated] = machines[resource];
            if (tooLittle > 0 && resource + 1 == resourceCount)
                parts.push_back("it would starve on " + counted(tooLittle, "machine"));
            else if (tooLittle > 0)
                parts.push_back(
                    fmt::format("not enough free {} on {}", resourceNames[resource], counted(tooLittle, "machine")));
            if (unstated > 0)
                parts.push_back(fmt::format("unknown {} on {}", resourceNames[resource], counted(unstated, "machine")));
        }
        return joined(parts, "; ");
    }

    PowerPlan& m_power;
    const Policy& m_policy;
    ClusterCap m_cap;
    std::vector<Free> m_free;
    std::vector<std::string> m_powerClasses;
    std::map<std::optional<int>, std::vector<std::size_t>> m_preferences;
};

std::vector<PoweredMachine> machinesOf(const Plan& plan)
{
    const Fleet fleet = plan.wholeFleet();
    if (totalOf(fleet, plan.table.column(field::Instances)) > limits::jobs)
        refuse("the fleet has more than the limit of {} for placing jobs", counted(limits::jobs, "machine"));
    std::vector<PoweredMachine> machines;
    std::map<Row, std::pair<double, int>> countAndNumber;
    for (const Pick& pick : fleet) countAndNumber[pick.row].first += pick.count;
    for (const Pick& pick : fleet) {
        const std::string id(plan.table.text(field::Id, pick.row));
        auto& [count, number] = countAndNumber[pick.row];
        for (int each = 0; each < pick.count; ++each)
            machines.push_back({pick.row, count > 1 ? fmt::format("{} #{}", id, ++number) : id,
                                plan.table.number(field::Watts, pick.row)});
    }
    return machines;
}

void followSchedule(PowerPlan& power, Placer& placer)
{
    const Plan& plan = *power.plan;
    std::map<Row, std::vector<std::size_t>> idle;
    for (std::size_t machine = power.machines.size(); machine-- > 0;)
        idle[power.machines[machine].row].push_back(machine);
    const auto fill = [&](Row row, double count, const Load& load) {
        for (int each = 0; each < count; ++each, idle[row].pop_back()) placer.follow(idle[row].back(), load.jobs);
    };
    for (const Line& each : plan.busyRunning) fill(each.row, each.count, each.load);
    for (std::size_t place = 0; place < plan.picks.size(); ++place)
        fill(plan.picks[place].row, plan.picks[place].count, plan.lines[place].load);
    for (const std::size_t job : plan.unplaced)
        power.unplaced.push_back({job, power.workload[job].count, "it fits no offer"});
}

void warnOfStarvation(PowerPlan& power)
{
    if (power.placements.empty()) return;
    const double cap = power.placements.back().clusterCap;
    std::size_t starved = 0;
    for (PoweredMachine& machine : power.machines) {
        const double needed = power.plan->policy().power.threshold * machine.demand;
        machine.starvesUnderClusterCap = cap / 100 * machine.watts < needed - leastRealAmount;
        if (machine.starvesUnderClusterCap && ++starved <= machinesNamedInWarnings)
            power.warnings.push_back(fmt::format("The cluster cap of {:.1f}% would starve {}: it leaves {:.0f} W where "
                                                 "its jobs need {:.0f} W. Its own cap is {:.1f}%.",
                                                 cap, inQuotes(machine.name), cap / 100 * machine.watts, needed,
                                                 machine.ownCap()));
    }
    if (starved > machinesNamedInWarnings)
        power.warnings.push_back(
            fmt::format("It would also starve {}.",
                        counted(static_cast<double>(starved - machinesNamedInWarnings), "more machine")));
}

} // namespace

PowerPlan placeJobs(const PlanPtr& plan, const Workload& workload, const std::stop_token& stop)
{
    const bool isScheduled = plan->policy().traits().placesJobs;
    PowerPlan power{plan, isScheduled ? plan->snapshot().jobs : workload, machinesOf(*plan)};
    if (!plan->hasFleet())
        power.warnings.emplace_back("The plan has no valid fleet, so the jobs have too few machines or none.");
    std::vector<std::size_t> order(isScheduled ? 0 : workload.size());
    std::iota(order.begin(), order.end(), 0);
    if (plan->policy().power.order == JobOrder::Ranked)
        std::ranges::stable_sort(order, {}, [&](std::size_t job) { return workload[job].watts; });
    Placer placer(power);
    if (isScheduled) followSchedule(power, placer);
    for (const std::size_t job : order) {
        throwIfStopped(stop);
        placer.launch(job);
    }
    warnOfStarvation(power);
    const auto statesNoWatts = [&](const Placement& each) {
        return power.workload[each.job].watts == 0 && power.workload[each.job].classWatts.empty();
    };
    if (const auto silent = std::ranges::count_if(power.placements, statesNoWatts))
        power.warnings.push_back(
            fmt::format("The caps leave out {} with no stated watts, so they are too low to apply.",
                        counted(static_cast<double>(silent), "job")));
    return power;
}

std::vector<std::string> powerClassesByQuantile(const std::vector<double>& watts, int classes)
{
    std::vector<double> known;
    std::ranges::copy_if(watts, std::back_inserter(known), isKnown);
    const std::vector<double> boundaries = classBoundaries(std::move(known), std::min(classes, 26));
    std::vector<std::string> names;
    names.reserve(watts.size());
    for (const double each : watts)
        names.push_back(isKnown(each) ? std::string(1, static_cast<char>('A' + sizeClassOf(each, boundaries))) : "");
    return names;
}

} // namespace muster
