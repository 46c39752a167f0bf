#pragma once

#include "engine/explain/bill_insights.h"
#include "engine/explain/rule_prices.h"
#include "present/answer/answer_text.h"
#include "present/table/table.h"

namespace muster {

/// "$94.00 (33%) less than holding the peak"; empty without a curve, and where nothing is saved.
std::string peakSavingText(const Plan& plan);
/// What a curve saves, and what commitments and purchases bind the user to.
Facts timeFacts(const Plan& plan, const BillInsights& insights);
/// The same as sentences.
std::vector<std::string> timeSentences(const Plan& plan, const BillInsights& insights);
/// From the price of the safeguard against commitments, which may be null. Empty where they save little.
std::string commitmentSavingText(const Plan& plan, const RulePrice* ofSafeguard);

// These two have no rows without a curve. Each keeps a reference to its plan.
/// For each level: what is on, for how long, and how often it starts.
Table levelTable(const Plan& plan);
/// When each level is in force, by the hour of the plan.
Table timetable(const Plan& plan);

} // namespace muster
