#include "engine/view/notice_remedies.h"

#include "engine/base/text.h"
#include "engine/explain/offer_edits.h"
#include "engine/market/price_doubts.h"
#include "engine/query/simple_clause.h"
#include "engine/ranking/safeguard_checks.h"

#include <algorithm>

namespace muster {
namespace {

using namespace notice;

/// Each edits the policy and gives the edit's title.
struct Editor {
    const Plan& plan;
    Policy& policy;

    std::string operator()(const auto&) const { return {}; }
    /// A safeguard that a query lifts does not come back this way, and the query is the user's to change.
    std::string restore(std::size_t safeguard) const
    {
        if (!liftedByQueries(policy, plan.market())[safeguard]) setAllowed(policy, safeguard, false);
        return std::string(safeguards()[safeguard].sentence);
    }

    std::string operator()(const Spot&) const { return restore(safeguard::Spot); }
    std::string operator()(const MixedArchitecture&) const { return restore(safeguard::Arm); }
    std::string operator()(const ArmHosts&) const { return restore(safeguard::Arm); }
    std::string operator()(const NoFabric&) const { return restore(safeguard::NoFabric); }
    std::string operator()(const Burstable&) const { return restore(safeguard::Burstable); }
    std::string operator()(const UnverifiedHosts&) const { return restore(safeguard::Unverified); }
    std::string operator()(const Caveat& it) const
    {
        return doubtfulPrices(plan.market()).contains(it.pick) ? restore(safeguard::DoubtfulPrices) : "";
    }
    /// A catalog that misprices one type in a region mostly misprices its siblings there too.
    std::string operator()(const PriceOutlier& it) const
    {
        if (doubtfulPrices(plan.market()).contains(it.pick)) return restore(safeguard::DoubtfulPrices);
        const bool hasRegion = plan.table.column(field::Region).has(it.pick);
        ban(policy, plan.market(), it.pick, hasRegion ? field::Region : field::Id);
        return hasRegion ? "Avoid this region" : "Ban this offer";
    }

    std::string operator()(const SlowDownload&) const
    {
        policy.footprint.billSetupTime = true;
        return "Count it";
    }

    std::string operator()(const NoDisk&) const
    {
        policy.footprint.statedDiskGb = plan.totals.bill.diskGb + 50;
        return fmt::format("Make it {} GB", shortNumber(policy.footprint.diskGb()));
    }

    std::string operator()(const Uncosted& it) const
    {
        it.assumeIn(policy);
        return "Assume these";
    }

    std::string operator()(const SmallDisk&) const
    {
        policy.footprint.statedDiskGb.reset();
        return fmt::format("Make it {} GB", shortNumber(policy.footprint.diskGb()));
    }

    std::string operator()(const RunningBreaksConstraint&) const
    {
        policy.countRunning = CountRunning::Matching;
        return "Do not count them";
    }

    std::string operator()(const DilutedShare& it) const
    {
        Rule& rule = policy.rules[it.use.index];
        if (rule.groups == 0 && policy.method == Method::Optimal) rule.of = ShareOf::Fleet;
        return "Keep the share";
    }

    std::string operator()(const ManyInstances& it) const
    {
        if (plan.table.column(field::InstanceType).has(it.pick.row))
            policy.rules.push_back({.sum = "instances", .by = "instance_type", .atMost = Amount{100}});
        return "At most 100 of a type";
    }

    std::string operator()(const EstimatedRate&) const
    {
        policy.speeds.estimate = Estimate::None;
        return "Measured speeds only";
    }

    std::string operator()(const Unrated&) const
    {
        if (policy.speeds.estimate == Estimate::None && (!policy.speeds.rates.empty() || policy.speeds.hasTable()))
            policy.speeds.estimate = Estimate::Batched;
        return "Estimate their speeds";
    }

    std::string operator()(const UnstatedField& it) const
    {
        for (Constraint& constraint : policy.constraints) {
            std::optional<SimpleClause> clause = simpleClause(constraint.query(), plan.market());
            if (!clause || !constraint.enabled || constraint.excludes || clause->keepsUnknown ||
                std::ranges::count(it.fields, clause->field) == 0)
                continue;
            clause->keepsUnknown = true;
            constraint.setQuery(queryText(*clause, plan.market()));
        }
        return "Keep unknown";
    }
};

} // namespace

std::optional<NoticeRemedy> remedyFor(const Notice& notice, const Plan& plan)
{
    NoticeRemedy remedy{.policy = plan.policy()};
    remedy.title = std::visit(Editor{plan, remedy.policy}, notice);
    return remedy.policy == plan.policy() ? std::nullopt : std::optional(remedy);
}

} // namespace muster
