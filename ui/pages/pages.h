#pragma once

#include "state/live_sources.h"

#include <QWidget>

namespace muster {

class SheetEditor;

SheetEditor* inventoryPage(Workspace& workspace);
SheetEditor* runningPage(Workspace& workspace, LiveSources& live);
QWidget* powerPage(Workspace& workspace);
QWidget* sizeClassesPage(Workspace& workspace);

/// Replaces the policy, inventory and workload with the invented lab, as one undo step.
void loadExampleLab(Workspace& workspace);

} // namespace muster
