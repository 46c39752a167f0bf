#pragma once

#include "engine/billing/totals.h"
#include "engine/problem/picked.h"

namespace muster {

inline constexpr std::array<std::string_view, 4> planStatusNames = {"optimal", "feasible", "infeasible", "short"};

/// What a fleet, running instances included, holds of one rule; for a `by` rule, its fullest group.
struct RuleUse {
    std::size_t index = 0;
    double amount = 0;
    double atLeast = 0;
    double atMost = unlimited;
    /// For a rule with `groups`, how many reach the minimum, and how many must.
    int groups = 0;
    int leastGroups = 0;
};

/// A saved fleet that would no longer come out as it was stored. It is shown as stored all the same.
struct AsSaved {
    /// The stored total, which stands as the plan's cost. The bill's parts are today's.
    double cost = 0;
    bool keepsPolicy = true;
};

/// How a plan was arrived at, where a reader should know.
struct Provenance {
    /// With no valid fleet: what is to pay, with tax, for one that keeps all but the budget.
    double costOverBudget = unknown;
    bool isCheapestOverBudget = false;
    std::optional<AsSaved> saved;
    /// Under a curve: the cost of the best fleet that is held at the peak throughout.
    double costAtPeak = unknown;
};

/// The answer for one snapshot and policy. Never changed once made.
struct Plan : Solution, Provenance {
    explicit Plan(Picked picked, Provenance provenance = {});

    RankingPtr ranking;
    FleetProblem problem;
    /// One for each pick, in the same order. In a list of jobs or under a curve, an offer can be in several.
    std::vector<Line> lines;
    /// In a list of jobs: the running instances that take some, by what they hold, and the jobs that fit no offer.
    std::vector<Line> busyRunning;
    std::vector<std::size_t> unplaced;
    Totals totals;
    /// The ranking's table, with the picks in its `status`.
    OfferTable table;
    /// Running instances included, as far as they count.
    double units = 0;
    double runningUnits = 0;
    /// By OfferStatus.
    std::array<Row, 4> counts{};
    std::vector<RuleUse> ruleUses;
    /// In the order of the ranking's quotas.
    std::vector<RuleUse> quotaUses;

    const Policy& policy() const { return ranking->policy; }
    const Market& market() const { return table.market(); }
    const Snapshot& snapshot() const { return ranking->snapshot(); }
    DisplayCurrency currency() const { return snapshot().currency(); }
    const SnapshotPtr& snapshotPtr() const { return ranking->snapshotPtr; }
    std::string_view statusName() const { return planStatusNames[static_cast<std::size_t>(status)]; }
    OfferStatus statusOf(Row row) const { return static_cast<OfferStatus>(table.column(field::Status).code(row) - 1); }
    /// The lease; for a list of jobs, the longest job.
    double hours() const { return ranking->hours; }
    /// Of one instance of the row: its first line's if it is picked, and otherwise for the lease.
    Line lineOf(Row row) const;
    /// The longest that a pick takes, with its start and expected restarts.
    double finishHours() const;
    /// The share of its value by which a better fleet might be lower; unknown where nothing was proved.
    double gap() const { return totals.value > 0 ? 1 - lowerBound / totals.value : lowerBound; }
    /// The share of the lower bound by which its value is above it.
    double excessOverBound() const { return gap() / (1 - gap()); }
    /// Unknown unless it is a batch or a service.
    double costPerWork() const;
    /// The total rests on an assumed price or lifetime, or on a rate that is not the user's own.
    bool isEstimate() const;
    /// Some of the fleet's speeds come from the formulas for a model.
    bool restsOnModel() const;
    /// The running instances that count, followed by the picks.
    Fleet wholeFleet() const;
    /// Whether the offer's whole stock already runs.
    bool isUsedUp(Row row) const { return problem.stockUsed.contains(row) && problem.stockOf(row) < 1; }
    /// Ranked offers in rank order, then the rest by price.
    std::vector<Row> listedOrder() const;
};

using PlanPtr = std::shared_ptr<const Plan>;

} // namespace muster
