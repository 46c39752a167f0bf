#include "sources/providers/providers.h"

#include "engine/base/text.h"
#include "formats/offers/skypilot_catalog.h"
#include "sources/providers/vast.h"

namespace muster {

const std::vector<Provider>& providers()
{
    static const std::vector<Provider> table = [] {
        const std::string bearer = "Authorization: Bearer ";
        std::vector<Provider> rows = {
            {"vast", "Vast.ai", "https://console.vast.ai", fetchVast, "VAST_API_KEY", bearer, true, probeVast, false},
            {"runpod", "RunPod", "https://api.runpod.io", fetchRunpod, "RUNPOD_API_KEY", bearer, true, probeRunpod},
            {"shadeform", "Shadeform", "https://api.shadeform.ai", fetchShadeform, "SHADEFORM_API_KEY",
             "X-API-KEY: ", false, probeShadeform},
        };
        for (const std::string& cloud : skypilotClouds())
            rows.push_back({"skypilot:" + cloud, cloud, std::string(skypilotHost), fetchSkypilot});
        return rows;
    }();
    return table;
}

std::string sourceNames()
{
    std::string names;
    for (const Provider& provider : providers())
        if (provider.fetch != fetchSkypilot) names += provider.name + ", ";
    return names + "skypilot:CLOUD";
}

const Provider& providerNamed(std::string_view name)
{
    std::vector<std::string> names;
    for (const Provider& provider : providers()) {
        if (provider.name == folded(name)) return provider;
        names.push_back(provider.name);
    }
    refuse("there is no source {}; the nearest is {}. Sources are {}", inQuotes(name),
           nearestNames(name, names, 1).front(), sourceNames());
}

} // namespace muster
