#include "engine/policy/demand_rules.h"

#include "engine/base/error.h"
#include "engine/market/field.h"
#include "engine/policy/leases.h"
#include "engine/policy/settings.h"

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

[[noreturn]] void refuseBoth(std::string_view first, std::string_view second)
{
    refuse("{} does not go with {}; unset one of them", settingName(first), settingName(second));
}

/// Each key that says how much there is to do asks for its own kind of job.
void validateOneKind(const DemandKeys& keys)
{
    if (!keys.amount && !keys.perSecond) return;
    const char* const work = keys.amount ? "work.amount" : "work.per_second";
    if (keys.amount && keys.perSecond) refuseBoth(work, "work.per_second");
    if (keys.jobs) refuseBoth(work, "work.jobs");
    if (keys.need) refuseBoth(work, "fleet.need");
    if (keys.unit != DemandKeys().unit) refuseBoth(work, "fleet.unit");
}

void validateModel(const Policy& policy)
{
    const ModelUse& model = policy.speeds.model;
    if (!model.isSet()) return;
    model.validate();
    if (policy.speeds.hasTable()) refuseBoth("model.name", "work.table");
    if (policy.speeds.estimate != Estimate::None) refuseBoth("model.name", "work.estimate");
    if (!policy.traits().countsWork)
        refuse("a model needs something to do: set {} to serve it, or {} for a batch", settingName("work.per_second"),
               settingName("work.amount"));
    if (model.trains() && !policy.traits().choosesLease)
        refuse("training needs {}, the tokens to train on", settingName("work.amount"));
}

} // namespace

bool suitsDemand(Goal goal, const Policy& policy)
{
    if (goal == Goal::Most) return policy.traits().isPlainAmount() && !policy.traits().curve;
    return goal != Goal::Soonest || policy.traits().choosesLease;
}

bool suitsDemand(Method method, const Policy& policy)
{
    return method == Method::Optimal || !(policy.traits().billsEachLine() || policy.trains());
}

void validateDemand(const Policy& policy)
{
    validateOneKind(policy.demandKeys());
    const DemandTraits traits = policy.traits();
    validateModel(policy);
    if (traits.curve) traits.curve->validate(traits.size.value_or(1));
    if (Curve::isStatedIn(policy.idleKeys))
        refuse("only machines and services follow a curve, so [demand] does not go with {}",
               settingName(traits.sizeKey));
    if (traits.placesJobs && policy.worksAsOne())
        refuse("a list of jobs is no cluster, so {} cannot name site; name region or zone", settingName("fleet.same"));
    if (policy.goal == Goal::Most && !suitsDemand(policy.goal, policy))
        refuse("the goal \"most\" does not go with {}, which says how much there is to do",
               settingName(traits.sizeKey));
    if (!suitsDemand(policy.method, policy))
        refuse("the method cheapest-first cannot plan a list of jobs, a curve or a training run; use optimal");
    if (!suitsDemand(policy.goal, policy)) refuse("the goal \"soonest\" needs {}", settingName("work.amount"));
    if (traits.choosesLease && traits.deadlineHours == 0)
        refuse("{} needs {}", settingName(traits.sizeKey), settingName("work.deadline_hours"));
    if (traits.choosesLease) leasesOf(policy);
    if (policy.goal == Goal::Cheapest && !traits.curve && fieldKey(traits.unit) == "instances" &&
        traits.load != std::floor(traits.load))
        refuse("fleet.need must be a whole number of instances, not {}", traits.load);
}

void makeRoomFor(std::string_view key, Policy& policy)
{
    if (key.starts_with("risk.") && key != "risk.enabled") policy.risk.isPriced = true;
    // An example's speeds are for the example's work.
    if (key == "work.name") std::erase_if(policy.speeds.rates, std::mem_fn(&Rate::isExample));
    const DemandKeys stated = policy.demandKeys();
    const bool asksForBatch = key == "work.amount" && stated.amount;
    const bool asksForService = key == "work.per_second" && stated.perSecond;
    const bool asksForJobs = key == "work.jobs" && stated.jobs;
    policy.editDemand([&](DemandKeys& keys) {
        if (asksForBatch || asksForService) {
            keys.take(&DemandKeys::need);
            keys.take(&DemandKeys::unit);
            keys.jobs = false;
        }
        if (asksForBatch || asksForJobs) keys.perSecond.reset();
        if (asksForService || asksForJobs) keys.amount.reset();
        if (asksForBatch || asksForJobs) Curve::takeFrom(keys);
        if (asksForBatch && !keys.deadlineHours) keys.deadlineHours = std::max(24.0, policy.hours);
    });
    if (asksForJobs && policy.worksAsOne()) policy.setSame({});
    if (asksForJobs) policy.speeds.model = {};
    if (key.starts_with("work.") && !suitsDemand(policy.goal, policy)) policy.goal = Goal::Cheapest;
}

} // namespace muster
