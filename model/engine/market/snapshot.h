#pragma once

#include "engine/market/card_claims.h"

namespace muster {

enum class SourceKind { File, Sample, Inventory, Catalog, Live };

/// Where some offers came from, and how far they can be trusted.
struct SourceInfo {
    std::string name;
    SourceKind kind = SourceKind::File;
    /// Unix time of the prices; 0 where nothing tells.
    std::int64_t time = 0;
    Row offers = 0;
    Row skipped = 0;
    std::string coverage;
    /// Why the last load failed. The offers, if any, are then older ones.
    std::string error;
    std::vector<std::string> warnings;
    /// Its offers come from a saved plan, which holds all its sources' offers as one.
    bool isSaved = false;

    bool operator==(const SourceInfo&) const = default;
};

struct Source {
    SourceInfo info;
    MarketPtr market = std::make_shared<const Market>();

    bool operator==(const Source&) const = default;
};

std::vector<const Market*> marketsOf(const std::vector<Source>& sources);

/// Everything that a plan is made from, apart from the policy. Never changed once made.
struct Snapshot {
    /// The offers, then the running instances, so that one query or sum covers both.
    MarketPtr market;
    Row offerCount = 0;
    std::vector<double> runningCounts;
    std::vector<SourceInfo> sources;

    RowSet offers;
    RowSet spot;
    RowSet owned;
    RowSet catalog;
    Groups hosts;
    Groups machines;
    CardClaims cards;
    /// Offers by GPU model, memory and market.
    Groups models;
    /// The same groups, holding only marketplace offers with GPUs.
    Groups tailGroups;
    /// One machine within one tail group; an offer with no machine is its own.
    Groups tailEntrants;

    /// The provider's place and the start of the id, which settle most ties without reading any text.
    std::vector<std::pair<Code, std::uint64_t>> nameKeys;

    bool namedBefore(Row left, Row right) const
    {
        return nameKeys[left] != nameKeys[right] ? nameKeys[left] < nameKeys[right] : market->namedBefore(left, right);
    }
    Row size() const { return market->size(); }
    double runningCount(Row row) const { return runningCounts[row - offerCount]; }
    bool isInvented() const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// Live sources, then later ones, win where two have an offer of the same name. A `count` column multiplies a
/// running instance.
SnapshotPtr makeSnapshot(const std::vector<Source>& sources, const MarketPtr& running = nullptr);

} // namespace muster
