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

/// "2 added, 1 gone, 0 repriced; the total changes by +$4.20".
std::string changeText(const PlanComparison& comparison);
std::string changeText(const PolicyChange& change);
std::string conflictText(const Shortfall& shortfall);
/// The checks that alone keep offers out, most offers first.
std::vector<const Check*> soleObstacles(const Ranking& ranking, std::size_t most);
/// "212 offers fail only reliability >= 0.98".
std::string obstacleText(const Ranking& ranking, const Check& check);

} // namespace muster
