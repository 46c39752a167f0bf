#pragma once

#include "engine/market/card_claims.h"
#include "engine/market/running_figures.h"
#include "engine/market/source.h"

namespace muster {

/// What is on offer and what already runs, with the sets and groups that every plan asks about.
struct Listing {
    /// The offers, then the running instances, so that one query or sum covers both.
    MarketPtr market;
    Row offerCount = 0;
    /// The last offers are reserved twins, which no source lists. For each, the on-demand offer that it stands beside.
    std::vector<Row> twinsOf;
    std::vector<double> runningCounts;
    /// For each running row, the offer of the same name; where there is none, the first running row of that name.
    std::vector<Row> namesakes;
    std::vector<UnmatchedInstance> unmatchedRunning;
    std::vector<SourceInfo> sources;

    RowSet offers;
    RowSet spot;
    RowSet owned;
    RowSet catalog;
    /// Reserved and purchased machines, which are paid for whether they are used or not, and the latter alone.
    RowSet committed;
    RowSet purchased;
    Groups hosts;
    Groups machines;
    CardClaims cards;
    /// Offers by GPU model, memory and market.
    Groups models;
    /// The marketplace offers with GPUs, and the same groups holding only those.
    RowSet tailCandidates;
    Groups tailGroups;
    /// One machine within one tail group; an offer with no machine is its own.
    Groups tailEntrants;

    Row size() const { return market->size(); }
    bool isRunning(Row row) const { return row >= offerCount; }
    Row listedCount() const { return offerCount - static_cast<Row>(twinsOf.size()); }
    bool isTwin(Row row) const { return row >= listedCount() && row < offerCount; }
    /// The row itself, unless it is a twin.
    Row listedAs(Row row) const { return isTwin(row) ? twinsOf[row - listedCount()] : row; }
    /// A marketplace's machine may be gone when it is wanted again.
    bool canBeRestarted(Row row) const
    {
        return (catalog.contains(row) || owned.contains(row)) && !committed.contains(row);
    }
    double runningCount(Row row) const { return runningCounts[row - offerCount]; }
    Row namesakeOf(Row running) const { return namesakes[running - offerCount]; }
    /// Null for a running instance, and where a saved plan does not tell.
    const SourceInfo* sourceOf(Row row) const;
    /// Where a catalog cannot be read reliably for this offer, why; otherwise empty.
    std::string_view caveatOf(Row row) const;
    bool isInvented() const;

    /// Adds the running instances after the offers. A `count` column multiplies one.
    void appendRunning(const Market& running);
    /// Fills in the sets and groups, once the market has all its rows.
    void group();
};

} // namespace muster
