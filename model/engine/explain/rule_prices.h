#pragma once

#include "engine/explain/replanning.h"

namespace muster {

struct RulePrice {
    Lever lever;
    /// The plan's value, which without credit is its cost, less that without it; unknown where either has no fleet, or
    /// time ran out.
    double saving = unknown;
    /// With the goal `most`, what the fleet would gain; unlimited where nothing else bounds it.
    double extraUnits = unknown;
    /// Both fleets are proven best.
    bool isProven = false;
};

/// In the order of `leversOf`, and then the quotas.
std::vector<RulePrice> rulePrices(const Plan& plan, const Deadline& deadline);

/// The true cost of the fleet that the listed hourly price would choose from the same offers.
/// Unknown where there is none, or the goal is `most`.
double costByListedPrice(const Plan& plan, const Deadline& deadline);

} // namespace muster
