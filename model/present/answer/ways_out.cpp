#include "present/answer/ways_out.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/policy/job_fields.h"
#include "engine/view/unit_cost.h"
#include "present/answer/answer_text.h"
#include "present/answer/phrases.h"
#include "present/kinds/job_summary.h"
#include "present/notices/notice_wording.h"
#include "present/words/bill_wording.h"
#include "present/words/offer_text.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"

#include <algorithm>

namespace muster {
namespace {

constexpr double secondsForAnOutline = 2;

std::string quotedName(const Lever& lever, const Policy& policy, const DisplayCurrency& currency)
{
    return "\u201c" + printable(sentenceOf(lever, policy, currency)) + "\u201d";
}

std::string namesOfAll(const std::vector<Lever>& levers, const Plan& plan)
{
    std::vector<std::string> names;
    for (const Lever& lever : levers) names.push_back(quotedName(lever, plan.policy(), plan.currency()));
    return listed(names, "and");
}

std::string changeOf(const Remedy& remedy, const Plan& plan)
{
    const Lever& lever = remedy.levers.front();
    if (remedy.levers.size() == 1 && lever.kind == Lever::Kind::Safeguard)
        return fmt::format("Allow {}", safeguards()[lever.index].keptOut);
    if (remedy.step == Remedy::Step::SwitchOff) return fmt::format("Switch off {}", namesOfAll(remedy.levers, plan));
    if (remedy.step == Remedy::Step::Widen)
        return fmt::format("Change to {}", quotedName(lever, remedy.policy, plan.currency()));
    // The new budget is the total rounded up, and beside it would only seem a cent off.
    if (lever.kind == Lever::Kind::Budget && remedy.policy.budget && *remedy.policy.budget - remedy.toPay <= 0.01)
        return "Pay for the job as it is";
    if (lever.kind == Lever::Kind::Need && plan.policy().traits().choosesLease)
        return fmt::format("Lower the work to {}", amountText(remedy.policy.traits().load));
    if (lever.kind == Lever::Kind::Need && !plan.policy().traits().countsWork)
        return fmt::format("Lower the need to {}", summaryOf(plan)->units(remedy.policy.traits().load));
    return printable(withLabels(changeText(remedy, plan)));
}

std::string verbOf(const Remedy& remedy)
{
    switch (remedy.levers.front().kind) {
    case Lever::Kind::Safeguard: return "Allow";
    case Lever::Kind::Need: return "Ask for less";
    case Lever::Kind::Deadline: return "Move the deadline";
    case Lever::Kind::Assumptions: return "Assume these";
    default: break;
    }
    if (remedy.step == Remedy::Step::SwitchOff) return "Switch off";
    return remedy.levers.front().kind == Lever::Kind::Budget ? "Raise the budget" : "Make this change";
}

} // namespace

std::string causeSentence(const Plan& plan, const Shortfall& shortfall)
{
    const Policy& policy = plan.policy();
    if (isKnown(plan.costOverBudget) && policy.budget)
        return fmt::format("{} costs {}{}, which is {} over your budget of {}.",
                           plan.isCheapestOverBudget ? "The cheapest fleet" : "The cheapest fleet found",
                           plan.currency().amount(plan.costOverBudget), afterTerms(plan),
                           plan.currency().amount(plan.costOverBudget - *policy.budget),
                           plan.currency().amount(*policy.budget));
    if (shortfall.cause == Shortfall::Cause::UnplacedJobs)
        return printable(worded(notice::UnplacedJob{plan.unplaced.front()}, plan).text) +
               (plan.unplaced.size() > 1
                    ? fmt::format(" Nor can {} be placed.",
                                  counted(static_cast<double>(plan.unplaced.size() - 1), "other row"))
                    : "");
    const std::string amount =
        shortfall.smallerNeed && !policy.traits().countsWork
            ? fmt::format("Only {} of the {} can be had. ", amountText(shortfall.smallerNeed->policy.traits().load),
                          summaryOf(plan)->units(policy.traits().load))
            : "";
    if (shortfall.cause != Shortfall::Cause::Conflict) return amount + withLabels(causeText(shortfall, policy));
    return amount + namesOfAll(shortfall.conflict, plan) +
           (shortfall.conflict.size() == 1 ? " stands in the way." : " cannot hold together.");
}

std::vector<WayOut> waysOut(const Plan& plan, const Shortfall& shortfall)
{
    std::vector<WayOut> ways;
    const std::optional<double> budget = plan.policy().budget;
    for (const Remedy& remedy : shortfall.remedies()) {
        ways.push_back({remedy, changeOf(remedy, plan), verbOf(remedy),
                        costText(remedy.toPay, plan.currency(), remedy.isEstimate, !remedy.isUnproven)});
        if (nanoDollars(remedy.toPay) != nanoDollars(remedy.cost))
            ways.back().beside = trimmed(afterTerms(plan));
        else if (budget)
            ways.back().beside = plan.currency().amount(std::fabs(remedy.toPay - *budget)) +
                                 (remedy.toPay > *budget ? " over" : " under");
    }
    return ways;
}

std::vector<WayOut> withOutlines(std::vector<WayOut> ways, const Plan& plan, std::size_t most,
                                 const std::stop_token& stop)
{
    const std::vector<WordedNotice> known = wordedNotices(plan);
    for (WayOut& way : std::span(ways).first(std::min(most, ways.size()))) {
        const Replanned found = replanned(plan, way.remedy.policy, {Deadline(secondsForAnOutline, stop)});
        // A search that was cut short may have found another fleet than the one whose cost is shown.
        if (!found.hasFleet() || nanoDollars(found.plan->totals.cost) != nanoDollars(way.remedy.cost)) continue;
        way.outline = fleetOutline(*found.plan);
        if (plan.policy().worksAsOne() && !way.remedy.policy.worksAsOne())
            way.caution = "Machines at different sites have no fast network between them.";
        if (formField<GpuChoice>(plan.policy()) && !wantsGpus(*found.plan)) way.caution = "These machines have no GPU.";
        if (const Lever& lever = way.remedy.levers.front(); lever.kind == Lever::Kind::Safeguard)
            way.caution = fmt::format("The catch with such a machine: {}.", safeguards()[lever.index].fault);
        for (const WordedNotice& each : wordedNotices(*found.plan)) {
            const bool comesWithAnyFleet = std::holds_alternative<notice::UnknownAvailability>(each.notice) ||
                                           std::holds_alternative<notice::StalePrices>(each.notice);
            if (way.caution.empty() && each.isWarning() && !comesWithAnyFleet &&
                std::ranges::count(known, each.code, &WordedNotice::code) == 0)
                way.caution = printable(
                    withLabels(each.text.substr(0, std::min(each.text.find(". "), each.text.size() - 1) + 1)));
        }
    }
    return ways;
}

} // namespace muster
