#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

/// The fleet's cost parts, its use of each rule, and its mix.
QWidget* fleetChart(const Workspace& workspace);

/// Total cost against fleet size. A click sets the need.
QWidget* sizeChart(Workspace& workspace);

} // namespace muster
