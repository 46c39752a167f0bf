#pragma once

#include "engine/plan/plan.h"

namespace muster {

/// What offers are ranked by, in a size that people quote: a GPU-hour, 1,000 units of work, or a whole instance.
class UnitCost {
public:
    /// Keeps a reference to the plan.
    explicit UnitCost(const Plan& plan);

    /// How much work a figure is for; 1 where no work is counted.
    double lot() const { return m_lot; }
    double of(Row row) const;

private:
    const Plan& m_plan;
    double m_lot = 1;
};

/// An offer's figure is its cost for the lease. Not so for a list of jobs, where each machine has its own lease.
bool isCostedByInstance(const Plan& plan);

/// The job counts vCPUs or RAM, or none of its list takes a card. A machine with cards is then picked only for the
/// rest.
bool usesNoGpus(const Plan& plan);
/// Judged by the picks, or else by the best offer that could be picked.
bool wantsGpus(const Plan& plan);

} // namespace muster
