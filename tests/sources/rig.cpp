#include "rig.h"

#include <QDir>

namespace muster::test {

void startAfresh()
{
    QDir(scratch("muster")).removeRecursively();
    for (const char* name : {"VAST_API_KEY", "RUNPOD_API_KEY", "SHADEFORM_API_KEY"}) qputenv(name, key.c_str());
}

Rig::Rig(const LoopbackServer::Handler& handler, LoopbackServer::Protocol protocol) : server(handler, protocol)
{
    using namespace std::chrono_literals;
    client.limits = {.stall = 30s, .replyBytes = 1 << 20, .firstBackOff = 1ms, .rateWindow = 1ms};
    for (const Provider& provider : providers()) client.addAddress(provider.name + "=" + server.address());
}

Fetched Rig::load(const std::string& name, std::string_view policy, int rows)
{
    return QCoro::waitFor(client.load({name, parsePolicy(policy), rows}, false, {}, ignoreProgress))
        .value_or(Fetched());
}

std::string Rig::call(const std::function<void(Connection&)>& work)
{
    return QCoro::waitFor(client.call("vast", work, {}, ignoreProgress));
}

LoopbackServer::Handler always(const Answer& answer)
{
    return [answer](const Asked&) { return answer; };
}

} // namespace muster::test
