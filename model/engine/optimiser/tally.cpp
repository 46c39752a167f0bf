#include "engine/optimiser/tally.h"

#include <algorithm>

namespace muster {
namespace {

/// An open bound stays open in an empty fleet.
double scaled(double share, double total) { return std::isfinite(share) ? share * total : share; }

} // namespace

Tally::Tally(const Problem& problem, const Fleet& fleet) : m_problem(problem)
{
    m_sums.reserve(problem.sets.size());
    for (const LimitSet& set : problem.sets) m_sums.push_back(set.startingSums);
    for (const Credit& credit : problem.credits) m_credit.push_back(credit.amount);
    for (const Pick& pick : fleet) add(pick.row, pick.count);
}

void Tally::add(Row row, double count)
{
    m_problem.forEachTerm(row, [&](Limit limit, double amount) {
        double added = amount * count;
        if (limit == budgetLimit && !m_credit.empty() && m_problem.creditOf[row] >= 0) {
            double& left = m_credit[m_problem.creditOf[row]];
            const double paid = std::max(0.0, -left);
            left -= added;
            added = std::max(0.0, -left) - paid;
        }
        m_sums[limit.set][limit.group] += added;
    });
}

double Tally::creditFor(Row row) const
{
    return m_credit.empty() || m_problem.creditOf[row] < 0 ? 0 : std::max(0.0, m_credit[m_problem.creditOf[row]]);
}

double Tally::sum(Limit limit) const
{
    const auto found = m_sums[limit.set].find(limit.group);
    return found == m_sums[limit.set].end() ? 0 : found->second;
}

double Tally::room(Row row) const
{
    double most = unlimited;
    m_problem.forEachTerm(row, [&](Limit limit, double amount) {
        const LimitSet& set = m_problem.setOf(limit);
        if (most < 1 || amount <= 0 || set.upper == unlimited || set.isLinked()) return;
        const double upper = set.upperOf(limit.group) + (limit == budgetLimit ? creditFor(row) : 0);
        const double used = sum(limit);
        const double nearest = std::rint((upper - used) / amount);
        most = std::min(most, set.isAbove(used + nearest * amount, upper) ? nearest - 1 : nearest);
    });
    return std::max(0.0, most);
}

Tally::Margins Tally::margins(Limit limit) const
{
    const LimitSet& set = m_problem.setOf(limit);
    const double used = sum(limit);
    if (set.type == LimitType::Spread) return {set.isBelow(used, set.lower) ? unlimited : used - set.lower};
    if (set.type != LimitType::Share) return {used - set.lower, set.upperOf(limit.group) - used};
    if (limit.group == Limit::whole) return {set.upper < unlimited ? 0 : unlimited, set.lower > 0 ? 0 : unlimited};
    const double total = sum({limit.set, Limit::whole});
    return {used - scaled(set.lower, total), scaled(set.upper, total) - used};
}

bool Tally::keeps(Limit limit) const
{
    const LimitSet& set = m_problem.setOf(limit);
    const double total = set.type == LimitType::Share ? sum({limit.set, Limit::whole}) : 1;
    const double used = sum(limit);
    return limit.group == Limit::whole || (!set.isBelow(used, scaled(set.lower, total)) &&
                                           !set.isAbove(used, scaled(set.upperOf(limit.group), total)));
}

bool Tally::keeps(int set) const
{
    const LimitSet& limits = m_problem.sets[set];
    if (limits.isOpen()) return true;
    if (limits.type == LimitType::Spread) return groupsReached(set) >= limits.leastGroups;
    return keeps(Limit{set}) && std::ranges::all_of(m_sums[set], [&](const auto& group) {
               return keeps(Limit{set, group.first});
           });
}

bool Tally::keepsAll() const
{
    for (int set = 0; set < std::ssize(m_sums); ++set)
        if (!keeps(set)) return false;
    return true;
}

bool Tally::stillKeeps(Row first, Row second) const
{
    bool holds = true;
    for (const Row row : {first, second})
        m_problem.forEachTerm(row, [&](Limit limit, double) {
            holds = holds && (m_problem.setOf(limit).isLinked() ? keeps(limit.set) : keeps(limit));
        });
    return holds;
}

bool Tally::keepsSwapped(Row lost, Row spare)
{
    m_before.clear();
    for (const auto& [row, count] : {Pick{lost, -1}, Pick{spare, 1}})
        m_problem.forEachTerm(row, [&, sign = count](Limit limit, double amount) {
            double& used = m_sums[limit.set][limit.group];
            m_before.emplace_back(limit, used);
            used += sign * amount;
        });
    const bool holds = stillKeeps(lost, spare);
    for (; !m_before.empty(); m_before.pop_back()) {
        const auto& [limit, used] = m_before.back();
        if (used == 0)
            m_sums[limit.set].erase(limit.group);
        else
            m_sums[limit.set][limit.group] = used;
    }
    return holds;
}

double Tally::fullest(int set) const
{
    double most = -unlimited;
    for (const auto& [group, used] : m_sums[set])
        if (group != Limit::whole) most = std::max(most, used);
    return most == -unlimited ? 0 : most;
}

int Tally::groupsReached(int set) const
{
    const LimitSet& limits = m_problem.sets[set];
    return static_cast<int>(std::ranges::count_if(
        m_sums[set], [&](const auto& group) { return !limits.isBelow(group.second, limits.lower); }));
}

bool isValid(const Problem& problem, const Fleet& fleet)
{
    const auto canBeHad = [&](const Pick& pick) {
        return pick.row < problem.allowed->size() && problem.allowed->contains(pick.row) && pick.count >= 1 &&
               pick.count == std::floor(pick.count) && pick.count <= problem.stockOf(pick.row);
    };
    const auto isInThePart = [&](const Pick& pick) {
        return problem.partOf.empty() ||
               problem.partOf[pick.row] == problem.part.value_or(problem.partOf[fleet.front().row]);
    };
    return std::ranges::all_of(fleet, canBeHad) && std::ranges::all_of(fleet, isInThePart) &&
           Tally(problem, fleet).keepsAll();
}

} // namespace muster
