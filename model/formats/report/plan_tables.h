#pragma once

#include "engine/explain/comparison.h"
#include "engine/explain/rule_prices.h"
#include "formats/io/table.h"

namespace muster {

// Each table keeps a reference to its plan.

/// Every field and cost part, in full, under their keys. These read back as offers.
Table offerData(const Plan& plan, std::vector<Row> rows, bool withReasons);
/// The same, with `count` first.
Table pickData(const Plan& plan);

/// A few columns, rounded for reading.
Table offerSummary(const Plan& plan, std::vector<Row> rows);
Table pickSummary(const Plan& plan);

Table costPartTable(const Plan& plan);
Table sourceTable(const Plan& plan);
Table rulePriceTable(const std::vector<RulePrice>& prices);
Table comparisonTable(const PlanComparison& comparison);

/// "8x H100 SXM", or the type or id of an offer without GPUs.
std::string hardwareText(const Market& market, Row row);
/// "$144.00", "+8 units" or a dash.
std::string priceText(const RulePrice& price);
/// "has 16 (at least 8)".
std::string useText(const RuleUse& use);
/// "13 of 13 gpus for 6 h".
std::string coverText(const Plan& plan);
/// "$14.20 for 13 of 13 gpus for 6 h, proven cheapest".
std::string headline(const Plan& plan);
/// "vast: 412 offers, 40 s old", with the error first where there is one.
std::string sourceText(const SourceInfo& source);
/// The time of the oldest prices; 0 where some source does not tell.
std::int64_t priceTime(const Plan& plan);

} // namespace muster
