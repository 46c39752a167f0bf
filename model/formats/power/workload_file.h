#pragma once

#include "engine/power/placement.h"
#include "formats/io/sheet.h"

namespace muster {

/// CSV, or Electron's JSON. Refuses a bad row, since a missing job would understate the load.
Workload parseWorkload(std::string_view text);
Sheet workloadSheet(const Workload& workload);

} // namespace muster
