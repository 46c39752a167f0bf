#include "engine/explain/break_even.h"

#include "engine/explain/replanning.h"
#include "engine/policy/settings.h"

namespace muster {
namespace {

/// Without any, a restart is free and spot wins at every life, which would mislead.
constexpr double usualRestartMinutes = 10;

/// Spot offers that only the lifetime, or what follows from it, could keep out.
bool hasSpotCandidates(const Ranking& ranking)
{
    RowSet candidates = (ranking.snapshot().spot & ranking.snapshot().offers) - ranking.tail;
    for (const Check& check : ranking.checks)
        if (check.kind == CheckKind::Constraint || check.kind == CheckKind::Account || check.kind == CheckKind::Unit)
            candidates = candidates - check.failing;
    return candidates.count() > 0;
}

class LifeSearch {
public:
    LifeSearch(const Plan& plan, const Deadline& deadline) : m_plan(plan), m_policy(plan.policy()), m_deadline(deadline)
    {
        if (!m_policy.pricesRisk && m_policy.restartMinutes == 0)
            m_found.assumedRestartMinutes = m_policy.restartMinutes = usualRestartMinutes;
        m_policy.pricesRisk = true;
    }

    BreakEven run() &&
    {
        Policy onDemand = m_policy;
        onDemand.constraints.push_back({"market = spot", true});
        const Replanned without = planned(onDemand, 4);
        if (!without.plan) return m_found;
        if (without.hasFleet()) {
            m_found.withoutSpot = without.plan->payment.value;
            m_rival = scoreOf(*without.plan);
        }
        const Setting& life = *findSetting("risk.assume_spot_life_hours");
        double losing = life.least;
        double winning = life.most;
        if (!wins(winning)) return finished(unknown);
        m_found.isAlways = wins(losing);
        while (!m_found.isAlways && winning > losing * 1.01 && !m_isOver) {
            const double middle = std::sqrt(losing * winning);
            (wins(middle) ? winning : losing) = middle;
        }
        return finished(m_found.isAlways ? losing : winning);
    }

private:
    using Figures = std::pair<double, double>;

    /// A batch's lease also counts the rent of running instances.
    static Figures scoreOf(const Plan& plan)
    {
        const double rent = plan.policy().isBatch() ? knownOr(plan.runningBill.parts[Rent], 0) : 0;
        return {nanoDollars(plan.payment.value + rent), nanoDollars(plan.cost + rent)};
    }

    Replanned planned(const Policy& policy, double share)
    {
        Replanned found = replanned(m_plan, policy, {m_deadline.shareOf(share)});
        m_isOver = m_isOver || !found.plan;
        m_found.isProven = m_found.isProven && found.isFinal();
        return found;
    }

    bool wins(double life)
    {
        m_policy.assumeSpotLifeHours = life;
        const Replanned found = planned(m_policy, 8);
        const auto isSpot = [&](Row row) { return m_plan.snapshot().spot.contains(row); };
        return found.hasFleet() && scoreOf(*found.plan) < m_rival &&
               std::ranges::any_of(found.plan->picks, isSpot, &Pick::row);
    }

    BreakEven finished(double hours)
    {
        m_found.isSettled = !m_isOver;
        if (m_found.isSettled) m_found.hours = hours;
        return m_found;
    }

    const Plan& m_plan;
    Policy m_policy;
    const Deadline& m_deadline;
    Figures m_rival{unlimited, unlimited};
    BreakEven m_found;
    bool m_isOver = false;
};

} // namespace

std::optional<BreakEven> spotBreakEven(const Plan& plan, const Deadline& deadline)
{
    if (plan.policy().goal != Goal::Cheapest || !hasSpotCandidates(*plan.ranking)) return std::nullopt;
    return LifeSearch(plan, deadline).run();
}

} // namespace muster
