#pragma once

#include "engine/fleet/fleet_model.h"

namespace muster {

/// Walks the ranks once. The result keeps every upper limit, but may be short of a lower one.
Fleet cheapestFirst(const FleetModel& model);

} // namespace muster
