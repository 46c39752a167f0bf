#include "engine/notices/notices.h"

#include "engine/query/matching.h"
#include "engine/query/query.h"

namespace muster {
namespace {

bool choosesCards(std::string_view query, const Market& market)
{
    return std::ranges::any_of(fieldsUsed(parseQuery(query), market), [](FieldId id) {
        return id == field::Gpu || id == field::VramGb || id == field::InstanceType;
    });
}

void addAnyGpu(const Plan& plan, Notices& notices)
{
    const auto asksForCards = [&](const Constraint& each) {
        return each.enabled && !each.excludes && choosesCards(each.query(), plan.market());
    };
    if (std::ranges::any_of(plan.policy().constraints, asksForCards)) return;
    double jobs = 0;
    for (const Line& line : plan.lines)
        for (const JobCount& each : line.load.jobs)
            if (const Job& job = plan.snapshot().jobs[each.job];
                job.gpus > 0 && job.vramGb == 0 && !plan.snapshot().owned.contains(line.row) &&
                (job.where.empty() || !choosesCards(job.where, plan.market())))
                jobs += line.count / each.nodes * each.count;
    if (jobs > 0) notices.emplace_back(notice::AnyGpu{jobs});
}

} // namespace

void addJobNotices(const Plan& plan, Notices& notices)
{
    constexpr std::size_t mostNamed = 10;
    if (!plan.policy().traits().placesJobs) return;
    const std::vector<std::size_t>& unplaced = plan.unplaced;
    for (const std::size_t job : std::span(unplaced).first(std::min(mostNamed, unplaced.size())))
        notices.emplace_back(notice::UnplacedJob{job});

    addAnyGpu(plan, notices);
    if (plan.hasFleet() && !plan.policy().same.empty() && plan.snapshot().jobs.size() > 1)
        notices.emplace_back(notice::AnyOrder{});
    constexpr double shortHours = 0.5;
    constexpr double fewestToMention = 10;
    double brief = 0;
    for (std::size_t place = 0; place < plan.picks.size(); ++place)
        if (plan.lines[place].load.use.hours < shortHours && !plan.snapshot().owned.contains(plan.picks[place].row))
            brief += plan.picks[place].count;
    if (brief >= fewestToMention && plan.policy().traits().duty.startHours == 0 && !plan.policy().traits().queues())
        notices.emplace_back(notice::ShortLeases{brief});

    for (const FieldId id : sizesNeededBy(plan.snapshot().jobs)) {
        Row lacking = 0;
        plan.ranking->eligible.forEach(
            [&](Row row) { lacking += plan.table.column(id).has(row) || plan.snapshot().owned.contains(row) ? 0 : 1; });
        if (lacking == 0) continue;
        notices.emplace_back(notice::OffersLackField{id, lacking});
        break;
    }

    const RowSet fast = withFabric(plan.market()) | plan.snapshot().owned;
    const auto isLoose = [&](const Line& line) { return line.load.jobs.front().nodes > 1 && !fast.contains(line.row); };
    if (const auto line = std::ranges::find_if(
            plan.lines, [&](const Line& each) { return !each.load.jobs.empty() && isLoose(each); });
        line != plan.lines.end())
        notices.emplace_back(notice::NoFabric{!plan.table.column(field::Interconnect).has(line->row)});

    const RowSet owned = plan.snapshot().owned & plan.ranking->eligible;
    for (const auto& [id, member] : {std::pair{field::Vcpus, &Job::vcpus},
                                     {field::RamGb, &Job::ramGb},
                                     {field::Gpus, &Job::gpus},
                                     {field::VramGb, &Job::vramGb}}) {
        if (std::ranges::none_of(
                plan.snapshot().jobs, [](double needed) { return needed > 0; }, member))
            continue;
        Row lacking = 0;
        owned.forEach([&, wanted = id](Row row) {
            const bool hasNoCard = wanted == field::VramGb && plan.table.number(field::Gpus, row) == 0;
            lacking += plan.table.column(wanted).has(row) || hasNoCard ? 0 : 1;
        });
        if (lacking > 0) notices.emplace_back(notice::OwnedLacksField{id, lacking});
    }
}

} // namespace muster
