#include "present/words/remedy_wording.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/policy/settings.h"
#include "present/words/bill_wording.h"
#include "present/words/policy_wording.h"

namespace muster {
namespace {

std::string spokenNames(const std::vector<Lever>& levers, const Policy& policy, std::string_view separator = "; ")
{
    std::vector<std::string> names(levers.size());
    std::ranges::transform(levers, names.begin(), [&](const Lever& lever) { return spokenName(lever, policy); });
    return joined(names, separator);
}

std::string assumptionText(FieldId id, const Plan& plan)
{
    const double value = Uncosted::usualValue(id);
    if (id == field::DiskPrice) return fmt::format("disk at {}/GB-month", plan.currency().rate(value));
    if (id == field::DownloadMbps) return fmt::format("a link of {} Mbit/s", groupedNumber(value));
    const std::string_view way = id == field::DownloadPrice ? "download" : "upload";
    return value == 0 ? fmt::format("free {}", way) : fmt::format("{} at {}/GB", way, plan.currency().rate(value));
}

} // namespace

std::string spokenName(const Lever& lever, const Policy& policy)
{
    switch (lever.kind) {
    case Lever::Kind::Constraint:
        return (policy.constraints[lever.index].excludes ? "the exclusion " : "") + lever.nameIn(policy);
    case Lever::Kind::Safeguard: return "the safeguard " + lever.nameIn(policy);
    case Lever::Kind::Rule: return "the rule " + inQuotes(lever.nameIn(policy));
    case Lever::Kind::Same: return "the demand for the same " + joined(policy.same, ", ");
    case Lever::Kind::MaxPerHost: return "the limit per host";
    case Lever::Kind::Budget: return "the budget";
    case Lever::Kind::PriceFactor: return "the price band";
    case Lever::Kind::Tail: return "the cheap tail";
    case Lever::Kind::Launcher: return fmt::format("the choice of {}", titleOf(policy.launch.with));
    case Lever::Kind::Need: return std::string(policy.traits().sizeName);
    case Lever::Kind::Deadline: return "the deadline";
    case Lever::Kind::Method: return "the method";
    case Lever::Kind::Assumptions: return "the assumed prices";
    case Lever::Kind::Quota: return "the quota " + inQuotes(lever.title);
    }
    return {};
}

std::string changeText(const Remedy& remedy, const Plan& plan)
{
    using enum Remedy::Step;
    const Policy& policy = plan.policy();
    const Lever& lever = remedy.levers.front();
    const double* number = std::get_if<double>(&remedy.to);
    const auto* text = std::get_if<std::string>(&remedy.to);
    const std::string to = text                                ? *text
                           : !number                           ? ""
                           : lever.kind == Lever::Kind::Budget ? plan.currency().amount(*number)
                                                               : shortNumber(*number);
    const auto bound = [&](std::string_view verb, std::string_view end) {
        const Rule& rule = policy.rules[lever.index];
        if (const Field* summed = builtInField(rule.sum); number && summed && summed->isMoney())
            return fmt::format("{} the {} of {} to {}", verb, end, inQuotes(rule.title()),
                               plan.currency().amount(*number));
        return fmt::format("{} the {} of {} to {}{}", verb, end, inQuotes(rule.title()), to,
                           text ? "" : " " + (rule.sum.empty() ? plan.table.field(plan.ranking->unit).key : rule.sum));
    };
    switch (remedy.step) {
    case SwitchOff:
        if (remedy.levers.size() == 1 && lever.kind == Lever::Kind::Safeguard)
            return fmt::format("Allow {} (require.allow = {})", safeguards()[lever.index].keptOut,
                               lever.nameIn(policy));
        return "Switch off " + spokenNames(remedy.levers, policy, ", and ");
    case Raise:
        if (lever.kind == Lever::Kind::Deadline) return fmt::format("Move the deadline to {} h", to);
        return fmt::format("Raise {} to {}", spokenName(lever, policy), to);
    case Lower:
        return fmt::format("Lower {} to {}",
                           lever.kind == Lever::Kind::Tail ? "the tail's drop share" : spokenName(lever, policy), to);
    case RaiseMaximum: return bound("Raise", "maximum");
    case LowerMinimum: return bound("Lower", "minimum");
    case FewerGroups: return fmt::format("Lower the groups of {} to {}", inQuotes(lever.nameIn(policy)), to);
    case Widen: return "Change to " + remedy.policy.constraints[lever.index].query();
    case LetDiffer:
        return fmt::format("Let the {} differ", *std::ranges::mismatch(policy.same, remedy.policy.same).in1);
    case Assume: return changeText(Uncosted::in(*plan.ranking), plan);
    case Optimise: return "Change the method to optimal";
    }
    return {};
}

std::string changeText(const Uncosted& uncosted, const Plan& plan)
{
    std::vector<std::string> parts(uncosted.fields.size());
    std::ranges::transform(uncosted.fields, parts.begin(), [&](FieldId id) { return assumptionText(id, plan); });
    return "Assume " + joined(parts, " and ");
}

std::string causeText(const Shortfall& shortfall, const Policy& policy)
{
    switch (shortfall.cause) {
    case Shortfall::Cause::Conflict: break;
    case Shortfall::Cause::TooFewOffers:
        if (policy.speeds.model.isSet())
            return "The offers that can run the model cannot do this much, whatever the constraints and rules.";
        return policy.traits().countsWork
                   ? "The offers that have a rate cannot do this much, whatever the constraints and rules."
                   : "Too few offers can be used, whatever the constraints and rules.";
    case Shortfall::Cause::UnknownCosts: return "Too many offers have an unknown cost.";
    case Shortfall::Cause::UnplacedJobs:
        return policy.traits().queues() ? "Some jobs fit no offer, or take longer than the deadline."
                                        : "Some jobs fit no offer.";
    case Shortfall::Cause::Walk: return "A valid fleet exists, but the cheapest-first walk misses it.";
    case Shortfall::Cause::TimeLimit:
        return fmt::format("The search ran out of time before it found a fleet or proved that there is none. Raise {}.",
                           settingName("fleet.time_limit"));
    }
    return (shortfall.conflict.size() == 1 ? "This stands in the way: " : "These conflict: ") +
           printable(spokenNames(shortfall.conflict, policy)) + ".";
}

std::string whyNotText(const WhyNot& answer, const Plan& plan)
{
    const Policy& policy = plan.policy();
    if (answer.isRunning) return "You already run it, and there is no more of it to rent.";
    if (!answer.lacks.empty())
        return fmt::format("It states no {}, and so cannot take the jobs that need some.", nounOf(answer.lacks));
    if (policy.traits().placesJobs) return "It keeps every constraint, but the cheapest packing found does without it.";
    if (policy.traits().curve)
        return "It keeps every constraint, but the cheapest fleet found for the curve does without it.";
    if (policy.trains() && answer.extraCost > 0)
        return fmt::format("The cheapest run on it costs {} more.", plan.currency().amount(answer.extraCost));
    if (policy.trains())
        return isKnown(answer.extraCost) ? "A run on it costs no more, but ties with the pick or breaks a rule."
                                         : "No run on it is done in time.";
    if (!isKnown(answer.extraCost)) {
        if (!answer.forbiddenBy.empty())
            return (answer.forbiddenBy.size() == 1 ? "It is forbidden by: " : "It would fit without any one of: ") +
                   spokenNames(answer.forbiddenBy, policy) + ".";
        return answer.isProven
                   ? "No valid fleet can hold it: what already runs, or several rules together, leave it no room."
                   : "No valid fleet with it was found in time.";
    }
    const std::string subject =
        (answer.inTheWay.empty() ? ""
                                 : "Beside the picks it would break: " + spokenNames(answer.inTheWay, policy) + ". ") +
        (answer.sharesCard ? "It shares a machine's cards with a pick. " : "") +
        (answer.isProven ? "The best fleet with it" : "The best fleet found with it") +
        (policy.traits().choosesLease ? ", for the same lease," : "");
    if (policy.goal == Goal::Most && answer.extraUnits < 0)
        return fmt::format("{} has {} fewer {}.", subject, shortNumber(-answer.extraUnits),
                           unitWords(policy.unitKey()));
    if (answer.extraCost == 0) return subject + " costs the same: it is a tie.";
    return fmt::format("{} costs {} {}.", subject, plan.currency().amount(std::fabs(answer.extraCost)),
                       answer.extraCost > 0 ? "more" : "less");
}

bool restsOnOthersSpeeds(const Plan& plan)
{
    const auto isBorrowed = [&](const Pick& pick) { return plan.ranking->hasBorrowedRate(pick.row); };
    if (plan.restsOnModel()) return true;
    return plan.policy().traits().countsWork && (std::ranges::any_of(plan.wholeFleet(), isBorrowed) ||
                                                 std::ranges::any_of(plan.policy().speeds.rates, &Rate::isExample));
}

std::string verdictText(const Plan& plan)
{
    const Policy& policy = plan.policy();
    if (plan.status == PlanStatus::Optimal && restsOnOthersSpeeds(plan))
        return policy.goal == Goal::Soonest ? "soonest at estimated speeds" : "cheapest at estimated speeds";
    if (plan.status == PlanStatus::Optimal)
        return std::array{"proven cheapest", "proven best", "proven soonest"}[static_cast<std::size_t>(policy.goal)];
    if (plan.saved) return "as saved";
    if (!plan.hasFleet()) {
        const std::string none = plan.isProven() ? "no valid fleet exists" : "no valid fleet found";
        if (!isKnown(plan.costOverBudget)) return none;
        return fmt::format("{} within the budget of {}; {} costs {}{}", none,
                           plan.currency().amount(policy.budget.value_or(0)),
                           plan.isCheapestOverBudget ? "the cheapest" : "one",
                           plan.currency().amount(plan.costOverBudget), afterTerms(plan));
    }
    if (plan.mostUnits > plan.units)
        return fmt::format("not proven: at most {} {} fit", shortNumber(plan.mostUnits), unitWords(policy.unitKey()));
    if (!(plan.lowerBound > 0)) return "valid, not proven";
    return fmt::format("not proven: within {} ({:.2f}%) of the cheapest",
                       plan.currency().amount(plan.totals.value - plan.lowerBound), 100 * plan.excessOverBound());
}

} // namespace muster
