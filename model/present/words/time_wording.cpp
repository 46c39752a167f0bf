#include "present/words/time_wording.h"

#include "engine/base/text.h"
#include "present/words/query_wording.h"

#include <absl/time/clock.h>

namespace muster {

std::string hoursText(double hours)
{
    if (!isKnown(hours)) return "\u2013";
    const double minutes = std::round(hours * 60);
    if (hours > 0 && minutes < 1) return amountText(std::max(1.0, std::round(hours * 3600))) + " s";
    if (minutes < 60) return amountText(minutes) + " min";
    const auto inTwoUnits = [](double small, double perLarge, const char* large, const char* rest) {
        const double left = std::fmod(small, perLarge);
        return groupedNumber((small - left) / perLarge) + large + (left > 0 ? " " + groupedNumber(left) + rest : "");
    };
    if (minutes < 48 * 60) return inTwoUnits(minutes, 60, " h", " min");
    const double whole = std::round(hours);
    return inTwoUnits(whole, 24, std::fmod(whole, 24) == 0 ? " days" : " d", " h");
}

std::string isoTime(std::int64_t unixTime)
{
    if (unixTime == 0) return {};
    return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(unixTime), absl::UTCTimeZone());
}

std::string durationText(std::int64_t seconds)
{
    if (seconds < 120) return std::to_string(std::max<std::int64_t>(0, seconds)) + " s";
    if (seconds < 7200) return std::to_string(seconds / 60) + " min";
    return seconds < 172'800 ? std::to_string(seconds / 3600) + " h" : std::to_string(seconds / 86'400) + " days";
}

std::string ageText(std::int64_t unixTime)
{
    return unixTime == 0 ? "of unknown age" : durationText(absl::ToUnixSeconds(absl::Now()) - unixTime) + " old";
}

std::string todayText()
{
    return std::string(trimmed(absl::FormatTime("%e %B %Y", absl::Now(), absl::LocalTimeZone())));
}

} // namespace muster
