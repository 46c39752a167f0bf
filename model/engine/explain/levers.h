#pragma once

#include "engine/policy/policy.h"

namespace muster {

/// One constraint, rule or limit of a policy, which can be given up alone.
struct Lever {
    enum class Kind { Constraint, Rule, MaxPerHost, Budget, PriceFactor, Tail };
    Kind kind = Kind::Constraint;
    /// Into the policy's constraints or rules.
    std::size_t index = 0;
    std::string name;

    /// Switches it off rather than erasing it, so other levers' indexes hold.
    Policy removedFrom(Policy policy) const;
};

/// Those that are in force.
std::vector<Lever> leversOf(const Policy& policy);

} // namespace muster
