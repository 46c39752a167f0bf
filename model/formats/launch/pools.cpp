#include "formats/launch/pools.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/launchers/reach.h"
#include "engine/market/provider_names.h"
#include "formats/launch/rented_picks.h"
#include "present/answer/phrases.h"

#include <QCryptographicHash>

namespace muster {
namespace {

/// Under a curve, the base is on in every hour.
bool isOnThroughout(const Plan& plan, const Line& line)
{
    return !line.load.use.runs || line.load.level < std::ranges::min(plan.ranking->levels->reached);
}

std::string poolTitle(const Plan& plan, const Pool& pool)
{
    const auto text = [&](FieldId id) { return std::string(plan.table.text(id, pool.row)); };
    std::string machine = hardwareText(plan.market(), pool.row);
    if (!text(field::InstanceType).empty() && machine != text(field::InstanceType))
        machine = fmt::format("{} ({})", text(field::InstanceType), machine);
    std::vector<std::string> place = {providerName(text(field::Provider))};
    if (namesItsPlace(plan, pool.row)) place.push_back(text(text(field::Zone).empty() ? field::Region : field::Zone));
    std::erase(place, "");
    double jobs = 0;
    for (const std::size_t each : pool.places)
        for (const JobCount& job : plan.lines[each].load.jobs) jobs += job.count * plan.lines[each].count / job.nodes;
    const bool differs = plan.policy().traits().billsEachLine() && pool.places.size() > 1;
    return printable(
        fmt::format("{}{} x {}, {}, {}, for {}{} h{}", pool.least < pool.count ? shortNumber(pool.least) + " to " : "",
                    shortNumber(pool.count), machine, text(field::Market), joined(place, " "), differs ? "up to " : "",
                    shortNumber(pool.hours), jobs > 0 ? ", with " + counted(jobs, "job") : ""));
}

} // namespace

Pool poolOf(const Plan& plan, std::vector<std::size_t> places, std::string name)
{
    Pool pool{.places = std::move(places), .name = std::move(name)};
    pool.row = plan.snapshot().listedAs(plan.picks[pool.places.front()].row);
    for (const std::size_t place : pool.places) {
        const Line& line = plan.lines[place];
        const Row row = plan.snapshot().listedAs(line.row);
        pool.count += line.count;
        pool.least += isOnThroughout(plan, line) ? line.count : 0;
        pool.hours = std::max(pool.hours, exactCeil(100 * line.bill.finishHours) / 100);
        pool.diskGb = std::max(pool.diskGb, exactCeil(line.bill.diskGb));
        if (plan.table.number(field::Price, row) > plan.table.number(field::Price, pool.row)) pool.row = row;
    }
    pool.nodes = std::min(pool.count, nodesTogether(plan, plan.lines[pool.places.front()]));
    pool.title = poolTitle(plan, pool);
    return pool;
}

std::vector<Pool> poolsOf(const Plan& plan, const FleetWork& work, Launcher launcher, std::vector<std::string>& notes)
{
    constexpr std::size_t mostScriptBytes = 60'000;
    std::vector<std::size_t> rented = RentedPicks(launcher, plan, work.image()).places(notes);
    std::ranges::sort(rented, {}, [&](std::size_t place) { return work.crewOf(place).first; });
    std::vector<std::vector<std::size_t>> alike;
    std::vector<std::string> lastKind;
    std::size_t bytes = 0;
    for (const std::size_t place : rented) {
        const std::vector<std::string> kind = kindOfMachine(plan, plan.lines[place]);
        const std::size_t more = work.crewOf(place).script.size();
        if (std::exchange(lastKind, kind) != kind || bytes + more > mostScriptBytes) {
            alike.emplace_back();
            bytes = 0;
        }
        alike.back().push_back(place);
        bytes += more;
    }
    const std::string name = planName(plan, work);
    std::vector<Pool> pools;
    pools.reserve(alike.size());
    for (auto& places : alike)
        pools.push_back(poolOf(plan, std::move(places), fmt::format("{}-{}", name, pools.size() + 1)));
    if (isCluster(plan) && pools.size() > 1)
        notes.push_back(
            fmt::format("The cluster has {} kinds of node, which {} launches apart and does not join. Plan for "
                        "this launcher to get one kind.",
                        pools.size(), titleOf(launcher)));
    if (isCluster(plan) && plan.runningUnits > 0)
        notes.emplace_back("The new nodes are launched apart from those that run, and are not joined to them.");
    return pools;
}

std::vector<const Crew*> crewsOf(const FleetWork& work, const std::vector<std::size_t>& places)
{
    std::vector<const Crew*> crews(places.size());
    std::ranges::transform(places, crews.begin(), [&](std::size_t place) { return &work.crewOf(place); });
    return crews;
}

std::vector<Group> groupsOf(const Plan& plan, const FleetWork& work, const Pool& pool, Grouping grouping)
{
    constexpr double mostGroups = 2000;
    if (grouping == Grouping::WholePool || isCluster(plan)) {
        Group whole{pool.name, work.crewOf(pool.places.front()).first, pool.count, pool.diskGb};
        for (const std::size_t place : pool.places)
            whole.hourly += plan.lines[place].count * hourlyCostOf(plan.lines[place]);
        return {whole};
    }
    if (grouping == Grouping::ByInstance && pool.count / pool.nodes > mostGroups)
        refuse("each of these machines is launched by itself, and {} of one kind are too many; the limit is {}",
               groupedNumber(pool.count), groupedNumber(mostGroups));
    std::vector<Group> groups;
    for (const std::size_t place : pool.places) {
        const Line& line = plan.lines[place];
        const double size = grouping == Grouping::ByLine && pool.nodes == 1 ? line.count : pool.nodes;
        for (long index = 0; index < std::lround(line.count / size); ++index) {
            const double first = work.crewOf(place).first + static_cast<double>(index) * size;
            groups.push_back({fmt::format("{}-n{:.0f}", pool.name, first), first, size, exactCeil(line.bill.diskGb),
                              size * hourlyCostOf(line), isOnThroughout(plan, line) ? 0 : line.load.level + 1});
        }
    }
    if (groups.size() == 1) groups.front().name = pool.name;
    return groups;
}

Grouping usualGrouping(const Plan& plan, const FleetWork& work)
{
    if (work.hasCommand()) return Grouping::ByInstance;
    return plan.policy().traits().billsEachLine() ? Grouping::ByLine : Grouping::WholePool;
}

double hourlyCostOf(const Line& line)
{
    return line.bill.billedHours > 0 ? line.bill.total() / line.bill.billedHours : line.bill.rate;
}

std::string nameFor(const std::string& identity)
{
    const QByteArray digest = QCryptographicHash::hash(QByteArray::fromStdString(identity), QCryptographicHash::Sha256);
    return "muster-" + digest.toHex().left(10).toStdString();
}

std::string workIdentity(const FleetWork& work)
{
    if (!work.hasCommand()) return {};
    std::string identity = work.image();
    for (const Crew& crew : work.crews()) identity += crew.script;
    return identity;
}

std::string planName(const Plan& plan, const FleetWork& work)
{
    const Market& market = plan.market();
    std::string identity = fmt::format("{} {} {}", plan.policy().wholeFootprint().diskGb(),
                                       plan.policy().footprint.bidMarkup, isCluster(plan));
    // One top-up can be just like the last, but for when its prices were read.
    if (plan.runningUnits > 0) identity += fmt::format(" {}", priceTime(plan));
    for (Row row = plan.snapshot().offerCount; row < market.size(); ++row)
        identity += fmt::format("\nrunning {}*{}", market.label(row), plan.snapshot().runningCount(row));
    for (std::size_t place = 0; place < plan.picks.size(); ++place) {
        const Pick& pick = plan.picks[place];
        identity +=
            fmt::format("\n{}*{} {} {} {}", market.label(pick.row), pick.count, market.number(field::Price, pick.row),
                        plan.lines[place].load.use.hours, plan.lines[place].load.use.diskGb);
        if (plan.policy().traits().placesJobs) identity += jobsText(plan, plan.lines[place].load);
    }
    return nameFor(identity + workIdentity(work));
}

double diskFor(const Plan& plan, Row row, double pricedGb, Launcher launcher, std::vector<std::string>& notes)
{
    const double diskGb = std::max(leastDiskGb(launcher, plan.table.text(field::Provider, row)), pricedGb);
    if (diskGb > pricedGb)
        noteOnce(notes,
                 fmt::format("An instance on {} gets {} GB of disk, but the plan priced {} GB; set cost.disk_gb.",
                             providerName(plan.table.text(field::Provider, row)), shortNumber(diskGb),
                             shortNumber(pricedGb)));
    return diskGb;
}

} // namespace muster
