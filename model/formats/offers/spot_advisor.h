#pragma once

#include "engine/market/source.h"

namespace muster {

/// Whether JSON is that of AWS's Spot Instance Advisor.
bool isSpotAdvisor(std::string_view text);

/// A source with no offers, and the bands for Linux.
Source readSpotAdvisor(std::string_view text);

} // namespace muster
