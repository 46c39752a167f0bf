#pragma once

#include "engine/fleet/plan.h"

namespace muster {

/// What offers are ranked by, in a size that people quote: a GPU-hour, 1,000 units of work, or a whole instance.
class UnitCost {
public:
    /// Keeps a reference to the plan.
    explicit UnitCost(const Plan& plan);

    /// The unit is an instance, so an offer's figure is its cost for the lease.
    bool isOfInstance() const { return m_plan.ranking->unit == field::Instances; }
    /// How much work a figure is for; 1 where no work is counted.
    double lot() const { return m_lot; }
    double of(Row row) const;

private:
    const Plan& m_plan;
    double m_lot = 1;
};

/// Judged by the picks, or else by the best offer that could be picked.
bool wantsGpus(const Plan& plan);

} // namespace muster
