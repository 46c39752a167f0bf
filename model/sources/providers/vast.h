#pragma once

#include "engine/fleet/plan.h"
#include "sources/providers/providers.h"

namespace muster {

/// Vast.ai answers with a sample, so this asks again for ever narrower parts of the policy's scope.
Fetched fetchVast(Connection& connection, const FetchRequest& request);
void probeVast(Connection& connection);
/// From the files in which the Vast CLI keeps it.
ApiKey keyOfVastCli();

/// Empty unless the policy now admits offers that a search left out.
std::string reachWarning(const Fetched& fetched, const Policy& policy);

/// The offers that the picks' machines have now.
struct Recheck {
    /// Machine and market.
    std::vector<std::pair<std::string, std::string>> asked;
    Source fresh;

    /// The same sources, with the fresh offers in place of those machines' old ones.
    std::vector<Source> appliedTo(std::vector<Source> sources) const;
};

inline constexpr std::string_view recheckName = "vast re-check";

Recheck recheckVast(Connection& connection, const Plan& plan);

/// The account's instances, from all pages.
Source fetchVastInstances(Connection& connection);

} // namespace muster
