#pragma once

#include "engine/fleet/fleet_model.h"

namespace muster {

enum class Objective { LeastCost, MostUnits };

/// Minimise the costs over whole counts. Variables are in rank order and sums in order of first
/// use, so the order of a file's rows cannot reach the solver.
struct Program {
    struct Variable {
        Row row;
        double cost;
        double most;
    };
    struct Term {
        int sum;
        double amount;
    };
    struct Sum {
        double lower;
        double upper;
    };

    std::vector<Variable> variables;
    std::vector<Sum> sums;
    std::vector<Term> terms;
    std::vector<std::size_t> termStarts{0};
    /// What one unit of a variable's cost is worth in the fleet model.
    double costScale = 1;
    bool hasWholeCosts = false;

    int size() const { return static_cast<int>(variables.size()); }
    std::span<const Term> termsOf(int variable) const
    {
        return {terms.data() + termStarts[variable], terms.data() + termStarts[variable + 1]};
    }
    /// A solution must cost less than this to beat one that costs `cost`.
    double toBeat(double cost) const;
};

/// Counts by variable; absent ones are 0.
using Counts = std::vector<std::pair<int, double>>;

double costOf(const Program& program, const Counts& counts);

/// Leaves out only what cannot improve on some optimum that stays in, and never the offers of `kept`.
Program buildProgram(const FleetModel& model, Objective objective, const Fleet& kept, bool reduces,
                     const std::stop_token& stop);

} // namespace muster
