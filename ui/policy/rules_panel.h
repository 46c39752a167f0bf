#pragma once

#include "widgets/section.h"

namespace muster {

class Workspace;

Section* rulesSection(Workspace& workspace);

} // namespace muster
