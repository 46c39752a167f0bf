#pragma once

#include "sources/providers/providers.h"

namespace muster {

/// Vast.ai answers with a sample, so this asks again for ever narrower parts of the policy's scope.
Fetched fetchVast(Connection& connection, const FetchRequest& request);
void probeVast(Connection& connection);
/// From the files in which the Vast CLI keeps it.
ApiKey keyOfVastCli();
/// The two replies on which that client gives up a two-factor session.
bool endsVastSession(const HttpReply& reply);

std::string vastReachWarning(const Fetched& fetched, const Policy& policy);
Recheck recheckVast(Connection& connection, const Plan& plan);
Source fetchVastInstances(Connection& connection);

} // namespace muster
