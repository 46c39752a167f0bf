#pragma once

#include "engine/optimiser/program.h"

#include <stop_token>

namespace muster {

/// Leaves out only what cannot improve on some optimum that stays in, and never the variables of `kept`.
/// Throws Unbounded.
Program buildProgram(const Problem& problem, const Fleet& kept, bool reduces, const std::stop_token& stop);

/// The variables less those that others can always replace. Those of `kept` stay.
std::vector<Row> undominated(const Problem& problem, const Fleet& kept, const std::stop_token& stop);

} // namespace muster
