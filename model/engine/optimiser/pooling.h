#pragma once

#include "engine/optimiser/program.h"

namespace muster {

/// A looser program, whose optimum is a lower bound. Offers that add nothing to the objective, as under ample credit,
/// all look equally promising, and there can be thousands. Here they leave the caps that tell them apart at little
/// cost, and those that then count alike become one variable.
struct Pooled {
    explicit Pooled(const Program& narrow);

    Program program;
    /// By variable: those of the narrow program that it stands for, in rank order.
    std::vector<std::vector<int>> members;
};

} // namespace muster
