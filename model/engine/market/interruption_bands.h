#pragma once

#include "engine/market/market.h"

#include <map>

namespace muster {

/// How often AWS interrupted each spot type in the past month, as its labels. They are never a lifetime.
struct AdvisedBands {
    using ByType = std::map<std::string, std::string, std::less<>>;
    std::map<std::string, ByType, std::less<>> byRegion;
};

/// In percent.
struct Band {
    double low = 0;
    double high = 100;
};

/// Reads `<5%`, `5-10%` and `>20%`.
std::optional<Band> bandOf(std::string_view label);

RowSet awsSpotOffers(const Market& market);

/// Fills `interruption_band` for AWS's spot offers. A value that a file states stands.
MarketPtr withBands(const MarketPtr& market, const AdvisedBands& bands);

} // namespace muster
