#include "engine/explain/shortfall.h"

#include "engine/explain/ladders.h"
#include "engine/optimiser/optimiser.h"
#include "engine/ranking/assumptions.h"

namespace muster {
namespace {

using Cause = Shortfall::Cause;
using Step = Remedy::Step;

class Investigation {
public:
    Investigation(const Plan& plan, const Deadline& deadline)
        : m_plan(plan), m_policy(plan.policy()), m_levers(plan.ranking->levers()), m_deadline(deadline)
    {
    }

    Shortfall run() &&
    {
        const Policy exact = Lever{Lever::Kind::Method}.removedFrom(m_policy);
        bool isImpossible = m_plan.status == PlanStatus::Infeasible;
        if (m_policy.method == Method::CheapestFirst) {
            const Replanned optimal = plan(exact);
            isImpossible = optimal.isFinal() && !optimal.works();
            if (optimal.works()) m_found.cause = Cause::Walk;
            if (optimal.hasFleet())
                m_found.relaxations.push_back(
                    priced({Step::Optimise, {{Lever::Kind::Method}}, "optimal", exact}, optimal));
        }
        if (isImpossible) findConflict(withLiftsKept(exact));
        if (isImpossible) blameQuotas(withLiftsKept(exact));
        if (const Uncosted uncosted = Uncosted::in(*m_plan.ranking); uncosted.offers > 0) {
            Remedy assuming{Step::Assume, {{Lever::Kind::Assumptions}}, {}, m_policy};
            uncosted.assumeIn(assuming.policy);
            m_found.assumed = planned(assuming);
            if (m_found.assumed && isImpossible) m_found.cause = Cause::UnknownCosts;
        }
        if (m_policy.traits().countsWork)
            m_found.smallerNeed = firstWorking({Lever::Kind::Need}, nullptr);
        else if (m_policy.goal == Goal::Cheapest && m_policy.traits().isPlainAmount())
            m_found.smallerNeed = largestNeed();
        if (auto later =
                m_policy.traits().deadlineHours > 0 ? firstWorking({Lever::Kind::Deadline}, nullptr) : std::nullopt)
            m_found.relaxations.push_back(std::move(*later));
        if (!m_plan.unplaced.empty() && !m_found.assumed) m_found.cause = Cause::UnplacedJobs;
        for (const Lever& lever : m_levers)
            if (auto remedy = relax(lever)) m_found.relaxations.push_back(std::move(*remedy));
        if (m_found.relaxations.empty()) m_found.combined = fewestRemoved();
        return std::move(m_found);
    }

private:
    /// Switching off `gpu = V100` would bring back the safeguard against old GPUs. To find what is to blame, giving
    /// something up must only ever loosen the policy.
    Policy withLiftsKept(Policy policy) const
    {
        for (std::size_t index = 0; index < safeguard::Count; ++index)
            if (!m_plan.ranking->safeguardsInForce[index]) setAllowed(policy, index, true);
        return policy;
    }

    /// One hard question may not take the time of all that follow.
    Search search(bool stopsAtFirstFleet) const
    {
        return {.deadline = m_deadline.shareOf(6), .stopsAtFirstFleet = stopsAtFirstFleet};
    }

    Replanned plan(const Policy& policy, bool stopsAtFirstFleet = false)
    {
        Replanned found = replanned(m_plan, policy, search(stopsAtFirstFleet));
        if (!found.works() && !found.isFinal()) m_found.isComplete = false;
        return found;
    }

    bool works(const Policy& policy) { return plan(policy, true).works(); }

    static Remedy priced(Remedy remedy, const Replanned& found)
    {
        remedy.cost = found.plan->totals.cost;
        remedy.toPay = found.plan->totals.total();
        remedy.isEstimate = found.plan->isEstimate();
        remedy.isUnproven = !found.isFinal();
        return remedy;
    }

    std::optional<Remedy> planned(const Remedy& remedy)
    {
        const Replanned found = plan(remedy.policy);
        return found.hasFleet() ? std::optional(priced(remedy, found)) : std::nullopt;
    }

    std::optional<Remedy> lowestWorking(const Ladder& ladder)
    {
        double failing = -1;
        double working = ladder.rungs - 1;
        if (ladder.rungs < 1 || !works(ladder.at(working).policy)) return std::nullopt;
        while (working - failing > 1) {
            const double middle = std::floor((failing + working) / 2);
            (works(ladder.at(middle).policy) ? working : failing) = middle;
        }
        return planned(ladder.at(working));
    }

