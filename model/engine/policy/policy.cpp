#include "engine/policy/policy.h"

#include "engine/base/limits.h"
#include "engine/base/numbers.h"
#include "engine/base/text.h"
#include "engine/market/field.h"
#include "engine/policy/settings.h"
#include "engine/query/query.h"

namespace muster {
namespace {

void checkSyntax(std::string_view query, std::string_view place)
{
    try {
        parseQuery(query);
    } catch (const QueryError& error) {
        refuse("{} {}: {}", place, inQuotes(query), error.what());
    }
}

void validateAmount(const Amount& amount, const Rule& rule, const Policy& policy)
{
    const std::string title = inQuotes(rule.title());
    const double most = amount.isPercent ? 100 : limits::magnitude;
    if (!(amount.value >= 0 && amount.value <= most))
        refuse("rule {}: {} is not between 0 and {}", title, amount.text(), groupedNumber(most));
    if (!amount.isPercent || !rule.enabled) return;
    if (!rule.sum.empty() && fieldKey(rule.sum) != fieldKey(policy.unit))
        refuse("rule {}: a percentage is of need, so the rule must sum {}; or give a number", title, policy.unit);
    if (policy.goal == Goal::Most && !policy.need)
        refuse("rule {}: a percentage is of need, so with the goal \"most\" set fleet.need; or give a number", title);
}

void validateRule(const Rule& rule, const Policy& policy)
{
    const std::string title = inQuotes(rule.title());
    checkSyntax(rule.where, "rule");
    if (!rule.atLeast && !rule.atMost) refuse("rule {} needs at_least or at_most", title);
    if (!rule.by.empty() && rule.atLeast) refuse("rule {}: by goes only with at_most", title);
    for (const auto& amount : {rule.atLeast, rule.atMost})
        if (amount) validateAmount(*amount, rule, policy);
}

} // namespace

std::string Amount::text() const { return exactNumber(value) + (isPercent ? "%" : ""); }

void Rule::set(std::string_view key, const std::string& text)
{
    const auto amount = [&] {
        if (!parseAmount(text)) refuse("{} must be a number, or a percentage such as \"25%\"", key);
        return parseAmount(text);
    };
    const auto isFirstOf = [&](std::string_view first, std::string_view second) {
        if (folded(text) != first && folded(text) != second) refuse("{} must be {} or {}", key, first, second);
        return folded(text) == first;
    };
    if (key == "name")
        name = text;
    else if (key == "where")
        where = text;
    else if (key == "sum")
        sum = fieldKey(text);
    else if (key == "by")
        by = fieldKey(text);
    else if (key == "at_least")
        atLeast = amount();
    else if (key == "at_most")
        atMost = amount();
    else if (key == "rounding")
        rounding = isFirstOf("up", "down") ? Rounding::Up : Rounding::Down;
    else if (key == "enabled")
        enabled = isFirstOf("true", "false");
    else
        refuse(
            "a rule has no key {}; the nearest is {}", inQuotes(key),
            nearestNames(key, {"name", "where", "sum", "by", "at_least", "at_most", "rounding", "enabled"}, 1).front());
}

std::string Rule::title() const
{
    if (!name.empty()) return name;
    std::vector<std::string> bounds;
    const auto bound = [](const Amount& amount) { return amount.text() + (amount.isPercent ? " of need" : ""); };
    if (atLeast) bounds.push_back("at least " + bound(*atLeast));
    if (atMost) bounds.push_back("at most " + bound(*atMost));
    // What it counts comes first, since a narrow panel cuts the end.
    return (where.empty() ? "" : where + ": ") + (by.empty() ? "" : "each " + by + ": ") + joined(bounds, " and ") +
           (sum.empty() ? "" : " " + sum);
}

double Policy::lowerBound(const Rule& rule) const
{
    if (!rule.atLeast) return 0;
    if (!rule.atLeast->isPercent) return rule.atLeast->value;
    const double share = rule.atLeast->value * needed() / 100;
    return rule.rounding == Rounding::Up ? exactCeil(share) : std::fmax(1, exactFloor(share));
}

double Policy::upperBound(const Rule& rule) const
{
    if (!rule.atMost) return unlimited;
    return rule.atMost->isPercent ? exactFloor(rule.atMost->value * needed() / 100) : rule.atMost->value;
}

std::optional<Amount> parseAmount(std::string_view text)
{
    text = trimmed(text);
    const bool isPercent = text.ends_with('%');
    const auto value = parseNumber(trimmed(text.substr(0, text.size() - (isPercent ? 1 : 0))));
    return value ? std::optional(Amount{*value, isPercent}) : std::nullopt;
}

std::vector<std::pair<std::string, std::string>> listedParts(const Policy& policy)
{
    std::vector<std::pair<std::string, std::string>> parts;
    for (const Constraint& constraint : policy.constraints)
        if (constraint.enabled)
            parts.emplace_back(constraint.excludes ? "require.exclude" : "require.where", constraint.query);
    for (const std::string& query : policy.tailKeep) parts.emplace_back("tail.keep", query);
    for (Rule rule : policy.rules) {
        const std::string name = rule.name.empty() ? "" : rule.name + ": ";
        rule.name.clear();
        if (rule.enabled)
            parts.emplace_back("rule", name + rule.title() + (rule.rounding == Rounding::Down ? ", rounded down" : ""));
    }
    return parts;
}

void validate(const Policy& policy)
{
    for (const Setting& setting : settings()) setting.check(setting.get(policy));
    if (policy.goal == Goal::Cheapest && fieldKey(policy.unit) == "instances" &&
        policy.needed() != std::floor(policy.needed()))
        refuse("fleet.need must be a whole number of instances, not {}", policy.needed());
    if (policy.powerThreshold > policy.powerMargin)
        refuse("power.threshold ({}) cannot be above power.margin ({})", policy.powerThreshold, policy.powerMargin);
    if (policy.constraints.size() + policy.tailKeep.size() > limits::clauses)
        refuse("the policy has more than the limit of {}", counted(limits::clauses, "clause"));
    if (policy.rules.size() > limits::rules)
        refuse("the policy has more than the limit of {}", counted(limits::rules, "rule"));

    for (const Constraint& constraint : policy.constraints)
        checkSyntax(constraint.query, constraint.excludes ? "require.exclude" : "require.where");
    for (const std::string& query : policy.tailKeep) checkSyntax(query, "tail.keep");
    for (const Rule& rule : policy.rules) validateRule(rule, policy);
}

} // namespace muster
