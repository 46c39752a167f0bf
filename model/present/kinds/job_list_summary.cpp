#include "engine/base/text.h"
#include "engine/view/fleet_sums.h"
#include "present/kinds/job_summary.h"
#include "present/words/offer_text.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"
#include "present/words/time_wording.h"

namespace muster {
namespace {

class JobListSummary : public JobSummary {
public:
    using JobSummary::JobSummary;

    std::string demand() const override
    {
        double jobs = 0;
        for (const Job& job : m_plan.snapshot().jobs) jobs += job.count;
        if (!m_traits.queues())
            return fmt::format("{} of up to {} h", counted(jobs, "job"), amountText(m_plan.hours()));
        const std::string deadline = amountText(m_traits.deadlineHours);
        if (!m_plan.hasFleet()) return fmt::format("{} within {} h", counted(jobs, "job"), deadline);
        return fmt::format("{} in {} h of the {} allowed", counted(jobs, "job"), amountText(m_plan.finishHours()),
                           deadline);
    }

    std::string coverage() const override
    {
        const bool isShared = !m_plan.picks.empty() && !m_plan.ranking->running.empty();
        return counted(FleetSums::of(m_plan).jobs, "job") + " " + onMachines() + (isShared ? " and what runs" : "");
    }

    Figure time() const override
    {
        if (m_traits.queues())
            return finishByDeadline("Jobs wait for each other, and each machine is leased until its last job ends");
        return {"Finishes in", hoursText(m_plan.finishHours()), "All jobs start at once",
                "Each machine is leased for its longest job"};
    }

    UnitPrice unitPrice() const override
    {
        return {"job", m_plan.picks.empty() ? unknown : m_plan.totals.cost / FleetSums::of(m_plan).jobs, "On average"};
    }

    std::vector<LineColumn> columns() const override
    {
        return {{"Hours", [](const Plan&, const Line& line) { return amountText(line.load.use.hours); }},
                {"Full", [](const Plan& plan, const Line& line) { return fullnessText(plan, line.row, line.load); }},
                {"Jobs on each", [](const Plan& plan, const Line& line) { return jobsText(plan, line.load); }}};
    }
};

} // namespace

JobSummaryPtr summaryFor(const JobList&, const Plan& plan) { return std::make_unique<JobListSummary>(plan); }

std::string jobsText(const Plan& plan, const Load& load, std::size_t mostNamed)
{
    std::vector<JobCount> named;
    std::map<std::size_t, std::size_t> places;
    double others = 0;
    for (const JobCount& each : load.jobs) {
        if (!places.contains(each.job) && named.size() < mostNamed) {
            places[each.job] = named.size();
            named.push_back({.job = each.job, .nodes = each.nodes});
        }
        (places.contains(each.job) ? named[places[each.job]].count : others) += each.count;
    }
    std::vector<std::string> parts;
    const auto nameOf = [&](const Job& job) { return mostNamed == SIZE_MAX ? job.name : briefJobName(job.name); };
    for (const JobCount& each : named)
        parts.push_back(nameOf(plan.snapshot().jobs[each.job]) +
                        (each.count > 1 ? " x" + groupedNumber(each.count) : "") +
                        (each.nodes > 1 ? " on " + counted(each.nodes, "node") : ""));
    return printable(joined(parts, ", ") + (others > 0 ? fmt::format(" and {} more", groupedNumber(others)) : ""));
}

std::string fullnessText(const Plan& plan, Row row, const Load& load)
{
    const auto [share, of] = load.fullnessOf(plan.market(), row);
    return isKnown(share) ? fmt::format("{:.0f}% of {}", 100 * share, nounOf(plan.table.field(of).key)) : "";
}

} // namespace muster