    std::optional<Remedy> firstWorking(const Lever& lever, const Plan* without)
    {
        for (const Ladder& ladder : laddersFor(lever, m_plan, without))
            if (auto remedy = lowestWorking(ladder)) return remedy;
        return std::nullopt;
    }

    std::optional<Remedy> relax(const Lever& lever)
    {
        const Policy open = lever.removedFrom(m_policy);
        const Replanned without = plan(open);
        if (!without.works()) return std::nullopt;
        if (without.plan && lever.kind == Lever::Kind::Budget && m_policy.goal == Goal::Cheapest) {
            Remedy remedy{Step::Raise, {lever}, exactCeil(without.plan->totals.total() * 100) / 100, m_policy};
            remedy.policy.budget = std::get<double>(remedy.to);
            return priced(remedy, without);
        }
        if (auto remedy = firstWorking(lever, without.plan.get())) return remedy;
        return without.plan ? std::optional(priced({Step::SwitchOff, {lever}, {}, open}, without)) : std::nullopt;
    }

    std::optional<Remedy> largestNeed()
    {
        const double need = m_policy.traits().load;
        auto remedy = largestNeedAmong(1, exactCeil(need) - 1, 1);
        if (auto node = largestSingleNode();
            node && (!remedy || node->policy.traits().load > remedy->policy.traits().load))
            return node;
        const double step = stepOf(m_plan.table.column(m_plan.ranking->unit));
        return remedy || step >= 1
                   ? remedy
                   : largestNeedAmong(exactCeil(0.001 / step), exactCeil(std::min(need, 1.0) / step) - 1, step);
    }

    /// A node that the cluster cannot use for lack of a fabric needs none once it meets the need alone.
    std::optional<Remedy> largestSingleNode()
    {
        const Check* check = m_plan.ranking->findCheck(CheckKind::Safeguard, safeguard::NoFabric);
        if (!check) return std::nullopt;
        double largest = 0;
        m_plan.ranking->failingOnly(*check).forEach(
            [&](Row row) { largest = std::max(largest, m_plan.table.number(m_plan.ranking->unit, row)); });
        if (largest < 1) return std::nullopt;
        Remedy remedy{Step::Lower, {{Lever::Kind::Need}}, largest, m_policy};
        remedy.policy.resize(largest);
        return planned(remedy);
    }

    /// A percentage cap shrinks with the need, so a need can fail between two that work. But where no fleet meets
    /// the least of some needs under the caps of the greatest, they all fail.
    std::optional<Remedy> largestNeedAmong(double first, double last, double step)
    {
        if (first > last) return std::nullopt;
        const Needs needs{std::rint(first * step * 1e9) / 1e9, std::rint(last * step * 1e9) / 1e9};
        const Solution any =
            m_deadline.hasPassed() ? Solution() : optimise(problemOf(m_plan.ranking, needs), search(true));
        if (any.status == PlanStatus::Short) m_found.isComplete = false;
        if (any.status == PlanStatus::Infeasible || m_deadline.hasPassed()) return std::nullopt;
        if (first == last) {
            Remedy remedy{Step::Lower, {{Lever::Kind::Need}}, needs.least, m_policy};
            remedy.policy.resize(needs.least);
            return any.hasFleet() ? planned(remedy) : std::nullopt;
        }
        const double middle = std::floor((first + last) / 2);
        auto remedy = largestNeedAmong(middle + 1, last, step);
        return remedy ? remedy : largestNeedAmong(first, middle, step);
    }

    /// A lever leaves the conflict only where the rest are proven impossible without it.
    void findConflict(Policy policy)
    {
        const auto isImpossible = [&](const Policy& asked) {
            const Replanned found = plan(asked, true);
            return found.isFinal() && !found.works();
        };
        m_found.cause = isImpossible(withoutLevers(policy, m_levers)) ? Cause::TooFewOffers : Cause::Conflict;
        for (const Lever& lever : m_found.cause == Cause::Conflict ? m_levers : std::vector<Lever>()) {
            if (isImpossible(lever.removedFrom(policy)))
                policy = lever.removedFrom(policy);
            else
                m_found.conflict.push_back(lever);
        }
        if (m_found.conflict.empty()) m_found.cause = Cause::TooFewOffers;
    }

