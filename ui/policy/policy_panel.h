#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

/// The window's left side: fleet, constraints, rules, cost model and cheap tail.
QWidget* policyPanel(Workspace& workspace);

} // namespace muster
