#pragma once

#include "engine/explain/launch_options.h"

namespace muster {

/// "You can launch this fleet with SkyPilot or dstack." Where none can, it names the best fleet that one can. Empty
/// where there is nothing to rent.
std::string launchText(const LaunchOptions& options, const Plan& plan);
/// Why the next best launcher cannot rent the plan's own fleet; may be empty.
std::string launchObstacleText(const LaunchOptions& options, const Plan& plan);

} // namespace muster
