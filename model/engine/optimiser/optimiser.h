#pragma once

#include "engine/fleet/fleet_model.h"

namespace muster {

enum class PlanStatus { Optimal, Feasible, Infeasible, Short };

struct Solution {
    PlanStatus status = PlanStatus::Short;
    Fleet picks;
    /// No valid fleet of this size costs less; unknown where nothing was proved.
    double lowerBound = unknown;
    /// With the goal `most`, no valid fleet holds more.
    double mostUnits = unknown;

    bool hasFleet() const { return status == PlanStatus::Optimal || status == PlanStatus::Feasible; }
};

struct Search {
    std::stop_token stop;
    /// A fleet that stands unless a better one is found, so that a saved plan replays the same.
    Fleet start;
    /// Any valid fleet will do.
    bool stopsAtFirstFleet = false;
    /// Off only to check the reductions against the whole model.
    bool reduces = true;
};

/// The best valid fleet, or the best found within the policy's time limit. Throws Stopped, and
/// InputError where the goal is unbounded.
Solution optimise(const FleetModel& model, const Search& search = {});

} // namespace muster
