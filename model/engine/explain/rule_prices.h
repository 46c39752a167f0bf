#pragma once

#include "engine/explain/levers.h"
#include "engine/fleet/plan.h"

namespace muster {

struct RulePrice {
    Lever lever;
    /// The cost now less the cost without it; unknown where either has no fleet.
    double saving = unknown;
    /// With the goal `most`, what the fleet would gain; unlimited where nothing else bounds it.
    double extraUnits = unknown;
    /// Both fleets are proven best.
    bool isProven = false;
};

/// The same offers under another policy; null where that policy has no bound.
PlanPtr replanned(const Plan& plan, const Policy& policy, const Search& search);

RulePrice priceOf(const Lever& lever, const Plan& plan, const std::stop_token& stop = {});
std::vector<RulePrice> rulePrices(const Plan& plan, const std::stop_token& stop = {});

/// The true cost of the fleet that the listed hourly price would choose from the same offers.
/// Unknown where there is none, or the goal is `most`.
double costByListedPrice(const Plan& plan, const std::stop_token& stop = {});

} // namespace muster
