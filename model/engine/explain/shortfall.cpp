#include "engine/explain/shortfall.h"

#include "engine/base/granule.h"
#include "engine/base/text.h"
#include "engine/base/version_number.h"
#include "engine/query/simple_clause.h"

#include <map>

namespace muster {
namespace {

/// Ever larger changes to one setting.
struct Ladder {
    double rungs = 0;
    /// Rungs count from 0.
    std::function<Remedy(double)> at;
};

/// Numbers and versions in one order.
using Ordinal = std::pair<double, VersionNumber>;

Ordinal ordinalOf(const Field& field, std::string_view text)
{
    if (field.isNumber()) return {parseNumber(text).value_or(0), {}};
    return {0, parseVersion(text).value_or(VersionNumber())};
}

std::optional<SimpleClause> rangeOf(const Ranking& ranking, std::size_t index)
{
    const Constraint& constraint = ranking.policy.constraints[index];
    const auto clause = constraint.excludes ? std::nullopt : simpleClause(constraint.query, ranking.market());
    return clause && ranking.table.field(clause->field).kind != FieldKind::Text ? clause : std::nullopt;
}

class Investigation {
public:
    Investigation(const Plan& plan, std::stop_token stop)
        : m_plan(plan), m_policy(plan.policy()), m_stop(std::move(stop))
    {
    }

    Shortfall run() const
    {
        Shortfall shortfall;
        const std::vector<Lever> levers = leversOf(m_policy);
        for (const Lever& lever : levers)
            if (auto remedy = relax(lever)) shortfall.relaxations.push_back(std::move(*remedy));
        if (m_plan.uncosted.offers > 0) {
            Remedy assuming{"cost", {}, m_plan.uncosted.remedy(), m_policy};
            m_plan.uncosted.assumeIn(assuming.policy);
            shortfall.assumed = priced(assuming);
        }
        if (m_policy.goal == Goal::Cheapest) shortfall.smallerNeed = lowestWorking(needLadder());

        Policy open = m_policy;
        for (const Lever& lever : levers) open = lever.removedFrom(open);
        if (!works(open)) return shortfall;
        shortfall.conflict = conflictAmong(levers);
        if (shortfall.relaxations.empty()) shortfall.combined = fewestRemoved(levers);
        return shortfall;
    }

private:
    /// An unbounded goal has fleets enough.
    bool works(const Policy& policy) const
    {
        const PlanPtr plan = replanned(m_plan, policy, {.stop = m_stop, .stopsAtFirstFleet = true});
        return !plan || plan->hasFleet();
    }

    std::optional<Remedy> priced(Remedy remedy) const
    {
        const PlanPtr plan = replanned(m_plan, remedy.policy, {.stop = m_stop});
        if (!plan || !plan->hasFleet()) return std::nullopt;
        remedy.cost = plan->cost;
        remedy.isEstimate = plan->bill.isEstimate;
        return remedy;
    }

    std::optional<Remedy> lowestWorking(const Ladder& ladder) const
    {
        double failing = -1;
        double working = ladder.rungs - 1;
        if (ladder.rungs < 1 || !works(ladder.at(working).policy)) return std::nullopt;
        while (working - failing > 1) {
            const double middle = std::floor((failing + working) / 2);
            (works(ladder.at(middle).policy) ? working : failing) = middle;
        }
        return priced(ladder.at(working));
    }

    /// From one step past `from` up or down to `to`.
    template <typename Edit>
    Ladder numberLadder(const std::string& name, const std::string& subject, double from, double to, double step,
                        Edit edit, const std::string& unit = {}) const
    {
        const double direction = to < from ? -1 : 1;
        const double first = exactFloor(direction * from / step) + 1;
        return {std::min(1e15, exactCeil(direction * to / step) - first + 1), [=, this](double rung) {
                    const double value = std::rint(direction * (first + rung) * step * 1e9) / 1e9 + 0.0;
                    Remedy remedy{name, value,
                                  fmt::format("{} {} to {}{}", direction > 0 ? "Raise" : "Lower", subject,
                                              shortNumber(value), unit),
                                  m_policy};
                    edit(remedy.policy, value);
                    return remedy;
                }};
    }

    double stepOf(FieldId id) const
    {
        Granule granule;
        for (const double value : m_plan.table.column(id).numbers)
            if (isKnown(value)) granule.add(value);
        return granule.step() > 0 ? granule.step() : 1e-6;
    }

