#include "engine/market/provider_names.h"

#include "engine/base/text.h"

#include <map>

namespace muster {
namespace {

const std::map<std::string_view, ProviderTraits>& providerTable()
{
    static const std::map<std::string_view, ProviderTraits> all = {
        {"aws", {"AWS", "amazon"}},
        {"azure", {.name = "Azure", .otherName = "microsoft", .typePrefix = "Standard_"}},
        {"cloudrift", {"CloudRift"}},
        {"cudo", {"CUDO Compute"}},
        {"do", {"DigitalOcean"}},
        {"fluidstack", {"Fluidstack"}},
        {"gcp", {"Google Cloud", "google"}},
        {"hyperbolic", {"Hyperbolic"}},
        {"ibm", {"IBM Cloud"}},
        {"lambda", {"Lambda", "lambdalabs"}},
        {"mithril", {"Mithril"}},
        {"nebius", {"Nebius"}},
        {"oci", {"Oracle Cloud", "oracle"}},
        {"paperspace", {"Paperspace"}},
        {"primeintellect", {"Prime Intellect"}},
        {"runpod", {"RunPod"}},
        {"scp", {"Samsung Cloud"}},
        {"seeweb", {"Seeweb"}},
        {"shadeform", {"Shadeform"}},
        // Its billing guide, and its CLI's list of states: GPUs are billed from "running", after "loading".
        {"vast", {.name = "Vast.ai", .billsImageLoading = false, .hasLastingIds = false, .allowsHistory = false}},
        {"verda", {"Verda", "datacrunch"}},
        {"yotta", {"Yotta"}},
    };
    return all;
}

} // namespace

ProviderTraits traitsOf(std::string_view key)
{
    const auto found = providerTable().find(key);
    return found == providerTable().end() ? ProviderTraits{key} : found->second;
}

std::string providerName(std::string_view key) { return std::string(traitsOf(key).name); }

std::vector<std::string> knownProviders()
{
    std::vector<std::string> keys;
    for (const auto& entry : providerTable()) keys.emplace_back(entry.first);
    return keys;
}

std::string providerKey(std::string_view name)
{
    std::string wanted = folded(trimmed(name));
    for (const auto& [key, traits] : providerTable())
        if (folded(traits.name) == wanted) return std::string(key);
    return wanted;
}

} // namespace muster
