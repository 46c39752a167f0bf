#include "present/words/price_wording.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/hardware/gpu_models.h"
#include "engine/market/provider_names.h"

#include <algorithm>
#include <array>

namespace muster {

std::string modelName(const GridRow& row)
{
    if (row.isFamily) return "Any " + row.gpu;
    const auto isBareFamily = [&](const GpuModel& model) { return model.name == row.gpu && model.family == row.gpu; };
    return printable(row.gpu) + (row.isShare                                      ? " (part)"
                                 : std::ranges::any_of(gpuModels(), isBareFamily) ? " (form unknown)"
                                                                                  : "");
}

std::string providerTitle(std::string_view provider)
{
    return provider.empty() ? "No provider" : printable(providerName(provider));
}

std::string_view marketWords(bool isSpot) { return isSpot ? "spot" : "on demand"; }

std::string_view tierWords(PriceTier tier)
{
    constexpr std::array<std::string_view, 6> words = {"Best in its row", "Up to 25% more", "Up to double",
                                                       "Over double",     "Price in doubt", "Not offered"};
    return words[static_cast<std::size_t>(tier)];
}

std::string leftOutSentence(const PriceGrid& grid)
{
    std::vector<std::string> parts;
    if (grid.outOfStock > 0) parts.push_back(counted(grid.outOfStock, "offer") + " with no stock");
    if (grid.unpriced > 0) parts.push_back(counted(grid.unpriced, "offer") + " of unknown price");
    return parts.empty() ? "" : "Left out: " + joined(parts, " and ");
}

std::string_view verdictWords(const PriceHistory& history)
{
    constexpr std::array<std::string_view, 4> words = {"", "A good day", "A usual day", "A dear day"};
    return words[static_cast<std::size_t>(history.verdict)];
}

std::string standingSentence(const PriceHistory& history, const DisplayCurrency& currency)
{
    if (!isKnown(history.present.price)) return "No verdict: all its prices are in doubt";
    if (history.verdict == PriceHistory::Verdict::None)
        return fmt::format("Too few days to compare: {} of {}", history.days.size(), fewestDaysForVerdict);
    const auto money = [&](double usd) { return currency.prefix() + currency.bareRate(usd); };
    if (history.verdict == PriceHistory::Verdict::NearMedian) return "Near the median of " + money(history.median);
    const double change = history.present.price - history.median;
    return fmt::format("{} {} the median of {}", money(std::fabs(change)), change < 0 ? "below" : "above",
                       money(history.median));
}

} // namespace muster