    Ladder needLadder() const
    {
        const double step = m_policy.needed() > 1 ? 1 : stepOf(m_plan.ranking->unit);
        return numberLadder("need", "need", m_policy.needed(), std::min(step, m_policy.needed()), step,
                            [](Policy& policy, double to) { policy.need = to; });
    }

    Ladder rangeLadder(const Lever& lever, const SimpleClause& clause, bool isLowEnd) const
    {
        const Ranking& ranking = *m_plan.ranking;
        const Column& column = ranking.table.column(clause.field);
        const std::string& end = isLowEnd ? clause.low : clause.high;
        const Check* check = ranking.findCheck(CheckKind::Constraint, lever.index);
        if (end.empty() || !check) return {};
        const Ordinal limit = ordinalOf(column.field, end);
        std::map<Ordinal, std::string> beyond;
        check->failing.forEach([&](Row row) {
            if (!column.has(row)) return;
            const Ordinal value = ordinalOf(column.field, column.exactText(row));
            if (isLowEnd ? value <= limit : value >= limit) beyond.emplace(value, column.exactText(row));
        });
        std::vector<std::string> values;
        values.reserve(beyond.size());
        for (const auto& each : beyond) values.push_back(each.second);
        if (isLowEnd) std::ranges::reverse(values);
        return {static_cast<double>(values.size()), [=, this, isNumber = column.field.isNumber()](double rung) {
                    const std::string& value = values[static_cast<std::size_t>(rung)];
                    SimpleClause wider = clause;
                    wider.setEnd(isLowEnd, value);
                    const std::string query = queryText(wider, m_plan.market());
                    Remedy remedy{lever.name, value, "Change to " + query, m_policy};
                    if (isNumber) remedy.to = parseNumber(value).value_or(unknown);
                    remedy.policy.constraints[lever.index].query = query;
                    return remedy;
                }};
    }

    std::vector<Ladder> ruleLadders(const Lever& lever, double farthest) const
    {
        const Rule& rule = m_policy.rules[lever.index];
        const FieldId sum = std::ranges::find(m_plan.ranking->rules, lever.index, &BoundRule::index)->sum;
        const auto ladder = [&](std::optional<Amount> Rule::*bound, std::string_view word, double from, double to) {
            return numberLadder(
                lever.name, fmt::format("the {} of {}", word, inQuotes(lever.name)), from, to, stepOf(sum),
                [bound, index = lever.index](Policy& policy, double value) {
                    policy.rules[index].*bound = Amount{value};
                },
                " " + m_plan.table.field(sum).key);
        };
        std::vector<Ladder> ladders;
        if (rule.atLeast)
            ladders.push_back(ladder(&Rule::atLeast, "minimum", m_policy.lowerBound(rule),
                                     std::min(stepOf(sum), m_policy.lowerBound(rule))));
        if (rule.atMost)
            ladders.push_back(ladder(&Rule::atMost, "maximum", m_policy.upperBound(rule),
                                     m_policy.upperBound(rule) + farthest * largest(sum)));
        return ladders;
    }

    double largest(FieldId id) const
    {
        double most = 0;
        for (const double value : m_plan.table.column(id).numbers) most = std::fmax(most, value);
        return most;
    }

    /// `without` is the plan with the lever removed; it shows how far a ladder must reach.
    std::vector<Ladder> laddersFor(const Lever& lever, const PlanPtr& without) const
    {
        const double instances =
            without ? totalOf(without->picks, without->table.column(field::Instances)) + without->runningUnits : 1e6;
        switch (lever.kind) {
        case Lever::Kind::Constraint:
            if (const auto clause = rangeOf(*m_plan.ranking, lever.index))
                return {rangeLadder(lever, *clause, true), rangeLadder(lever, *clause, false)};
            return {};
        case Lever::Kind::Rule: return ruleLadders(lever, instances);
        case Lever::Kind::MaxPerHost:
            return {numberLadder(
                lever.name, spokenName(lever.name), m_policy.maxPerHost, m_policy.maxPerHost + instances, 1,
                [](Policy& policy, double to) { policy.maxPerHost = static_cast<int>(std::min(to, 1e7)); })};
        case Lever::Kind::Budget:
            return {numberLadder(lever.name, "the budget", m_policy.budget.value_or(0), without ? without->cost : 1e11,
                                 0.01, [](Policy& policy, double to) { policy.budget = to; })};
        case Lever::Kind::PriceFactor:
            return {numberLadder(lever.name, spokenName(lever.name), m_policy.priceFactor.value_or(1), 1e6, 0.01,
                                 [](Policy& policy, double to) { policy.priceFactor = to; })};
        case Lever::Kind::Tail:
            return {numberLadder(lever.name, "the tail's drop share", m_policy.tailDrop,
                                 std::min(0.01, m_policy.tailDrop), 0.01,
                                 [](Policy& policy, double to) { policy.tailDrop = to; })};
        }
        return {};
    }

