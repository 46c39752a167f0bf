#pragma once

#include "engine/fleet/plan.h"

namespace muster {

/// A workbook with the picks, the cost parts, the policy and the sources.
std::string planWorkbook(const Plan& plan);

} // namespace muster
