#pragma once

#include "engine/billing/cost.h"
#include "engine/billing/totals.h"
#include "engine/demand/levels.h"
#include "engine/market/offer_table.h"
#include "engine/policy/levers.h"
#include "engine/policy/safeguards.h"
#include "engine/ranking/throughput.h"
#include "engine/sizing/sizer.h"

#include <stop_token>

namespace muster {

class Reach;

enum class CheckKind {
    UnknownCost,
    Constraint,
    Safeguard,
    Launcher,
    Disk,
    TimeLeft,
    Deadline,
    Stock,
    Unit,
    RuleSum,
    JobWatts,
    JobCards,
    Band,
    Account,
    Lifetime,
    QuotaSum
};

/// One way to be rejected, and every offer that is.
struct Check {
    CheckKind kind;
    /// Into the policy's constraints or rules, the safeguards, or the ranking's quotas, for those kinds.
    std::size_t index = 0;
    RowSet failing;
    /// The rows for which it cannot be told, since they lack a field.
    RowSet undecided;
    /// For a constraint: the running instances that are known to break it.
    std::vector<Row> brokenByRunning;

    bool isBrokenBy(Row running) const { return std::ranges::binary_search(brokenByRunning, running); }
};

/// A rule with its names looked up.
struct BoundRule {
    std::size_t index = 0;
    RowSet counted;
    FieldId sum = field::Instances;
    std::optional<FieldId> by;
    /// It sums what an instance's jobs are allocated, in place of `sum`.
    bool sumsAllocatedWatts = false;
    /// Empty without `by`.
    Groups groups;
};

/// A quota with its names looked up. Its index is among all the accounts' quotas.
struct BoundQuota : BoundRule {
    std::string title;
    double atMost = 0;
    /// By row, where the provider counts other amounts than the offers state; otherwise empty.
    std::vector<double> amounts;
};

/// One row of running instances.
struct Running {
    Row row = 0;
    double count = 1;
    /// The offer of the same name; where there is none, the first running row of that name.
    Row namesake = 0;
    /// Toward the need and the rules. All of them use up stock and cards.
    bool counts = true;
};

enum class OfferStatus { Picked, Eligible, Tail, Rejected };
inline constexpr std::array<std::string_view, 4> offerStatusNames = {"picked", "eligible", "tail", "rejected"};

/// Steps 1 to 5: every offer costed, checked and ranked, with nothing picked yet.
struct Ranking {
    Ranking(SnapshotPtr snapshot, OfferTable rated, Policy requested);

    SnapshotPtr snapshotPtr;
    Policy policy;
    /// With the columns that no lease changes.
    OfferTable ratedTable;
    OfferTable table;
    /// The lease; for a list of jobs, the longest job.
    double hours = 0;
    std::shared_ptr<const RateOrigins> rateOrigins;
    /// Null for a steady demand.
    std::shared_ptr<const Levels> levels;
    BillBasis billBasis;
    FieldId unit = field::Instances;
    std::vector<BoundRule> rules;
    /// Those of the providers that have offers or running instances.
    std::vector<BoundQuota> quotas;
    std::vector<Running> running;
    Held held;
    std::vector<FieldId> sameFields;
    /// The rows that could be in one fleet under `fleet.same`; every row has a group. Empty without it.
    Groups sameValues;

    /// By safeguard: the offers that it keeps out, or would if it were in force.
    std::vector<RowSet> guarded;
    SafeguardSet safeguardsInForce;
    /// In a list of jobs, those that a job's own `where` lifts for that job.
    SafeguardSet liftedForSomeJob;
    /// Of `launch.with`; null where any launcher will do.
    std::shared_ptr<const Reach> reach;

    std::vector<Check> checks;
    RowSet rejected;
    RowSet rejectedTwice;
    /// The offers whose prices the tail compares.
    RowSet tailPopulation;
    /// What the cut takes, before `tail.keep` and the rejections. On the market basis it is the same for every lease.
    std::optional<RowSet> cut;
    RowSet tail;
    /// The most that a unit may cost under the price band.
    double bandLimit = unlimited;
    std::vector<double> classBoundaries;
    std::vector<Row> ranked;
    /// The same as a set.
    RowSet eligible;
    /// From the queries, such as of a name that matches nothing.
    std::vector<std::string> hints;

    const Snapshot& snapshot() const { return *snapshotPtr; }
    const Market& market() const { return table.market(); }
    CostModel costModel() const { return {snapshot(), table, billBasis, hours}; }
    /// The budget bounds what is left to pay with its tax. This is the same bound before tax, or unlimited.
    double mostToPay() const { return snapshot().accounts.beforeTax(policy.budget.value_or(unlimited)); }
    /// What the job takes, in the unit; under a curve, at its peak.
    double load() const;
    /// The load added up over the hours.
    double work() const;
    /// What the instances of this level and the lower ones must reach.
    double needAt(std::size_t level) const;
    /// What the fleet must reach: the load, with a service's headroom.
    double need() const { return load() * policy.traits().overCapacity; }
    /// The policy's levers, then the safeguards in force that keep out some offer.
    std::vector<Lever> levers() const;
    RateOrigin rateOriginOf(Row row) const
    {
        return rateOrigins->ofRow.empty() ? RateOrigin::None : rateOrigins->ofRow[row];
    }
    /// Null without a model.
    const Sizing* sizingOf(Row row) const { return rateOrigins->sized ? &rateOrigins->sized->of(row) : nullptr; }
    /// Whether the launcher, if there is one, can join several instances of the row into a cluster.
    bool launchesTogether(Row row) const;
    /// The fewest and the most instances of the row that make a training run.
    std::pair<double, double> runSizesOf(Row row) const;
    /// Its `throughput` is not the user's own measurement.
    bool hasBorrowedRate(Row row) const
    {
        return rateOriginOf(row) == RateOrigin::Table || rateOriginOf(row) == RateOrigin::Estimate ||
               rateOriginOf(row) == RateOrigin::Model;
    }
    FieldId tailPriceField() const
    {
        return policy.tail.basis == TailBasis::Market ? field::ListedGpuPrice : field::GpuPrice;
    }

    Check& addCheck(CheckKind kind, std::size_t index, RowSet failing);
    const Check* findCheck(CheckKind kind, std::size_t index) const;
    RowSet failingOnly(const Check& check) const { return check.failing - rejectedTwice; }
    RowSet passingAllBut(const Check& check) const { return (snapshot().offers - rejected) | failingOnly(check); }
};

using RankingPtr = std::shared_ptr<const Ranking>;

/// Throws InputError for a policy that is invalid or names fields that the market lacks.
RankingPtr rankOffers(SnapshotPtr snapshot, Policy policy, const std::stop_token& stop = {});

/// The same offers and policy for another of a batch's leases.
RankingPtr rankForLease(const Ranking& other, double hours, const std::stop_token& stop = {});

/// The `status` column, given which offers are picked.
void defineStatus(OfferTable& table, RowSet rejected, RowSet tail, RowSet picked);

} // namespace muster
