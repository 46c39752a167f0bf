#pragma once

#include "widgets/section.h"

#include <functional>

namespace muster {

class Workspace;

Section* costSection(Workspace& workspace, const std::function<void()>& showAccounts);
Section* tailSection(Workspace& workspace);

} // namespace muster
