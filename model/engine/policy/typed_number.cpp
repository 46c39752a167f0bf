#include "engine/policy/typed_number.h"

#include "engine/base/text.h"
#include "engine/base/words.h"

#include <algorithm>

namespace muster {
namespace {

struct Suffix {
    /// Of the fields that take it, separated by spaces; "-" is a plain count.
    std::string_view units;
    std::string_view spellings;
    double times = 1;
    double over = 1;
};

// A lone "m" could be minutes or months, so no time takes it.
constexpr Suffix suffixes[] = {
    {"h", "h hr hrs hour hours"},
    {"h", "min mins minute minutes", 1, 60},
    {"h", "d day days", 24},
    {"h", "w wk week weeks", 168},
    {"h", "mo month months", 720},
    {"min", "min mins minute minutes"},
    {"min", "s sec second seconds", 1, 60},
    {"min", "h hr hrs hour hours", 60},
    {"s", "s sec second seconds"},
    {"s", "min mins minute minutes", 60},
    {"s", "h hr hrs hour hours", 3600},
    {"GB", "g gb"},
    {"GB", "mb", 1, 1000},
    {"GB", "t tb", 1000},
    {"Mbit/s", "mbit/s mbit mbps"},
    {"Mbit/s", "gbit/s gbit gbps", 1000},
    {"W", "w"},
    {"W", "kw", 1000},
    {"x", "x"},
    {"$", "$ usd"},
    {"$ -", "k", 1e3},
    {"$ -", "m", 1e6},
    {"-", "b bn", 1e9},
};

/// "1,200" alone is 1.2 in half the world, but not after a dollar sign, before a point or with a second comma.
std::optional<double> groupedFigure(std::string_view text, bool isDollars)
{
    const std::string_view whole = text.substr(0, text.find('.'));
    const auto commas = std::ranges::count(text, ',');
    if (commas == 0) return parseNumber(text);
    const std::string plain = replaced(text, ",", "");
    const auto wholeValue = parseNumber(replaced(whole, ",", ""));
    const bool isGrouped =
        wholeValue && groupedNumber(*wholeValue) == whole && !contains(text.substr(whole.size()), ",");
    return isGrouped && (isDollars || commas > 1 || whole != text) ? parseNumber(plain) : std::nullopt;
}

} // namespace

std::optional<double> typedNumber(std::string_view text, std::string_view unit)
{
    const std::string lowered = folded(trimmed(text));
    const bool isDollars = unit.starts_with('$') && lowered.starts_with('$');
    const std::string_view word = trimmed(std::string_view(lowered).substr(isDollars ? 1 : 0));
    const std::size_t end = word.find_last_of("0123456789.") + 1;
    const auto figure = groupedFigure(word.substr(0, end), isDollars);
    const std::string_view typedUnit = trimmed(word.substr(end));
    if (!figure || typedUnit.empty()) return figure;
    for (const Suffix& suffix : suffixes)
        if (isAmong(unit.empty() ? "-" : unit, suffix.units) && isAmong(typedUnit, suffix.spellings))
            // Through text, so that 1.1k is 1100 to the last bit.
            return parseNumber(fmt::format("{:.15g}", *figure * suffix.times / suffix.over));
    return std::nullopt;
}

} // namespace muster
