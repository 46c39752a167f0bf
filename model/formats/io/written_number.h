#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster {

enum class DecimalMark { Unstated, Point, Comma };

/// A number as people and spreadsheets write it: $0.45, 0,45, 1 234,5 or 95%. 1,234 and 1.234
/// have two readings, and only the rest of the file can say which is meant.
struct WrittenNumber {
    std::optional<double> withPoint;
    std::optional<double> withComma;

    explicit WrittenNumber(std::string_view text);

    bool isAmbiguous() const { return withPoint && withComma && withPoint != withComma; }
    /// What this number shows about its file.
    DecimalMark evidence() const;
};

/// In full, and with a fourth decimal where three would read as thousands.
std::string unmistakable(double number);

/// US dollars for one of a currency; unknown unless it is positive and under 1,000, so that 1,085 has one reading.
double exchangeRateIn(std::string_view typed);

} // namespace muster
