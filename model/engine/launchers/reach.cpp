#include "engine/launchers/reach.h"

#include "engine/launchers/barriers.h"
#include "engine/launchers/dstack_backends.h"
#include "engine/query/matching.h"

namespace muster {
namespace {

Barriers barriersOf(Launcher launcher, const Market& market, const Policy& policy)
{
    switch (launcher) {
    case Launcher::Any: return {};
    case Launcher::Vast: return vastBarriers(market, policy);
    case Launcher::SkyPilot: return skypilotBarriers(market, policy);
    case Launcher::Dstack: return dstackBarriers(market, policy);
    case Launcher::Ec2Fleet:
    case Launcher::Karpenter: return awsBarriers(market, policy);
    }
    return {};
}

} // namespace

Reach::Reach(Launcher launcher, const Policy& policy, const OfferTable& table)
    : m_launcher(launcher), m_barred(table.size()), m_rentedSingly(table.size()), m_replaced(table.size())
{
    const Listing& listing = table.listing();
    const RowSet listed = RowSet::firstRows(table.size(), listing.listedCount()) - listing.owned - listing.purchased;
    const auto add = [&](const std::string& why, RowSet rows, RowSet& all) {
        rows = std::move(rows) & listed;
        // A reserved twin is launched as its on-demand offer.
        for (Row twin = listing.listedCount(); twin < listing.offerCount; ++twin)
            if (rows.contains(listing.listedAs(twin))) rows.insert(twin);
        all = std::move(all) | rows;
        m_reasons.emplace_back(why, std::move(rows));
    };
    add("it is a commitment with no on-demand offer to launch", listing.committed, m_barred);
    for (const Barrier& barrier : barriersOf(launcher, table.market(), policy))
        add(barrier.why, matching(barrier.query, table),
            barrier.isForClusters  ? m_rentedSingly
            : barrier.rentsTheLike ? m_replaced
                                   : m_barred);
}

std::string Reach::whyNot(Row row) const
{
    for (const auto& [why, rows] : m_reasons)
        if (rows.contains(row)) return why;
    return {};
}

double leastDiskGb(Launcher launcher, std::string_view provider)
{
    if (launcher == Launcher::Dstack && dstackBackendFor(provider)) return dstackBackendFor(provider)->leastDiskGb;
    if (launcher == Launcher::SkyPilot) return provider == "gcp" ? 50 : provider == "aws" ? 45 : 0;
    return launcher == Launcher::Vast && provider == "vast" ? 10 : 0;
}

} // namespace muster
