#pragma once

#include "engine/base/text.h"
#include "formats/policy/policy_toml.h"
#include "sources/source_client.h"
#include "support/fixtures.h"
#include "support/stand_ins.h"

namespace muster::test {

inline const std::string key = "0123456789abcdef-test-key";

inline void ignoreProgress(const std::string&) {}

/// No cache and no history, and a key for every source.
void startAfresh();

/// A client that waits only for milliseconds, with every source at one loopback server.
struct Rig {
    explicit Rig(const LoopbackServer::Handler& handler,
                 LoopbackServer::Protocol protocol = LoopbackServer::Protocol::Plain);

    Fetched load(const std::string& name, std::string_view policy = {}, int rows = defaultRowAllowance);
    /// With Vast.ai's connection. Gives the error.
    std::string call(const std::function<void(Connection&)>& work);

    LoopbackServer server;
    SourceClient client;
};

LoopbackServer::Handler always(const Answer& answer);

} // namespace muster::test
