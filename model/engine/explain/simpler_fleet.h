#pragma once

#include "engine/plan/plan.h"

namespace muster {

/// The best fleet with one provider and one GPU model, where the plan's own has several.
struct SimplerFleet {
    /// The plan's policy with what keeps the fleet that simple.
    Policy policy;
    /// One of its offers, which names the provider and the model. Empty where no such fleet keeps the policy.
    std::optional<Row> pick;
    /// What it adds to the total that is to pay, with tax.
    double extra = unknown;
    bool isProven = false;
};

/// Of `provider` and `gpu`, those that a simpler fleet would keep the same. Empty where the fleet is that simple
/// already, or is not the user's alone to choose, as with owned or running machines. Jobs may each need their own GPU
/// model, so a list of them keeps to one `region` in its place.
std::vector<FieldId> fieldsToUnify(const Plan& plan);

/// Empty where there are no fields to unify, and where time ran out.
std::optional<SimplerFleet> simplerFleet(const Plan& plan, const Deadline& deadline);

} // namespace muster
