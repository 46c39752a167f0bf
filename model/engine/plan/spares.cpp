#include "engine/plan/spares.h"

#include "engine/base/sorting.h"
#include "engine/optimiser/tally.h"

namespace muster {
namespace {

constexpr std::size_t sparesPerPick = 3;

/// An offer is open, or shut out by one host or card that the fleet fills. Picks that count alike in the other limits
/// have the same open spares, and a shut offer can replace only a pick that frees its slot. So the work grows with
/// the picks plus the offers, not with their product.
class SpareFinder {
public:
    SpareFinder(const Plan& plan, const std::function<bool(Row)>& isWanted)
        : m_plan(plan), m_problem(withoutBudget(plan)), m_tally(m_problem, plan.picks)
    {
        absl::flat_hash_map<Row, double> taken;
        for (const Pick& pick : plan.picks) taken[pick.row] = pick.count;
        const auto isAtTheSite = [&](Row row) {
            return m_problem.partOf.empty() || m_problem.partOf[row] == m_problem.partOf[plan.picks.front().row];
        };
        for (const Row row : m_problem.variables)
            if (isAtTheSite(row) && (!isWanted || isWanted(row)) &&
                m_problem.stockOf(row) >= 1 + (taken.contains(row) ? taken[row] : 0))
                m_offers.push_back({m_problem.costs()[row], row});
        sortByKey(m_offers);
        absl::flat_hash_map<Signature, std::size_t> alike;
        for (std::size_t place = 0; place < m_offers.size(); ++place) {
            if (const std::optional<Limit> slot = fullSlotOf(m_offers[place].row))
                m_shut[*slot].push_back(place);
            else if (++alike[signatureOf(m_offers[place].row)] <= sparesPerPick + 1)
                m_open.push_back(place);
        }
    }

    std::vector<Row> sparesFor(Row lost)
    {
        const auto [found, isNew] = m_openSpares.try_emplace(signatureOf(lost));
        // One more than is wanted, as a pick is no spare for itself. The budget only cuts the list short.
        for (std::size_t next = 0; isNew && found->second.size() <= sparesPerPick && next < m_open.size(); ++next)
            if (fits(lost, m_open[next])) found->second.push_back(m_open[next]);
        std::vector<std::size_t> places = found->second;
        m_problem.forEachTerm(lost, [&](Limit limit, double) {
            if (const auto shut = m_shut.find(limit); shut != m_shut.end())
                for (std::size_t next = 0, kept = 0; next < shut->second.size() && kept <= sparesPerPick; ++next)
                    if (fits(lost, shut->second[next])) {
                        places.push_back(shut->second[next]);
                        ++kept;
                    }
        });
        std::ranges::sort(places);
        std::vector<Row> spares;
        for (const std::size_t place : places)
            if (spares.size() < sparesPerPick && m_offers[place].row != lost && isAffordable(lost, place))
                spares.push_back(m_offers[place].row);
        return spares;
    }

private:
    using Signature = std::vector<std::pair<Limit, double>>;

    static Problem withoutBudget(const Plan& plan)
    {
        Problem problem = plan.problem;
        problem.budget().upper = unlimited;
        if (problem.objective == Objective::MostUnits) problem.requireUnitsOf(plan.picks);
        return problem;
    }

    std::optional<Limit> fullSlotOf(Row row) const
    {
        std::optional<Limit> full;
        m_problem.forEachTerm(row, [&](Limit limit, double) {
            if (m_problem.setOf(limit).type == LimitType::Slots && m_tally.margins(limit).up < 1) full = limit;
        });
        return full;
    }

    const Signature& signatureOf(Row row)
    {
        m_signature.clear();
        m_problem.forEachTerm(row, [&](Limit limit, double amount) {
            if (m_problem.setOf(limit).type != LimitType::Slots) m_signature.emplace_back(limit, amount);
        });
        return m_signature;
    }

    bool isAffordable(Row lost, std::size_t place) const
    {
        const LimitSet& budget = m_plan.problem.budget();
        if (m_problem.credits.empty() || budget.isOpen())
            return !budget.isAbove(m_plan.totals.cost - m_problem.costs()[lost] + m_offers[place].key, budget.upper);
        Fleet swapped = m_plan.picks;
        swapped.insert(swapped.end(), {{lost, -1}, {m_offers[place].row, 1}});
        return !budget.isAbove(m_problem.toPay(swapped), budget.upper);
    }

    bool fits(Row lost, std::size_t place)
    {
        const Row spare = m_offers[place].row;
        const LimitSet& need = m_problem.need();
        if (need.isBelow(m_tally.sum(needLimit) - need.amounts[lost] + need.amounts[spare], need.lower)) return false;
        return m_tally.keepsSwapped(lost, spare);
    }

    const Plan& m_plan;
    Problem m_problem;
    Tally m_tally;
    /// By cost. The lists below hold places in it.
    std::vector<KeyedRow> m_offers;
    std::vector<std::size_t> m_open;
    absl::flat_hash_map<Limit, std::vector<std::size_t>> m_shut;
    Signature m_signature;
    absl::flat_hash_map<Signature, std::vector<std::size_t>> m_openSpares;
};

} // namespace

Spares findSpares(const Plan& plan, const std::stop_token& stop, const std::function<bool(Row)>& isWanted)
{
    Spares spares(plan.picks.size());
    if (!plan.hasFleet() || plan.picks.empty() || plan.policy().traits().billsEachLine()) return spares;
    SpareFinder finder(plan, isWanted);
    for (std::size_t place = 0; place < spares.size(); ++place) {
        throwIfStopped(stop);
        spares[place] = finder.sparesFor(plan.picks[place].row);
    }
    return spares;
}

} // namespace muster
