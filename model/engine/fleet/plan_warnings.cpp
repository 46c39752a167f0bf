#include "engine/fleet/plan_warnings.h"

#include "engine/base/text.h"
#include "engine/query/matching.h"

namespace muster {
namespace {

bool namesMarket(const Plan& plan)
{
    const auto names = [&](const std::string& query) {
        return std::ranges::count(fieldsUsed(parseQuery(query), plan.market()), field::Market) > 0;
    };
    return std::ranges::any_of(plan.policy().constraints,
                               [&](const Constraint& each) { return each.enabled && names(each.query); }) ||
           std::ranges::any_of(plan.policy().rules, [&](const Rule& each) {
               return each.enabled && (fieldKey(each.by) == "market" || names(each.where));
           });
}

void warnOfDilutedShares(const Plan& plan, std::vector<std::string>& warnings)
{
    if (!plan.hasFleet() || plan.units <= plan.policy().needed() + roundingSlack(plan.units)) return;
    for (const RuleUse& use : plan.ruleUses) {
        const Rule& rule = plan.policy().rules[use.index];
        if (rule.atLeast && rule.atLeast->isPercent && 100 * use.amount / plan.units < rule.atLeast->value - 1e-9)
            warnings.push_back(
                fmt::format("The rule {} holds for the need of {}, but is only {:.1f}% of this fleet's {} {}.",
                            inQuotes(rule.title()), shortNumber(plan.policy().needed()), 100 * use.amount / plan.units,
                            shortNumber(plan.units), plan.policy().unit));
    }
}

} // namespace

std::vector<std::string> planWarnings(const Plan& plan, const FleetModel& model)
{
    std::vector<std::string> warnings;
    const auto addNew = [&](const std::string& warning) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    };
    const Snapshot& snapshot = plan.snapshot();
    for (const SourceInfo& source : snapshot.sources) {
        if (!source.error.empty()) addNew(source.name + ": " + source.error);
        for (const std::string& warning : source.warnings) addNew(source.name + ": " + warning);
    }
    std::ranges::for_each(plan.ranking->warnings, addNew);
    std::ranges::for_each(model.warnings(), addNew);
    if (plan.uncosted.offers > 0) addNew(plan.uncosted.warning());
    warnOfDilutedShares(plan, warnings);
    const Column& providers = plan.table.column(field::Provider);
    const auto namesProvider = [&](const Pick& each) {
        return providers.has(each.row) || snapshot.owned.contains(each.row);
    };
    if (!std::ranges::all_of(runningFleet(snapshot), namesProvider) &&
        std::ranges::any_of(plan.picks, [&](const Pick& each) { return providers.has(each.row); }))
        addNew("Some running instances name no provider, so the picks may share their hosts or machines. Give them a "
               "provider.");

    const auto anyPick = [&](auto holds) { return std::ranges::any_of(plan.picks, holds, &Pick::row); };
    if (anyPick([&](Row row) { return snapshot.spot.contains(row); }) && !namesMarket(plan))
        addNew(
            "The plan has spot picks, which can be interrupted. Add the constraint market = on-demand to avoid them.");
    if (anyPick([&](Row row) { return snapshot.catalog.contains(row) && !plan.table.column(field::Stock).has(row); }))
        addNew("The plan has catalog picks of unknown availability: a list price does not say how many can be had.");
    const Policy& policy = plan.policy();
    if (const double taken = policy.imageGb + policy.downloadGb; policy.diskGb < taken)
        addNew(fmt::format("The disk of {} GB is smaller than the {} GB of image and data.", shortNumber(policy.diskGb),
                           shortNumber(taken)));
    if (const double whole = plan.cost + plan.runningBill.total();
        plan.hasFleet() && nanoDollars(whole) > nanoDollars(policy.budget.value_or(unlimited)) &&
        plan.runningBill.total() > 0)
        addNew(fmt::format(
            "The budget covers only what is still to rent. With what already runs, the fleet exceeds it by {}.",
            dollars(whole - policy.budget.value_or(0))));
    if (plan.bill.isEstimate) addNew("The cost is an estimate: some picks use assumed disk or traffic figures.");
    return warnings;
}

} // namespace muster
