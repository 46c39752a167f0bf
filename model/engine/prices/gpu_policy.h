#pragma once

#include "engine/policy/policy.h"
#include "engine/prices/price_grid.h"

namespace muster {

/// A new policy for the row's GPU in this market, with each of the conditions that a policy can hold.
Policy policyForGpu(const GridRow& row, bool isSpot, const std::vector<std::string>& conditions, const Market& market);

} // namespace muster
