#pragma once

#include "state/live_sources.h"

#include <QWidget>

namespace muster {

class SheetEditor;

SheetEditor* inventoryPage(Workspace& workspace, const std::function<void()>& openExample);
SheetEditor* runningPage(Workspace& workspace, LiveSources& live);
QWidget* powerPage(Workspace& workspace, const std::function<void()>& openExample);
QWidget* sizeClassesPage(Workspace& workspace);

} // namespace muster
