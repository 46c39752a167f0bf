#pragma once

#include "engine/base/deadline.h"
#include "engine/optimiser/problem.h"

namespace muster {

enum class PlanStatus { Optimal, Feasible, Infeasible, Short };

struct Solution {
    PlanStatus status = PlanStatus::Short;
    Fleet picks;
    /// No valid fleet of this size has a lower value, which without credit is its cost; unknown where nothing was
    /// proved.
    double lowerBound = unknown;
    /// Where the most units are wanted, no valid fleet adds more.
    double mostUnits = unknown;

    bool hasFleet() const { return status == PlanStatus::Optimal || status == PlanStatus::Feasible; }
    bool isProven() const { return status == PlanStatus::Optimal || status == PlanStatus::Infeasible; }
};

struct Search {
    Deadline deadline;
    /// A fleet that stands unless a better one is found, so that a saved plan replays the same.
    Fleet start;
    /// Any valid fleet will do.
    bool stopsAtFirstFleet = false;
    /// A first look, which ends after an effort that is the same on every machine.
    bool isBrief = false;
    /// Off only to check the reductions against the whole model.
    bool reduces = true;
};

} // namespace muster
