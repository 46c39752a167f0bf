#pragma once

#include "engine/optimiser/solution.h"

namespace muster {

/// The best fleet of a problem that has credits and no parts. Throws Stopped and Unbounded.
Solution optimiseWithCredits(const Problem& problem, const Search& search);

} // namespace muster
