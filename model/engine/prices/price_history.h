#pragma once

#include "engine/prices/price_grid.h"

#include <compare>

namespace muster {

/// Names a cell of the grid from day to day.
struct CellName {
    std::string provider;
    std::string gpu;
    /// 0 where it is unknown.
    double vramGb = 0;
    bool isSpot = false;

    auto operator<=>(const CellName&) const = default;
};

CellName cellName(const PriceGrid& grid, const GridRow& row, std::size_t provider);

/// A cell's lowest price for a GPU-hour that is not in doubt, in any place and size.
struct DailyLow {
    CellName cell;
    /// Since 1970, in UTC.
    int day = 0;
    double price = unknown;
};

inline int dayOf(std::int64_t unixTime) { return static_cast<int>(unixTime / 86'400); }

/// Each is of the day of its source, or of `undatedDay` where that has none.
std::vector<DailyLow> dailyLows(const ListedPrices& prices, int undatedDay);
/// None for a source that is undated or invented.
std::vector<DailyLow> dailyLows(const Source& source, const Accounts& accounts = {});

inline constexpr std::size_t fewestDaysForVerdict = 7;

struct PriceHistory {
    enum class Verdict { None, Low, NearMedian, High };

    /// Ascending by day, the present among them.
    std::vector<std::pair<int, double>> days;
    /// The market's own; its price is unknown where it has none that is sure.
    DailyLow present;
    /// Of all the days.
    double median = unknown;
    Verdict verdict = Verdict::None;
};

PriceHistory priceHistory(const CellName& cell, const std::vector<DailyLow>& past,
                          const std::vector<DailyLow>& present);

} // namespace muster
