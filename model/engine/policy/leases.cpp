#include "engine/policy/leases.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/numbers.h"
#include "engine/base/rounding.h"
#include "engine/base/text.h"
#include "engine/billing/cost.h"
#include "engine/policy/settings.h"

namespace muster {
namespace {

double defaultStep(double deadline)
{
    constexpr double mostLeases = 200;
    for (const double step : {5.0 / 60, 0.25, 1.0, 6.0})
        if (exactCeil(deadline / step) <= mostLeases) return step;
    return 24;
}

} // namespace

std::vector<double> leasesOf(const Policy& policy)
{
    const DemandTraits traits = policy.traits();
    const double step = traits.stepHours.value_or(defaultStep(traits.deadlineHours));
    const double longest = traits.latestFinishHours();
    const double count = exactCeil(longest / step);
    if (count > limits::leases)
        refuse("the batch would try more than the limit of {}; raise {}", counted(limits::leases, "lease"),
               settingName("work.step_hours"));
    std::vector<double> leases;
    for (int multiple = 1; multiple < count; ++multiple) leases.push_back(toSignificantDigits(multiple * step, 15));
    leases.push_back(longest);
    return leases;
}

double usualLease(const Policy& policy)
{
    if (!policy.traits().choosesLease) return policy.hours;
    std::vector<double> leases = leasesOf(policy);
    const Footprint footprint = policy.wholeFootprint();
    const double pulling =
        footprint.billSetupTime ? downloadHoursAt(footprint.assumeDownloadMbps.value_or(unlimited), footprint) : 0;
    const double latest = leases.back() - policy.traits().duty.startHours - pulling;
    while (leases.size() > 1 && leases.back() > latest + roundingSlack(latest)) leases.pop_back();
    return leases.back();
}

std::pair<double, double> hoursOf(const Workload& jobs, const Policy& policy)
{
    std::pair<double, double> range(unlimited, 0);
    for (const Job& job : jobs) {
        const double hours = job.hoursOr(policy.hours);
        if (job.count > 0) range = {std::min(range.first, hours), std::max(range.second, hours)};
    }
    if (range.first == unlimited) refuse("the list of jobs is empty; add jobs, or choose another kind of job");
    // Offers are ranked by their cost an hour, which needs some time even where no job takes any.
    if (range.second == 0) range.second = 1.0 / 3600;
    return range;
}

} // namespace muster
