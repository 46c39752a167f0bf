#include "engine/market/gpu_models.h"

#include "engine/base/text.h"

#include <algorithm>
#include <array>
#include <map>

namespace muster {
namespace {

constexpr std::array makersWords = {"nvidia",   "geforce",    "tesla",   "amd",
                                    "instinct", "generation", "edition", "blackwell"};

std::optional<double> memoryWord(std::string_view word)
{
    if (word.ends_with("gb")) word.remove_suffix(1);
    if (!word.ends_with('g')) return std::nullopt;
    word.remove_suffix(1);
    return word.size() <= 3 && !contains(word, "e") ? parseNumber(word) : std::nullopt;
}

/// The name without punctuation, makers' words and memory size.
GpuName stripped(std::string_view name)
{
    // A name copied from a web page often holds a no-break space.
    const std::string lowered = replaced(folded(name), "\u00a0", " ");
    const std::vector<std::string_view> words = split(lowered, " \t_-()/,");
    GpuName result;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool unitFollows = i + 1 < words.size() && words[i + 1] == "gb";
        const auto size = unitFollows ? parseNumber(words[i]) : memoryWord(words[i]);
        if (size && *size > 0 && *size < 1000 && !result.key.empty()) {
            result.statedGb = *size;
            i += unitFollows ? 1 : 0;
        } else if (std::ranges::find(makersWords, words[i]) == makersWords.end()) {
            result.key += words[i];
        }
    }
    if (result.key.empty()) result.key = lowered;
    return result;
}

const std::map<std::string, const GpuModel*>& modelsBySpelling()
{
    static const auto index = [] {
        std::map<std::string, const GpuModel*> models;
        for (const GpuModel& model : gpuModels()) {
            models[stripped(model.name).key] = &model;
            for (const std::string_view spelling : split(model.spellings, ";")) models[stripped(spelling).key] = &model;
        }
        return models;
    }();
    return index;
}

} // namespace

const std::vector<GpuModel>& gpuModels()
{
    static const std::vector<GpuModel> models = {
#include "gpu_models.inc"
    };
    return models;
}

bool GpuName::covers(const GpuName& offered) const
{
    return key == offered.key || (!family.empty() && offered.model && offered.model->family == family);
}

GpuName readGpuName(std::string_view name)
{
    GpuName result = stripped(name);
    const auto& models = modelsBySpelling();
    auto found = models.find(result.key);
    if (found == models.end()) found = models.find("rtx" + result.key); // "4090", "A6000"
    if (found == models.end()) return result;

    result.model = found->second;
    if (!result.model->family.empty() && stripped(result.model->family).key == found->first)
        result.family = result.model->family;
    result.key = stripped(result.model->name).key;
    return result;
}

double nominalVramGb(std::string_view name, double mebibytes)
{
    if (!(mebibytes > 0)) return unknown;
    const double stated = mebibytes / 1024;
    if (const GpuModel* model = readGpuName(name).model) {
        for (const double size : model->sizesGb)
            if (stated <= size && stated >= 0.9 * size) return size;
    }
    return std::round(stated);
}

} // namespace muster
