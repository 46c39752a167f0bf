#pragma once

#include "engine/prices/price_history.h"

namespace muster {

/// Keeps the lowest prices of a refresh as those of its day, but none of Vast.ai's, as its terms ask.
/// Gives a warning where it fails.
std::optional<std::string> logPrices(const Source& source);

/// What is kept of all sources. A damaged log is passed over.
std::vector<DailyLow> loggedPrices();

} // namespace muster
