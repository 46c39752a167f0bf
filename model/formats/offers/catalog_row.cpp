#include "formats/offers/catalog_row.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace muster {
namespace {

/// The types that come with these cards; none where the card attaches to any N1 host.
std::vector<std::string> fixedHosts(const std::string& card, double gpus)
{
    static const std::map<std::string_view, std::string_view> series = {
        {"A100", "a2-highgpu"},      {"A100-80GB", "a2-ultragpu"}, {"H100", "a3-highgpu"},
        {"H100-MEGA", "a3-megagpu"}, {"H200", "a3-ultragpu"},      {"B200", "a4-highgpu"}};
    if (card == "L4" && gpus == 1)
        return {"g2-standard-4", "g2-standard-8", "g2-standard-12", "g2-standard-16", "g2-standard-32"};
    if (card == "L4") return {fmt::format("g2-standard-{}", 12 * gpus)};
    if (card == "A100" && gpus == 16) return {"a2-megagpu-16g"};
    if (series.contains(card)) return {fmt::format("{}-{}g", series.at(card), gpus)};
    return {};
}

bool comesWithCards(std::string_view type)
{
    return type.starts_with("a2-") || type.starts_with("a3-") || type.starts_with("a4") || type.starts_with("g2-") ||
           type.starts_with("g4-");
}

/// As SkyPilot chooses: the cheapest with enough vCPUs for the cards and 4 GiB for each of those.
const CatalogRow* cheapestN1Host(const CatalogRow& cards, const std::vector<const CatalogRow*>& hosts)
{
    if (cards.accelerator != "T4" && cards.accelerator != "V100" && cards.accelerator != "P100" &&
        cards.accelerator != "P4")
        return nullptr;
    const double vcpus = cards.accelerator != "T4" ? 8 * cards.gpus : cards.gpus == 4 ? 48 : 4 * cards.gpus;
    const CatalogRow* best = nullptr;
    for (const CatalogRow* host : hosts) {
        const bool suits = host->type.starts_with("n1-") && host->vcpus >= vcpus && host->ramGb >= 4 * vcpus &&
                           host->price > 0 &&
                           (host->type.starts_with("n1-standard") || host->type.starts_with("n1-high"));
        if (suits && (!best || std::tie(host->price, host->type) < std::tie(best->price, best->type))) best = host;
    }
    return best;
}

CatalogRow joined(CatalogRow cards, const CatalogRow& host)
{
    // A host may cost 0 because the cards carry its price, but cards at 0 have no known price.
    const auto sum = [](double ofCards, double ofHost) {
        return ofCards > 0 ? std::rint((ofCards + ofHost) * 1e9) / 1e9 : unknown;
    };
    cards.type = host.type;
    cards.vcpus = host.vcpus;
    cards.ramGb = host.ramGb;
    cards.price = sum(cards.price, host.price);
    cards.spotPrice = sum(cards.spotPrice, host.spotPrice);
    cards.hasCardsPricedApart = true;
    return cards;
}

} // namespace

std::vector<CatalogRow> joinHostsAndCards(const std::vector<CatalogRow>& rows)
{
    std::vector<CatalogRow> offers;
    std::map<std::string, std::vector<const CatalogRow*>> hostsByZone;
    for (const CatalogRow& row : rows) {
        if (row.type.empty()) continue;
        hostsByZone[row.zone].push_back(&row);
        if (!comesWithCards(row.type) || !row.accelerator.empty()) offers.push_back(row);
    }
    for (const CatalogRow& cards : rows) {
        if (!cards.type.empty()) continue;
        const std::vector<const CatalogRow*>& hosts = hostsByZone[cards.zone];
        const std::vector<std::string> types = fixedHosts(cards.accelerator, cards.gpus);
        for (const CatalogRow* host : hosts)
            if (std::ranges::count(types, host->type) > 0) offers.push_back(joined(cards, *host));
        if (const CatalogRow* host = cheapestN1Host(cards, hosts)) offers.push_back(joined(cards, *host));
    }
    return offers;
}

} // namespace muster
