#pragma once

#include <glpk.h>

#include <chrono>
#include <exception>
#include <stop_token>
#include <vector>

namespace muster {

/// When a search must end.
class Deadline {
public:
    Deadline(double seconds, std::stop_token stop);

    bool isStopped() const { return m_stop.stop_requested(); }
    /// Throws Stopped where the result is no longer wanted at all.
    bool hasPassed() const;

private:
    std::chrono::steady_clock::time_point m_end;
    std::stop_token m_stop;
};

/// Thrown where GLPK would abort the program.
class SolverFault : public std::exception {};

/// One GLPK problem, silent and guarded. GLPK's state is per thread, and a fault can be cleared
/// only by freeing all of it, so a thread holds one problem at a time.
class GlpkProblem {
public:
    enum class Outcome { Solved, Infeasible, Unfinished };
    /// A row's or column's number, from 1, and its coefficient.
    using Entries = std::vector<std::pair<int, double>>;

    GlpkProblem();
    ~GlpkProblem();
    GlpkProblem(const GlpkProblem&) = delete;
    GlpkProblem& operator=(const GlpkProblem&) = delete;

    glp_prob* get() const { return m_problem; }
    int addRow(double lower, double upper);
    int addColumn(double cost, double most, const Entries& rows);
    /// Runs the simplex method in slices of iterations, so that it can be stopped and still repeats exactly.
    Outcome solveRelaxed(int method, const Deadline& deadline);

private:
    glp_prob* m_problem;
};

} // namespace muster