    std::optional<Remedy> relax(const Lever& lever) const
    {
        const Policy open = lever.removedFrom(m_policy);
        const PlanPtr without = replanned(m_plan, open, {.stop = m_stop});
        if (without && !without->hasFleet()) return std::nullopt;
        if (without && lever.kind == Lever::Kind::Budget && m_policy.goal == Goal::Cheapest) {
            Remedy remedy{lever.name,
                          exactCeil(without->cost * 100) / 100,
                          {},
                          m_policy,
                          without->cost,
                          without->bill.isEstimate};
            remedy.policy.budget = std::get<double>(remedy.to);
            remedy.change = "Raise the budget to " + dollars(std::get<double>(remedy.to));
            return remedy;
        }
        for (const Ladder& ladder : laddersFor(lever, without))
            if (auto remedy = lowestWorking(ladder)) return remedy;
        if (!without) return std::nullopt;
        return Remedy{
            lever.name, {}, "Switch off " + spokenName(lever.name), open, without->cost, without->bill.isEstimate};
    }

    std::vector<std::string> conflictAmong(const std::vector<Lever>& levers) const
    {
        std::vector<std::string> conflict;
        Policy policy = m_policy;
        for (const Lever& lever : levers) {
            if (works(lever.removedFrom(policy)))
                conflict.push_back(lever.name);
            else
                policy = lever.removedFrom(policy);
        }
        return conflict;
    }

    std::optional<Remedy> fewestRemoved(std::vector<Lever> removed) const
    {
        const auto without = [&](const std::vector<Lever>& levers) {
            Policy policy = m_policy;
            for (const Lever& lever : levers) policy = lever.removedFrom(policy);
            return policy;
        };
        std::vector<std::string> names;
        for (std::ptrdiff_t place = 0; place < std::ssize(removed);) {
            std::vector<Lever> fewer = removed;
            fewer.erase(fewer.begin() + place);
            if (works(without(fewer)))
                removed = std::move(fewer);
            else
                names.push_back(removed[place++].name);
        }
        return priced({joined(names, "; "), {}, "Switch off " + spokenNames(names, ", and "), without(removed)});
    }

    const Plan& m_plan;
    const Policy& m_policy;
    std::stop_token m_stop;
};

} // namespace

std::vector<Remedy> Shortfall::remedies() const
{
    std::vector<Remedy> all = relaxations;
    // A figure to change is a smaller step than giving something up.
    std::ranges::stable_sort(all, {},
                             [](const Remedy& remedy) { return std::holds_alternative<std::monostate>(remedy.to); });
    if (assumed) all.insert(all.begin(), *assumed);
    for (const auto& other : {combined, smallerNeed})
        if (other) all.push_back(*other);
    return all;
}

Shortfall explainShortfall(const Plan& plan, const std::stop_token& stop)
{
    return plan.hasFleet() ? Shortfall() : Investigation(plan, stop).run();
}

std::vector<const Check*> soleObstacles(const Ranking& ranking, std::size_t most)
{
    std::vector<std::pair<Row, const Check*>> blocked;
    for (const Check& check : ranking.checks)
        if (const Row count = ranking.failingOnly(check).count(); count > 0) blocked.emplace_back(count, &check);
    std::ranges::stable_sort(blocked, std::greater(), &std::pair<Row, const Check*>::first);
    std::vector<const Check*> checks(std::min(most, blocked.size()));
    for (std::size_t place = 0; place < checks.size(); ++place) checks[place] = blocked[place].second;
    return checks;
}

Policy relaxedToAdmit(const Ranking& ranking, std::size_t constraint, Row row)
{
    Policy policy = ranking.policy;
    std::optional<SimpleClause> clause = rangeOf(ranking, constraint);
    if (!clause) {
        policy.constraints[constraint].enabled = false;
        return policy;
    }
    const Column& column = ranking.table.column(clause->field);
    const std::string value = column.exactText(row);
    if (value.empty())
        clause->keepsUnknown = true;
    else
        clause->setEnd(!clause->low.empty() && ordinalOf(column.field, value) <= ordinalOf(column.field, clause->low),
                       value);
    policy.constraints[constraint].query = queryText(*clause, ranking.market());
    return policy;
}

} // namespace muster
