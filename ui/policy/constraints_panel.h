#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

QWidget* constraintsPanel(Workspace& workspace);

} // namespace muster
