#pragma once

#include "widgets/section.h"

#include <functional>

namespace muster {

class Workspace;

/// "What are you running?": the kinds of job, and the few fields of the chosen one.
Section* jobSection(Workspace& workspace, const std::function<void()>& editJobs);

} // namespace muster
