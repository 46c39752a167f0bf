#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/launchers/barriers.h"
#include "engine/launchers/default_command.h"

#include <map>

namespace muster {
namespace {

constexpr std::string_view cloudsOfSkypilot =
    "aws azure cudo do fluidstack gcp hyperbolic ibm lambda mithril nebius oci "
    "paperspace primeintellect runpod scp seeweb shadeform vast verda yotta";
constexpr std::string_view cloudsWithoutContainers = "cudo hyperbolic ibm oci primeintellect scp shadeform verda";
constexpr std::string_view skypilotAzureRegions =
    "centralus eastus eastus2 northcentralus southcentralus westcentralus westus westus2 westus3";

/// The sizes in SkyPilot's Vast.ai catalog of May 2026 whose name stands for one card. It drops Ti, Super, NVL and
/// the like from names, so that any other could rent a different card.
std::string_view countsOnVast(std::string_view gpu)
{
    static const std::map<std::string_view, std::string_view> counts = {{"H100 SXM", "2, 4, 8"},
                                                                        {"H200 SXM", "1, 2, 4, 8"},
                                                                        {"L40S", "1, 2, 4"},
                                                                        {"RTX 3090", "1, 2, 4, 5, 8"},
                                                                        {"RTX 4090", "1, 2, 4, 5, 8"},
                                                                        {"RTX 5090", "1, 2, 4, 8"},
                                                                        {"RTX 5880 Ada", "1"},
                                                                        {"RTX 6000 Ada", "2"},
                                                                        {"RTX A5000", "2, 4"},
                                                                        {"RTX A6000", "2"},
                                                                        {"RTX PRO 6000 Workstation", "1, 2"}};
    return counts.contains(gpu) ? counts.at(gpu) : "";
}

} // namespace

bool takesOneNodeATask(std::string_view provider)
{
    return isAmong(provider, "hyperbolic primeintellect runpod scp seeweb shadeform vast verda yotta");
}

Barriers skypilotBarriers(const Market& market, const Policy& policy)
{
    Barriers all = otherProviders(market, cloudsOfSkypilot, "it has no such cloud");
    all.push_back({"instance_type is unknown and (gpu is unknown or gpus is unknown or gpus = 0)",
                   "the offer names neither a type nor its GPUs"});
    all.push_back({"provider = runpod and id ~ \"_COMMUNITY@\"", "it rents only RunPod's secure cloud"});
    std::vector<std::string> sizes;
    for (const std::string& gpu :
         valuesIn(market, field::Gpu, "vast", [](std::string_view name) { return !countsOnVast(name).empty(); }))
        sizes.push_back(fmt::format("gpu = \"{}\" and gpus in [{}]", gpu, countsOnVast(gpu)));
    all.push_back({"provider = vast" + (sizes.empty() ? "" : " and not (" + joined(sizes, " or ") + ")"),
                   "its Vast.ai catalog has no name for just this card and count"});

    all.push_back({.query = "provider = vast and kind = marketplace and instance_type is unknown",
                   .why = "on Vast.ai it chooses an offer of its own, at another price",
                   .rentsTheLike = true});
    barClosedAwsRegions(all, market, policy);
    barUnusualRegions(
        all, market, policy, "azure", [](std::string_view region) { return isAmong(region, skypilotAzureRegions); },
        "its catalog does not have this Azure region by default");

    const std::vector<std::string> bare = valuesIn(
        market, field::Provider, "", [](std::string_view name) { return isAmong(name, cloudsWithoutContainers); });
    if (!bare.empty() && !imageInForce(policy).empty())
        all.push_back(
            {"provider in " + queryList(bare), "the job needs a container, which it cannot run on this cloud"});
    if (const std::vector<std::string> single = valuesIn(market, field::Provider, "", takesOneNodeATask);
        !single.empty())
        all.push_back({"provider in " + queryList(single), "it makes no cluster on this cloud", true});
    return all;
}

} // namespace muster
