#pragma once

#include "engine/fleet/plan.h"

namespace muster {

/// What a reader of the plan could otherwise take for granted: the sources' faults first.
std::vector<std::string> planWarnings(const Plan& plan, const FleetModel& model);

} // namespace muster
