#pragma once

#include "engine/policy/policy.h"

namespace muster {

/// What a policy is for. It follows from the settings, and is not stored.
enum class JobKind { Machines, Cluster, Batch, Service, Jobs };

JobKind kindOf(const Policy& policy);

} // namespace muster
