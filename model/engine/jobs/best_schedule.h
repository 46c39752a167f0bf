#pragma once

#include "engine/problem/fleet_problem.h"
#include "engine/problem/picked.h"

namespace muster {

/// So many instances of a row, each with the same jobs.
struct LoadedInstances {
    Row row = 0;
    double count = 0;
    std::vector<JobCount> jobs;
};
using Placing = std::vector<LoadedInstances>;

/// The best way to run the snapshot's jobs that any search has found, and what is known of all others.
class BestSchedule {
public:
    BestSchedule(RankingPtr ranking, FleetProblem problem);

    const Ranking& ranking() const { return *m_ranking; }
    const FleetProblem& problem() const { return m_problem; }
    bool hasFleet() const { return m_best.solution.hasFleet(); }
    double value() const { return m_value; }
    double cost() const { return m_cost; }
    double bound() const { return m_bound; }

    /// Whether it passes the check. It is kept if it is the best so far; among equals, if it has fewer instances.
    bool consider(const Placing& placing);
    /// No schedule has a lower value; unlimited where there is none. `isExact` says that none of that value costs less.
    void raiseBound(double bound, bool isExact = false);
    /// Gives the bound and forgets it, so that the search can go on among other offers.
    double takeBound();
    void setUnplaced(std::vector<std::size_t> jobs);

    bool isProven() const;
    /// Within half a percent, where searching on seldom finds more.
    bool isNearItsBound() const { return m_bound >= 0.995 * m_value; }
    bool isEnoughFor(const Search& search) const { return isProven() || (search.stopsAtFirstFleet && hasFleet()); }
    Picked result() &&;

private:
    RankingPtr m_ranking;
    FleetProblem m_problem;
    Picked m_best;
    double m_value = unlimited;
    double m_cost = unlimited;
    double m_instances = unlimited;
    double m_bound = 0;
    bool m_isExact = false;
};

/// Whether the bound shows that nothing is better than a packing of this value and cost, or that there is none at all.
bool provesBest(double bound, bool isExact, double value, double cost, const Problem& problem);

} // namespace muster
