#include "engine/prices/price_history.h"

#include "engine/base/sorting.h"

#include <algorithm>
#include <map>

namespace muster {
namespace {

/// A price this near the median is the usual one.
constexpr double nearMargin = 0.02;

} // namespace

CellName cellName(const PriceGrid& grid, const GridRow& row, std::size_t provider)
{
    return {grid.providers[provider], row.gpu, knownOr(row.vramGb, 0), grid.isSpot};
}

std::vector<DailyLow> dailyLows(const ListedPrices& prices, int undatedDay)
{
    const Snapshot& snapshot = prices.snapshot();
    const Market& market = *snapshot.market;
    std::set<std::pair<int, Code>> seen;
    std::vector<DailyLow> lows;
    for (const Row row : prices.offers()) {
        const std::pair cell(snapshot.models.of(row), market.column(field::Provider).code(row));
        if (seen.contains(cell) || !prices.doubtOf(row).empty()) continue;
        seen.insert(cell);
        const SourceInfo* source = snapshot.sourceOf(row);
        lows.push_back({{std::string(market.text(field::Provider, row)), std::string(market.text(field::Gpu, row)),
                         knownOr(market.number(field::VramGb, row), 0), snapshot.spot.contains(row)},
                        source && source->time != 0 ? dayOf(source->time) : undatedDay,
                        prices.gpuPrice(row)});
    }
    return lows;
}

std::vector<DailyLow> dailyLows(const Source& source, const Accounts& accounts)
{
    // A saved plan's first source holds the offers of all, whatever their days.
    if (source.info.time == 0 || source.info.kind == SourceKind::Sample || source.info.isSaved) return {};
    return dailyLows(ListedPrices(makeSnapshot({source}, nullptr, {}, accounts)), dayOf(source.info.time));
}

PriceHistory priceHistory(const CellName& cell, const std::vector<DailyLow>& past, const std::vector<DailyLow>& present)
{
    std::map<int, double> lowest;
    for (const DailyLow& low : past)
        if (low.cell == cell && isKnown(low.price)) {
            double& price = lowest.try_emplace(low.day, low.price).first->second;
            price = std::min(price, low.price);
        }
    PriceHistory history;
    if (const auto now = std::ranges::find(present, cell, &DailyLow::cell); now != present.end()) {
        history.present = *now;
        lowest[now->day] = now->price;
    }
    history.days.assign(lowest.begin(), lowest.end());
    if (history.days.size() < fewestDaysForVerdict || !isKnown(history.present.price)) return history;

    std::vector<double> prices(history.days.size());
    std::ranges::transform(history.days, prices.begin(), &std::pair<int, double>::second);
    history.median = median(prices);
    const double ratio = history.present.price / history.median;
    using enum PriceHistory::Verdict;
    history.verdict = ratio < 1 - nearMargin ? Low : ratio > 1 + nearMargin ? High : NearMedian;
    return history;
}

} // namespace muster
