#pragma once

#include "engine/explain/comparison.h"
#include "engine/explain/shortfall.h"
#include "formats/io/table.h"

namespace muster {

std::string planText(const Plan& plan);
std::string explanationText(const Plan& plan, const std::vector<RulePrice>& prices, const Shortfall& shortfall);
/// Prices where there is a fleet, and otherwise the remedies.
Table explanationTable(const Plan& plan, const std::vector<RulePrice>& prices, const Shortfall& shortfall);
std::string comparisonText(const PlanComparison& comparison);

} // namespace muster
