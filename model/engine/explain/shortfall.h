#pragma once

#include "engine/explain/remedy.h"
#include "engine/explain/replanning.h"

namespace muster {

/// Why there is no valid fleet, and the ways out.
struct Shortfall {
    enum class Cause {
        /// Proven, and `conflict` names the levers.
        Conflict,
        /// Proven whatever the constraints and rules.
        TooFewOffers,
        UnknownCosts,
        /// Some jobs fit no offer.
        UnplacedJobs,
        /// The walk missed a fleet that exists.
        Walk,
        /// Neither a fleet nor a proof was found in time.
        TimeLimit,
    };
    Cause cause = Cause::TimeLimit;
    /// Together these allow no fleet, and without any one of them the others do.
    std::vector<Lever> conflict;
    /// The smallest change to each constraint, rule or limit that is enough by itself.
    std::vector<Remedy> relaxations;
    /// Where assuming the figures that some offers lack is enough.
    std::optional<Remedy> assumed;
    std::optional<Remedy> smallerNeed;
    /// Where no single change is enough, several removed at once.
    std::optional<Remedy> combined;
    /// No search ran out of time, so no remedy is missing or larger than it must be.
    bool isComplete = true;

    std::vector<Remedy> remedies() const;
};

/// Empty for a plan with a fleet.
Shortfall explainShortfall(const Plan& plan, const Deadline& deadline);

/// The checks that alone keep offers out, most offers first.
std::vector<const Check*> soleObstacles(const Ranking& ranking, std::size_t most);

/// Whether it is in the conflict. Over a budget, every safeguard keeps out something cheaper, so none is singled out.
bool isToBlame(const Lever& lever, const Shortfall& shortfall, const Plan& plan);

} // namespace muster
