#pragma once

#include "engine/policy/policy.h"

namespace muster {

/// A policy kept under a name, to be set beside others on the same prices.
struct Scenario {
    std::string name;
    Policy policy;

    bool operator==(const Scenario&) const = default;
};

using Scenarios = std::vector<Scenario>;

inline constexpr std::size_t mostScenarios = 4;

/// The name on one line, numbered where one of the scenarios has it already. Refuses an empty or overlong one.
std::string freeName(const Scenarios& scenarios, std::string_view name);

bool holds(const Scenarios& scenarios, const Policy& policy);

/// Refuses one more than the limit.
void addScenario(Scenarios& scenarios, const Scenario& scenario);

} // namespace muster
