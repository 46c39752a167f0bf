#pragma once

#include "engine/explain/bill_insights.h"

namespace muster {

/// Empty where no spot offer keeps the policy, and where the goal is not the cheapest fleet.
std::optional<BreakEven> spotBreakEven(const Plan& plan, const Deadline& deadline);

} // namespace muster
