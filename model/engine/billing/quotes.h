#pragma once

#include "engine/market/market.h"

namespace muster {

/// A row names here the later fields that are only labels on it. Rows stored before those fields had a meaning get
/// it, and it follows them into sheets and exports.
inline constexpr std::string_view plainColumnsKey = "plain_columns";

inline constexpr double hoursPerMonth = 720;

/// Whether `currency`, `price_per`, `min_hours` or `life_hours` has an effect on some row, which format version 1
/// cannot hold.
bool hasQuoteTerms(const Market& market);

/// For a market stored in format version 1: its prices stand, whatever those four columns say.
MarketPtr withPricesStanding(const MarketPtr& market);

/// Of a market whose quotes are applied.
bool isQuotedByMonth(const Market& converted, Row row);

} // namespace muster
