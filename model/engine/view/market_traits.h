#pragma once

#include "engine/market/listing.h"

namespace muster {

// What a market must have for a control to bear on it.

/// Only a marketplace's offers with GPUs can be dropped as too cheap.
inline bool hasCheapTail(const Listing& listing) { return listing.tailCandidates.count() > 0; }

inline bool hasHosts(const Listing& listing) { return !listing.market->column(field::Host).isEmpty(); }

inline bool hasOwnedMachines(const Listing& listing) { return listing.owned.count() > 0; }

} // namespace muster
