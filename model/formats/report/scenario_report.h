#pragma once

#include "engine/explain/side_by_side.h"

namespace muster {

/// Scenarios side by side, measured against the first. The format is table, json, csv, html or xlsx; any other is
/// refused. JSON, CSV and the workbook's figures are in US dollars.
std::string scenarioReport(const std::vector<Outcome>& outcomes, std::string_view format);

/// Refuses any other.
void checkScenarioFormat(std::string_view format);

/// "proven cheapest", or why it has no plan.
std::string verdictText(const Outcome& outcome);

} // namespace muster
