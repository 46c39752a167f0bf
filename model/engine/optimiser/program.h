#pragma once

#include "engine/optimiser/problem.h"

namespace muster {

/// Counts by variable of a program, in ascending order; absent ones are 0.
using Counts = std::vector<std::pair<int, double>>;

/// A problem as the solver takes it: minimise the costs under bounded sums. Variables keep the problem's order and
/// sums come in order of first use, so the numbering of rows and groups cannot reach the solver.
struct Program {
    struct Variable {
        Row row;
        double cost;
        double most;
        bool isWhole = true;
        /// In a narrowed program: its count and its reduced cost in the relaxation.
        double relaxed = 0;
        double reducedCost = 0;
    };
    struct Term {
        int sum;
        double amount;
    };
    struct Sum {
        double lower;
        double upper;
        /// No helper counts in it.
        bool isPlain = true;
        /// In a narrowed program: its bounds raise the cost by much, against what a unit of need does.
        bool isCostly = false;
    };

    std::vector<Variable> variables;
    /// From here on, variables are a share's total, the mark of a group that reaches a spread's minimum, or the cost
    /// beyond a credit. Each follows from the sum of its first term.
    int firstHelper = 0;
    std::vector<Sum> sums;
    std::vector<Term> terms;
    std::vector<std::size_t> termStarts{0};
    /// What one unit of a variable's cost is worth in the problem.
    double costScale = 1;
    bool hasWholeCosts = false;
    /// Where only shares could limit the most units: reaching this many shows that they do not.
    std::optional<Pick> endless;

    int size() const { return static_cast<int>(variables.size()); }
    std::span<const Term> termsOf(int variable) const
    {
        return {terms.data() + termStarts[variable], terms.data() + termStarts[variable + 1]};
    }
    double costOf(const Counts& counts) const;
    /// A solution must cost less than this to beat one that costs `cost`.
    double toBeat(double cost) const;
    Counts countsOf(const Fleet& fleet) const;
    Fleet fleetOf(const Counts& counts) const;

    /// A sum of multiples of 8 that must reach 37 must reach 40, and the solver proves far more from that.
    void roundSums();
};

} // namespace muster
