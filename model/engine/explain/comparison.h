#pragma once

#include "engine/fleet/plan.h"

namespace muster {

struct FleetChange {
    /// In the newer plan's table, or for what is gone, the older's.
    Row row = 0;
    double count = 0;
    double oldPrice = unknown;
    double newPrice = unknown;
    /// Of one instance.
    double oldCost = unknown;
    double newCost = unknown;
};

struct PolicyChange {
    std::string key;
    /// Empty for a clause or rule that one side lacks.
    std::string before;
    std::string after;
};

/// Of whole fleets, so an old pick that now runs is neither gone nor added.
struct PlanComparison {
    PlanPtr older;
    PlanPtr newer;
    std::vector<FleetChange> added;
    std::vector<FleetChange> gone;
    std::vector<FleetChange> repriced;
    std::vector<PolicyChange> policy;

    /// Unknown unless both have a fleet.
    double costChange() const;
};

PlanComparison compared(const PlanPtr& older, const PlanPtr& newer);

/// Names an offer from one day to the next. Vast.ai changes a slice's id between requests, so
/// there it is the machine, the number of cards and the market.
std::string trackingKey(const Market& market, Row row);

/// The same offers in a newer snapshot, where they are still in stock.
std::vector<std::optional<Row>> traced(const Market& older, const std::vector<Row>& rows, const Snapshot& newer);

/// A sentence for each pick that has vanished or changed its price.
std::vector<std::string> pickNews(const Plan& older, const Snapshot& newer);

} // namespace muster
