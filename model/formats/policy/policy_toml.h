#pragma once

#include "engine/policy/policy.h"

#include <QString>

namespace muster {

/// Refuses an unknown key, naming its line and the nearest known one.
Policy parsePolicy(std::string_view toml);
Policy readPolicyFile(const QString& path);

/// Only what differs from the defaults.
std::string policyToml(const Policy& policy);

/// Applies "fleet.need=8". A list takes a TOML array to replace it, or one more clause.
void applyAssignment(Policy& policy, std::string_view assignment);

} // namespace muster
