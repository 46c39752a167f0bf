#pragma once

#include "engine/explain/bill_insights.h"

namespace muster {

/// Empty where nothing runs, where some running instance's price is unknown, and where moving saves under 1%.
std::optional<Swap> cheaperSwap(const Plan& plan, const Deadline& deadline);

} // namespace muster
