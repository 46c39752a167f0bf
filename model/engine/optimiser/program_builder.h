#pragma once

#include "engine/optimiser/program.h"

#include <stop_token>

namespace muster {

/// What the objective `LeastCost` minimises. Without credits the value is the cost.
enum class Aim {
    Value,
    /// Among the fleets within the problem's `mostValue`.
    CostAtValue,
};

/// Leaves out only what cannot improve on some optimum that stays in, and never the variables of `kept`.
/// Throws Unbounded.
Program buildProgram(const Problem& problem, Aim aim, const Fleet& kept, bool reduces, const std::stop_token& stop);

} // namespace muster
