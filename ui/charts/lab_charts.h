#pragma once

#include "charts/chart_view.h"
#include "engine/power/placement.h"
#include "engine/power/size_census.h"

namespace muster {

using PowerPlanPtr = std::shared_ptr<const PowerPlan>;

/// Each machine's allocated against its available watts, with its own cap. These charts keep a
/// reference to their data; call `refresh` when it changes.
ChartView* machineChart(const PowerPlanPtr& power);
/// The cluster cap over the launches.
ChartView* capChart(const PowerPlanPtr& power);

/// The speeds with the boundaries between their classes.
ChartView* speedChart(const std::shared_ptr<const SpeedDistribution>& distribution);

} // namespace muster
