#pragma once

#include "engine/fleet/plan.h"

namespace muster {

/// One page for whoever approves the spend. It has no scripts and loads nothing.
std::string planHtml(const Plan& plan, const std::stop_token& stop = {});

} // namespace muster
