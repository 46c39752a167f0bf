#include "engine/policy/policy.h"

#include "engine/base/limits.h"
#include "engine/base/numbers.h"
#include "engine/base/text.h"
#include "engine/market/field.h"
#include "engine/policy/demand_rules.h"
#include "engine/policy/settings.h"
#include "engine/query/query.h"

#include <numeric>

namespace muster {
namespace {

int groupCount(const std::string& text)
{
    const double count = parseNumber(trimmed(text)).value_or(0);
    if (count < 1 || count > limits::need || count != std::floor(count))
        refuse("groups must be a whole number from 1 to {}", groupedNumber(limits::need));
    return static_cast<int>(count);
}

void validateAmount(const Amount& amount, const Rule& rule, const Policy& policy)
{
    const std::string title = inQuotes(rule.title());
    const double most = amount.isPercent ? 100 : limits::magnitude;
    if (!(amount.value >= 0 && amount.value <= most))
        refuse("rule {}: {} is not between 0 and {}", title, amount.text(), groupedNumber(most));
    if (!amount.isPercent || !rule.enabled || policy.shareOf(rule) == ShareOf::Fleet) return;
    if (!rule.sum.empty() && fieldKey(rule.sum) != fieldKey(policy.unitKey()))
        refuse("rule {}: a percentage is of need, so the rule must sum {}; or give a number, or set of = \"fleet\"",
               title, policy.unitKey());
    if (policy.traits().placesJobs)
        refuse("rule {}: a list of jobs has no need of which to take a percentage; give a number", title);
    if (policy.goal == Goal::Most && !policy.traits().size)
        refuse("rule {}: a percentage is of need, so with the goal \"most\" set fleet.need; or give a number", title);
}

void validateRule(const Rule& rule, const Policy& policy)
{
    const std::string title = inQuotes(rule.title());
    checkSyntax(rule.where, "rule");
    if (!rule.atLeast && !rule.atMost && rule.groups == 0) refuse("rule {} needs at_least, at_most or groups", title);
    if (rule.groups > 0 && rule.by.empty()) refuse("rule {}: groups needs by, such as by = \"zone\"", title);
    if (!rule.by.empty() && rule.atLeast && rule.groups == 0)
        refuse("rule {}: by goes only with at_most, unless groups says how many values must reach at_least", title);
    if (rule.groups > 0 && rule.of == ShareOf::Fleet) refuse("rule {}: groups does not go with of = \"fleet\"", title);
    if (rule.enabled && policy.method == Method::CheapestFirst &&
        (rule.groups > 0 || policy.isShareOfFleet(rule, rule.atLeast) || policy.isShareOfFleet(rule, rule.atMost)))
        refuse("rule {}: the method cheapest-first cannot keep groups or a share of the fleet; use optimal", title);
    for (const auto& amount : {rule.atLeast, rule.atMost})
        if (amount) validateAmount(*amount, rule, policy);
}

void validateRates(const std::vector<Rate>& rates)
{
    if (rates.size() > limits::rates)
        refuse("the policy has more than the limit of {}", counted(limits::rates, "rate"));
    for (const Rate& rate : rates) {
        checkSyntax(rate.where, "work.rate");
        if (!rate.amount) refuse("the rate for {} needs per_hour or per_second", inQuotes(rate.where));
    }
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
    else if (key == "groups")
        groups = groupCount(text);
    else if (key == "of")
        of = isFirstOf("need", "fleet") ? ShareOf::Need : ShareOf::Fleet;
    else
        refuse("a rule has no key {}; the nearest is {}", inQuotes(key),
               nearestNames(
                   key, {"name", "where", "sum", "by", "groups", "at_least", "at_most", "of", "rounding", "enabled"}, 1)
                   .front());
}

std::vector<std::pair<std::string_view, std::string>> Rule::entries() const
{
    std::vector<std::pair<std::string_view, std::string>> all = {{"name", name},
                                                                 {"where", where},
                                                                 {"sum", sum},
                                                                 {"by", by},
                                                                 {"groups", groups > 0 ? std::to_string(groups) : ""},
                                                                 {"at_least", atLeast ? atLeast->text() : ""},
                                                                 {"at_most", atMost ? atMost->text() : ""},
                                                                 {"of", !of                   ? ""
                                                                        : of == ShareOf::Need ? "need"
                                                                                              : "fleet"},
                                                                 {"rounding", rounding == Rounding::Down ? "down" : ""},
                                                                 {"enabled", enabled ? "" : "false"}};
    std::erase_if(all, [](const auto& entry) { return entry.second.empty(); });
    return all;
}

std::string Rule::title() const
{
    if (!name.empty()) return name;
    std::vector<std::string> bounds;
    const auto bound = [&](const Amount& amount) {
        return amount.text() + (!amount.isPercent ? "" : of == ShareOf::Fleet ? " of the fleet's" : " of need");
    };
    if (atLeast) bounds.push_back("at least " + bound(*atLeast));
    if (atMost) bounds.push_back("at most " + bound(*atMost));
    std::string text = joined(bounds, " and ") + (sum.empty() || bounds.empty() ? "" : " " + sum);
    if (text.ends_with("'s")) text.resize(text.size() - 2);
    // What it counts comes first, since a narrow panel cuts the end.
    if (groups > 0)
        text = fmt::format("{} or more by {}{}{}", groups, by, text.empty() ? "" : ", each ", text);
    else if (!by.empty())
        text = fmt::format("each {}: {}", by, text);
    return (where.empty() ? "" : where + ": ") + text;
}

DemandKeys Policy::demandKeys() const
{
    DemandKeys keys = idleKeys;
    putDemand(demand, keys);
    return keys;
}

void Policy::editDemand(const std::function<void(DemandKeys&)>& edit)
{
    idleKeys = demandKeys();
    edit(idleKeys);
    demand = takeDemand(idleKeys, worksAsOne());
}

void Policy::resize(double size)
{
    findSetting(traits().sizeKey)->store(*this, size);
    editDemand([size](DemandKeys& keys) { keys.base = std::min(keys.base, std::optional(size)); });
}

double Policy::diskGb() const
{
    const double leastImageGb = speeds.model.isSet() ? gpuSoftwareGb : 0;
    return footprint.statedDiskGb.value_or(std::max(leastImageGb, footprint.imageGb) + footprint.downloadGb);
}

Footprint Policy::wholeFootprint() const
{
    Footprint whole = footprint;
    if (!speeds.model.isSet()) return whole;
    whole.weightsGb = speeds.model.weightsGb();
    whole.statedDiskGb = diskGb();
    return whole;
}

void Policy::setSame(std::vector<std::string> fields)
{
    same = std::move(fields);
    editDemand([](DemandKeys&) {});
}

BillBasis Policy::billBasis() const
{
    BillBasis basis{wholeFootprint(), traits().duty};
    if (risk.isPriced)
        basis.interruptions = {spotLifeHours().value_or(unknown), checkpointMinutes() / 60, risk.restartMinutes / 60,
                               hasCheckpoints()};
    return basis;
}

bool Policy::worksAsOne() const { return std::ranges::count(same, builtInFields()[field::Site].key) > 0; }

double Policy::lowerBound(const Rule& rule, double whole) const
{
    if (!rule.atLeast) return 0;
    if (!rule.atLeast->isPercent) return rule.atLeast->value;
    const double share = rule.atLeast->value * whole / 100;
    if (shareOf(rule) == ShareOf::Fleet || traits().countsWork) return share;
    return rule.rounding == Rounding::Up ? exactCeil(share) : std::fmax(1, exactFloor(share));
}

double Policy::upperBound(const Rule& rule, double whole) const
{
    if (!rule.atMost) return unlimited;
    if (!rule.atMost->isPercent) return rule.atMost->value;
    const double share = rule.atMost->value * whole / 100;
    return shareOf(rule) == ShareOf::Fleet || traits().countsWork ? share : exactFloor(share);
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
            parts.emplace_back(constraint.excludes ? "require.exclude" : "require.where", constraint.query());
    for (const std::string& query : policy.tail.keep) parts.emplace_back("tail.keep", query);
    if (const Curve* curve = policy.traits().curve; curve && !curve->hourly.all().empty()) {
        const std::span<const double> amounts = curve->hourly.all();
        parts.emplace_back("demand.hourly",
                           fmt::format("{} that add up to {}", counted(static_cast<double>(amounts.size()), "hour"),
                                       shortNumber(std::accumulate(amounts.begin(), amounts.end(), 0.0))));
    }
    for (const Rate& rate : policy.speeds.rates) {
        std::vector<std::string> entries;
        for (const auto& [key, text] : rate.entries()) entries.push_back(fmt::format("{}: {}", key, text));
        parts.emplace_back("work.rate", joined(entries, ", "));
    }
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
    validateDemand(policy);
    validateRates(policy.speeds.rates);
    if (policy.power.threshold > policy.power.margin)
        refuse("power.threshold ({}) cannot be above power.margin ({})", policy.power.threshold, policy.power.margin);
    if (policy.constraints.size() + policy.tail.keep.size() > limits::clauses)
        refuse("the policy has more than the limit of {}", counted(limits::clauses, "clause"));
    if (policy.rules.size() > limits::rules)
        refuse("the policy has more than the limit of {}", counted(limits::rules, "rule"));

    for (const Constraint& constraint : policy.constraints)
        checkSyntax(constraint.query(), constraint.excludes ? "require.exclude" : "require.where");
    for (const std::string& query : policy.tail.keep) checkSyntax(query, "tail.keep");
    checkSyntax(policy.footprint.dataAt, "cost.data_at");
    for (const Rule& rule : policy.rules) validateRule(rule, policy);
}

} // namespace muster
