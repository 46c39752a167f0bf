#pragma once

#include "engine/fleet/plan.h"

namespace muster {

/// A summary and the fleet in the user's currency, then the cost parts, policy, sources and every field in US dollars.
std::string planWorkbook(const Plan& plan);

} // namespace muster