    /// No edit of the policy lifts a quota, so they are named and get no remedy.
    void blameQuotas(Policy policy)
    {
        for (const Lever& lever : m_levers)
            if (std::ranges::count(m_found.conflict, lever) == 0) policy = lever.removedFrom(policy);
        std::vector<Lever> blamed;
        Accounts accounts = m_plan.snapshot().accounts;
        // From the last, so that the others keep their numbers.
        for (std::size_t place = m_plan.ranking->quotas.size(); place-- > 0;) {
            const BoundQuota& quota = m_plan.ranking->quotas[place];
            const Accounts fewer = accounts.withoutQuota(quota.index);
            const Replanned found = replanned(withAccounts(m_plan.snapshot(), fewer), policy, search(true));
            if (found.isFinal() && !found.works())
                accounts = fewer;
            else
                blamed.insert(blamed.begin(), {Lever::Kind::Quota, quota.index, quota.title});
        }
        if (!blamed.empty()) m_found.cause = Cause::Conflict;
        m_found.conflict.insert(m_found.conflict.end(), blamed.begin(), blamed.end());
    }

    std::optional<Remedy> fewestRemoved()
    {
        // With a constraint gone, the safeguards that it lifted may have to go too.
        std::vector<Lever> all = m_levers;
        for (std::size_t index = 0; index < safeguard::Count; ++index)
            if (!m_plan.ranking->safeguardsInForce[index] && !allowedBy(m_policy)[index])
                all.insert(all.begin(), {Lever::Kind::Safeguard, index});
        if (!works(withoutLevers(m_policy, all))) return std::nullopt;
        std::vector<Lever> removed = all;
        for (const Lever& lever : all) {
            std::vector<Lever> fewer = removed;
            std::erase(fewer, lever);
            if (works(withoutLevers(m_policy, fewer))) removed = std::move(fewer);
        }
        if (removed.empty()) return std::nullopt;
        return planned({Step::SwitchOff, removed, {}, withoutLevers(m_policy, removed)});
    }

    const Plan& m_plan;
    const Policy& m_policy;
    std::vector<Lever> m_levers;
    const Deadline& m_deadline;
    Shortfall m_found;
};

} // namespace

std::vector<Remedy> Shortfall::remedies() const
{
    std::vector<Remedy> all = relaxations;
    // A figure to change is a smaller step than giving something up.
    std::ranges::stable_sort(all, {}, [](const Remedy& remedy) { return remedy.step == Step::SwitchOff; });
    // Of all these, only more money leaves the job as it was asked for.
    std::ranges::stable_partition(
        all, [](const Remedy& remedy) { return remedy.levers.front().kind == Lever::Kind::Budget; });
    // Nodes at two sites are no cluster any more.
    std::ranges::stable_partition(
        all, [](const Remedy& remedy) { return remedy.step != Step::LetDiffer || remedy.policy.worksAsOne(); });
    if (assumed) all.insert(all.begin(), *assumed);
    for (const auto& other : {combined, smallerNeed})
        if (other) all.push_back(*other);
    return all;
}

Shortfall explainShortfall(const Plan& plan, const Deadline& deadline)
{
    return plan.hasFleet() ? Shortfall() : Investigation(plan, deadline).run();
}

bool isToBlame(const Lever& lever, const Shortfall& shortfall, const Plan& plan)
{
    if (isKnown(plan.costOverBudget) && lever.kind == Lever::Kind::Safeguard) return false;
    return std::ranges::count(shortfall.conflict, lever) > 0;
}

std::vector<const Check*> soleObstacles(const Ranking& ranking, std::size_t most)
{
    std::vector<std::pair<Row, const Check*>> blocked;
    for (const Check& check : ranking.checks) {
        // Most of a catalog has no card at all, which is no news.
        if (check.kind == CheckKind::JobCards || (check.kind == CheckKind::Unit && ranking.policy.speeds.model.isSet()))
            continue;
        if (const Row count = ranking.failingOnly(check).count(); count > 0) blocked.emplace_back(count, &check);
    }
    std::ranges::stable_sort(blocked, std::greater(), &std::pair<Row, const Check*>::first);
    std::vector<const Check*> checks(std::min(most, blocked.size()));
    for (std::size_t place = 0; place < checks.size(); ++place) checks[place] = blocked[place].second;
    return checks;
}

} // namespace muster
