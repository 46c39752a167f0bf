#include "present/answer/scenario_wording.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/policy/settings.h"
#include "present/answer/phrases.h"
#include "present/notices/notice_wording.h"
#include "present/words/form_wording.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"

#include <map>

namespace muster {
namespace {

std::string valueText(const Setting& setting, const Policy& policy, const DisplayCurrency& currency)
{
    const SettingValue value = setting.get(policy);
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "Yes" : "No";
    if (const double* number = std::get_if<double>(&value)) {
        if (setting.unit == "$") return currency.amount(*number);
        if (setting.unit.starts_with('$')) return currency.rate(*number) + setting.unit.substr(1);
        if (setting.isShare) return shortNumber(100 * *number) + "%";
        return shortNumber(*number) + (setting.unit.empty() ? "" : " " + setting.unit);
    }
    const auto* text = std::get_if<std::string>(&value);
    if (!text || text->empty()) return "Not set";
    if (setting.key == "fleet.same") return sentenceOf(Lever{Lever::Kind::Same}, policy, currency);
    if (setting.key == "fleet.unit") return nounOf(*text);
    return printable(choiceWords(setting, *text));
}

std::string speedSentence(const Rate& rate, const DisplayCurrency& currency)
{
    return fmt::format("{}: {} {}", subjectOf(rate, currency), amountText(rate.amount.value_or(0)),
                       rate.isPerSecond ? "a second" : "an hour");
}

struct Listed {
    std::string key;
    std::string label;
    std::string stated;
    std::string text;
};

std::vector<Listed> listedIn(const Policy& policy, const DisplayCurrency& currency)
{
    std::vector<std::string> sentences;
    for (const Constraint& constraint : policy.constraints)
        if (constraint.enabled) sentences.push_back(sentenceOf(constraint, currency));
    std::vector<std::string> ruleSentences;
    for (Rule rule : policy.rules) {
        // Two rules of one name may differ in their bounds.
        const std::string name = std::exchange(rule.name, {});
        if (rule.enabled) ruleSentences.push_back(sentenceOf(rule, currency) + (name.empty() ? "" : " (" + name + ")"));
    }
    std::vector<Listed> listed;
    auto rate = policy.speeds.rates.begin();
    auto constraint = sentences.begin();
    auto rule = ruleSentences.begin();
    for (const auto& [key, text] : listedParts(policy)) {
        if (key.starts_with("require."))
            listed.push_back({key, "Constraint", text, *constraint++});
        else if (key == "rule")
            listed.push_back({key, "Rule", text, *rule++});
        else if (key == "work.rate")
            listed.push_back({key, "Speed", text, speedSentence(*rate++, currency)});
        else
            listed.push_back({key, "Never dropped", text, sentenceOf(Constraint(text), currency)});
    }
    return listed;
}

} // namespace

std::vector<SettingRow> settingRows(const std::vector<Outcome>& outcomes, const DisplayCurrency& currency)
{
    std::vector<SettingRow> rows;
    for (const Setting& setting : settings()) {
        if (std::ranges::none_of(outcomes, setting.isStated, &Outcome::policy)) continue;
        SettingRow row{setting.key, setting.label};
        for (const Outcome& outcome : outcomes) {
            row.values.push_back(valueText(setting, outcome.policy, currency));
            row.stated.push_back(settingText(setting.get(outcome.policy)));
        }
        rows.push_back(std::move(row));
    }
    const std::vector<std::string> blanks(outcomes.size());
    std::map<std::string, std::size_t> places;
    for (std::size_t column = 0; column < outcomes.size(); ++column) {
        for (const Listed& each : listedIn(outcomes[column].policy, currency)) {
            const auto [place, isNew] = places.try_emplace(each.key + each.stated, rows.size());
            if (isNew) rows.push_back({each.key, each.label, blanks, blanks});
            rows[place->second].values[column] = printable(each.text);
            rows[place->second].stated[column] = each.stated;
        }
    }
    return rows;
}

std::vector<PaymentStep> paymentStepsInUse(const std::vector<Outcome>& outcomes)
{
    std::vector<PaymentStep> steps = {{"Credit used", [](const Plan& plan) { return 0 - plan.totals.creditUsed; }},
                                      {"Tax", [](const Plan& plan) { return plan.totals.tax; }}};
    std::erase_if(steps, [&](const PaymentStep& step) {
        return std::ranges::none_of(
            outcomes, [&](const Outcome& each) { return each.hasFleet() && step.amountIn(*each.plan) != 0; });
    });
    return steps;
}

std::string bestBuyText(const std::vector<Outcome>& outcomes, const Outcome& base)
{
    const auto firstWithFleet = std::ranges::find_if(outcomes, &Outcome::hasFleet);
    if (outcomes.size() < 2) return {};
    if (firstWithFleet == outcomes.end()) return "No scenario has a fleet.";
    const Plan& model = base.hasFleet() ? *base.plan : *firstWithFleet->plan;
    const double deadline = base.policy.traits().deadlineHours;
    const auto isInTime = [&](const Plan& plan) {
        return deadline == 0 || (plan.finishHours() <= deadline + leastRealAmount &&
                                 std::ranges::none_of(wordedNotices(plan), &WordedNotice::doubtsFinish));
    };
    const Outcome* best = nullptr;
    bool areAllTheSame = true;
    for (const Outcome& each : outcomes) {
        if (!each.hasFleet()) continue;
        const bool isTheSame = doTheSame(*each.plan, model);
        areAllTheSame = areAllTheSame && isTheSame;
        if (isTheSame && isInTime(*each.plan) && (!best || each.toPay() < best->toPay())) best = &each;
    }
    if (!best) return fmt::format("No scenario is sure to meet the deadline of {} h.", amountText(deadline));
    const std::string cost = costText(best->toPay(), model.currency(), best->plan->isEstimate());
    if (deadline == 0)
        return fmt::format("\u201c{}\u201d costs least{}: {}.", printable(best->name),
                           areAllTheSame ? "" : " for the same work", cost);
    return fmt::format("\u201c{}\u201d costs least of those that meet the deadline of {} h: {}, done in {} h.",
                       printable(best->name), amountText(deadline), cost,
                       amountText(std::round(10 * best->finishHours()) / 10));
}

std::string aimText(const Policy& policy, const DisplayCurrency& currency)
{
    const std::string aim = std::array{"Aims at the lowest cost", "Aims at the largest fleet",
                                       "Aims at the earliest finish"}[static_cast<std::size_t>(policy.goal)];
    return policy.budget ? fmt::format("{} for {} or less", aim, currency.amount(*policy.budget)) : aim;
}

std::string fleetText(const FleetSummary& fleet)
{
    if (fleet.instances == 0) return "Nothing to rent";
    return counted(fleet.instances, "machine") +
           (fleet.gpus > 0 ? fmt::format(", {} GPU{}", shortNumber(fleet.gpus), fleet.gpus == 1 ? "" : "s") : "");
}

std::string costDifferenceText(double cost, double base, const DisplayCurrency& currency)
{
    if (!isKnown(cost + base)) return {};
    if (nanoDollars(cost) == nanoDollars(base)) return "The same";
    return currency.amountBeside(std::fabs(cost - base), base) + (cost < base ? " less" : " more");
}

} // namespace muster
