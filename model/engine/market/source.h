#pragma once

#include "engine/market/market.h"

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
    Repeats repeats;
    /// A saved Vast.ai reply that does not say its type, and has the least bid as every price.
    bool mayBeBids = false;
    /// A marketplace as it stood at `time`, which outdates earlier listings. A re-check of some machines is none.
    bool isListing = false;
    /// For a file that its name or folder dates: its name without the date. The newest of a series stands.
    std::string series;

    // In a snapshot only.
    /// How many of its offers a newer listing outdated, and that source's name.
    Row setAside = 0;
    std::string setAsideFor;
    /// Its offers are these rows.
    Row firstRow = 0;
    Row rowCount = 0;

    bool operator==(const SourceInfo&) const = default;
};

struct AdvisedBands;

struct Source {
    SourceInfo info;
    MarketPtr market = std::make_shared<const Market>();
    /// Set for AWS's Spot Instance Advisor, which has no offers, and adds a field to those of other sources.
    std::shared_ptr<const AdvisedBands> bands;

    bool operator==(const Source&) const = default;
};

std::vector<const Market*> marketsOf(const std::vector<Source>& sources);

/// The sources' offers as one market. Notes on each source what was set aside, and which rows are its own.
MarketPtr mergeSources(std::vector<Source>& sources);

/// Replies this close in time are parts of one look at a marketplace.
inline constexpr std::int64_t sameListingSeconds = 3600;

} // namespace muster
