#include "formats/offers/spot_advisor.h"

#include "sources/providers/providers.h"

namespace muster {

Fetched fetchSpotAdvisor(Connection& connection, const FetchRequest& request)
{
    const HttpReply reply = connection.send("/spot-advisor-data.json", {}, conditionsOf(request));
    if (reply.status == 304 && request.last) return *request.last;
    return {readSpotAdvisor(reply.body), validatorsOf(reply)};
}

} // namespace muster
