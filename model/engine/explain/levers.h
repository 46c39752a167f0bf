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

/// For sentences: "the limit per host" for `max_per_host`. A rule's or a constraint's name stays as it is.
std::string spokenName(const std::string& leverName);
std::string spokenNames(std::vector<std::string> leverNames, std::string_view separator = "; ");

/// Those that are in force.
std::vector<Lever> leversOf(const Policy& policy);

} // namespace muster
