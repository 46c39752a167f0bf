#include "engine/market/provider_names.h"

#include "engine/base/text.h"

#include <map>

namespace muster {
namespace {

const std::map<std::string_view, std::string_view>& names()
{
    static const std::map<std::string_view, std::string_view> all = {{"aws", "AWS"},
                                                                     {"azure", "Azure"},
                                                                     {"cloudrift", "CloudRift"},
                                                                     {"cudo", "CUDO Compute"},
                                                                     {"do", "DigitalOcean"},
                                                                     {"fluidstack", "Fluidstack"},
                                                                     {"gcp", "Google Cloud"},
                                                                     {"hyperbolic", "Hyperbolic"},
                                                                     {"ibm", "IBM Cloud"},
                                                                     {"lambda", "Lambda"},
                                                                     {"mithril", "Mithril"},
                                                                     {"nebius", "Nebius"},
                                                                     {"oci", "Oracle Cloud"},
                                                                     {"paperspace", "Paperspace"},
                                                                     {"primeintellect", "Prime Intellect"},
                                                                     {"runpod", "RunPod"},
                                                                     {"scp", "Samsung Cloud"},
                                                                     {"seeweb", "Seeweb"},
                                                                     {"shadeform", "Shadeform"},
                                                                     {"vast", "Vast.ai"},
                                                                     {"verda", "Verda"},
                                                                     {"yotta", "Yotta"}};
    return all;
}

} // namespace

std::string providerName(std::string_view key)
{
    const auto found = names().find(key);
    return std::string(found == names().end() ? key : found->second);
}

std::vector<std::string> knownProviders()
{
    std::vector<std::string> keys;
    for (const auto& entry : names()) keys.emplace_back(entry.first);
    return keys;
}

std::string providerKey(std::string_view name)
{
    std::string wanted = folded(trimmed(name));
    for (const auto& [key, title] : names())
        if (folded(title) == wanted) return std::string(key);
    return wanted;
}

} // namespace muster
