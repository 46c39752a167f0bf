#pragma once

#include "widgets/section.h"

namespace muster {

class Workspace;

Section* constraintsSection(Workspace& workspace);

} // namespace muster
