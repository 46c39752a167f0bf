#pragma once

#include "engine/fleet/fleet_model.h"

namespace muster {

/// How much of each limit some picks use.
class Tally {
public:
    explicit Tally(const FleetModel& model, const Fleet& fleet = {});

    void add(Row row, double count);
    double sum(LimitId limit) const { return m_sums[limit]; }
    /// How many more instances of the offer the upper limits allow, stock aside.
    double room(Row row) const;
    /// Among need, budget and rules.
    std::optional<LimitId> brokenSharedLimit() const;
    /// Among the upper limits that this offer counts in.
    std::optional<LimitId> exceededBy(Row row) const;

private:
    const FleetModel& m_model;
    std::vector<double> m_sums;
};

/// The engine's own check, which every fleet passes before it is shown.
bool isValid(const FleetModel& model, const Fleet& fleet);

} // namespace muster
