#pragma once

#include "engine/fleet/plan.h"

namespace muster {

/// What insisting on one eligible offer would mean.
struct WhyNot {
    /// Unknown where no valid fleet was found that holds it.
    double extraCost = unknown;
    double extraUnits = 0;
    /// The rules and limits without any one of which it would fit.
    std::vector<std::string> forbiddenBy;
    /// The upper limits that it would pass beside the present picks.
    std::vector<std::string> inTheWay;
    bool isRunning = false;
    bool isProven = false;

    std::string sentence(const Policy& policy) const;
};

WhyNot whyNot(const Plan& plan, Row row, const std::stop_token& stop = {});

} // namespace muster
