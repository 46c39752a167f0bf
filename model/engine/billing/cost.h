#pragma once

#include "engine/billing/bill.h"
#include "engine/billing/footprint.h"
#include "engine/billing/lease_terms.h"
#include "engine/billing/snapshot.h"
#include "engine/market/offer_table.h"

#include <span>
#include <tuple>

namespace muster {

/// Over a thousand years. Costs beyond it would swamp all others in the solver, long before they overflow.
inline constexpr double hopelessHours = 1e7;

/// The figures from which an offer's bill follows, however long and often it runs.
struct Tariff {
    /// Offers can be compared only where these agree: the terms, the mean life, and whether loading an image is billed.
    std::tuple<LeaseTerms, double, bool> kind;
    /// By the hour, after any discount.
    double rent = 0;
    double besidesRent = 0;
    double forOneGb = 0;
    /// Before it works, and the part of that for which no rent is due.
    double setupHours = 0;
    double rentFreeHours = 0;
    /// The traffic of each lease, and the fee.
    double traffic = 0;
    double fee = 0;

    /// Of two of one kind: no use of this one costs more. An unknown price of disk is at its worst.
    bool isNoDearerThan(const Tariff& other) const;
    /// Lies under the bill of any lease of `hours`, among those of up to `longest`, and is a straight line.
    double leastCost(double hours, double longest) const;
};

/// The only formula for what one instance costs. Keeps references to the snapshot and to the table's columns.
class CostModel {
public:
    CostModel(const Snapshot& snapshot, const OfferTable& table, BillBasis basis, double hours);

    /// A running instance pays for no start, download, fee or term, since it is past them.
    Bill bill(Row row, Use use) const;
    Bill bill(Row row) const { return bill(row, {m_hours}); }
    /// The bill's `finishHours` alone.
    double finishHours(Row row, double workHours) const;
    /// Empty for an offer that is never lost. Its life is unknown for a spot offer that has none.
    std::optional<Interruptions> interruptionsOf(Row row) const;
    double priceWithDisk(Row row) const;
    /// What jobs can have of the disk that the offer states; unlimited where it states none.
    double diskLeftGb(Row row) const;
    Tariff tariffOf(Row row) const;

    struct LeaseCost {
        double total = 0;
        double ofMoreDisk = 0;
        double finishHours = 0;
    };
    /// The same figures as `bill` gives, for each of many rising leases, and sooner.
    std::vector<LeaseCost> costsOfLeases(Row row, std::span<const double> leases) const;

    /// The fields that the cost needs and that neither the offer, its provider nor an assumption gives.
    std::vector<FieldId> missingFields(Row row) const;
    /// For a price of disk or traffic, or the link speed: whether it is one of those.
    bool lacks(FieldId id, Row row) const;
    /// Whether the policy's assumption is what gives it.
    bool assumes(FieldId id, Row row) const;
    /// The fields that the lease uses and for which the policy assumes nothing.
    std::vector<FieldId> unassumedFields() const;

private:
    /// A figure that an offer may not state.
    struct Input {
        FieldId id;
        bool isNeeded;
        double assumed;
        /// An owned machine's value where it states none.
        double whenOwned;
        /// By the provider's code; empty where the table is not used.
        std::vector<double> byProvider;
    };

    /// Notes in the bill where the figure came from.
    double read(const Input& input, Row row, Bill& bill) const;
    /// Null where this offer's bill does not use the field.
    const Input* inputFor(FieldId id, Row row) const;
    double ownDiskGb(Row row) const;
    Bill billOfLease(Row row, Use use, const LeaseTerms& terms, double startHours) const;
    Bill billOfRuns(Row row, const Runs& runs) const;
    bool isOwnHardware(Row row) const { return m_snapshot.owned.contains(row) || m_snapshot.purchased.contains(row); }
    double downloadHours(Row row, Bill& bill) const;
    double startHours(Row row) const;
    double rentFreeHours(double pulling, Row row) const;
    LeaseTerms termsOf(Row row) const;
    double shareOfWork(Row row, double hours) const;
    double costOfPulling(Row row, double shareOfData, Bill& bill) const;

    const Snapshot& m_snapshot;
    const Market& m_market;
    BillBasis m_basis;
    double m_hours;
    /// Null unless a batch has data or results to split.
    const Column* m_throughput = nullptr;
    Input m_diskPrice;
    Input m_downloadPrice;
    Input m_uploadPrice;
    Input m_linkSpeed;
    /// By the provider's code; empty where the table is not used.
    std::vector<double> m_leastDisksGb;
    /// By the provider's code.
    std::vector<bool> m_billsImageLoading;
};

/// For the image and data of one instance.
double downloadHoursAt(double mbps, const Footprint& footprint);
/// The most work in an hour that a link of this speed can move the input or output for.
double workThrough(double mbps, double gigabytes, const Duty& duty);

} // namespace muster
