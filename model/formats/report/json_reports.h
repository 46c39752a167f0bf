#pragma once

#include "engine/explain/comparison.h"
#include "engine/explain/explanation.h"

class QJsonObject;

namespace muster {

struct WordedNotice;

QJsonObject noticeJson(const WordedNotice& notice);

std::string planJson(const Plan& plan, const std::stop_token& stop = {});
/// One offer a line within the array.
std::string offersJson(const Plan& plan, const std::vector<Row>& rows);
std::string explanationJson(const Plan& plan, const Explanation& explanation);
std::string comparisonJson(const PlanComparison& comparison);

} // namespace muster
