#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

QWidget* rulesPanel(Workspace& workspace);

} // namespace muster
