#include "present/words/typed_time.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/base/words.h"

#include <absl/time/time.h>

#include <cmath>
#include <regex>

namespace muster {
namespace {

constexpr int startOfWorkingDay = 9;

/// What a text says of a moment. What it leaves out is empty.
struct Moment {
    std::optional<int> year;
    std::optional<int> month;
    std::optional<int> day;
    std::optional<int> weekday;
    std::optional<int> daysAhead;
    std::optional<int> minuteOfDay;

    bool namesDay() const { return month || day || weekday || daysAhead; }
};

/// The place of the name that starts with the word, which must have three letters or more.
std::optional<int> placeAmongNames(std::string_view word, std::string_view names)
{
    for (int place = 0; const std::string_view name : split(names, " ")) {
        if (word.size() >= 3 && name.starts_with(word)) return place;
        ++place;
    }
    return std::nullopt;
}

/// "18:00", "6pm", "6:30am" or "noon".
std::optional<int> minuteOfDayIn(const std::string& word)
{
    static const std::regex clock(R"((\d\d?)(?::([0-5]\d))?([ap]m)?)");
    if (word == "noon") return 12 * 60;
    if (word == "midnight") return 24 * 60;
    std::smatch parts;
    if (!std::regex_match(word, parts, clock) || (!parts[2].matched && !parts[3].matched)) return std::nullopt;
    int hour = std::stoi(parts[1]);
    if (parts[3].matched ? hour < 1 || hour > 12 : hour > 23) return std::nullopt;
    if (parts[3].matched) hour = hour % 12 + (parts[3] == "pm" ? 12 : 0);
    return 60 * hour + (parts[2].matched ? std::stoi(parts[2]) : 0);
}

/// False where the word is no part of a moment, or says a part for the second time.
bool takeWord(const std::string& word, Moment& moment)
{
    static const std::regex isoDate(R"((\d{4})-(\d\d?)-(\d\d?))");
    static const std::regex dayOfMonth(R"((\d\d?)(?:st|nd|rd|th)?)");
    static const std::regex year(R"(\d{4})");
    const auto take = [](std::optional<int>& part, int value) { return !std::exchange(part, value); };
    std::smatch parts;
    if (std::regex_match(word, parts, isoDate))
        return take(moment.year, std::stoi(parts[1])) && take(moment.month, std::stoi(parts[2])) &&
               take(moment.day, std::stoi(parts[3]));
    if (std::regex_match(word, parts, dayOfMonth)) return take(moment.day, std::stoi(parts[1]));
    if (std::regex_match(word, year)) return take(moment.year, std::stoi(word));
    if (const auto minute = minuteOfDayIn(word)) return take(moment.minuteOfDay, *minute);
    if (const auto weekday = placeAmongNames(word, "monday tuesday wednesday thursday friday saturday sunday"))
        return take(moment.weekday, *weekday);
    if (const auto month = placeAmongNames(
            word, "january february march april may june july august september october november december"))
        return take(moment.month, *month + 1);
    if (word == "today" || word == "tomorrow") return take(moment.daysAhead, word == "today" ? 0 : 1);
    return isAmong(word, "by until till on at the of this next");
}

/// Every part that the moment names is the day's.
bool isDayOf(const Moment& moment, absl::CivilDay day, absl::CivilDay today)
{
    const auto agrees = [](const std::optional<int>& part, std::int64_t value) { return !part || *part == value; };
    return agrees(moment.year, day.year()) && agrees(moment.month, day.month()) && agrees(moment.day, day.day()) &&
           agrees(moment.weekday, static_cast<int>(absl::GetWeekday(day))) && agrees(moment.daysAhead, day - today);
}

std::optional<double> hoursUntil(const Moment& moment, absl::Time now)
{
    const absl::TimeZone zone = absl::LocalTimeZone();
    const absl::CivilDay today = absl::ToCivilDay(now, zone);
    const absl::CivilDay first = moment.year ? absl::CivilDay(*moment.year, 1, 1) : today;
    // A date that has just passed is likelier a slip than the same date of next year.
    const bool comesAgain = !moment.day && !moment.daysAhead;
    for (absl::CivilDay day = first; day < first + 366; ++day) {
        if (!isDayOf(moment, day, today)) continue;
        const absl::CivilMinute minute = absl::CivilMinute(day) + moment.minuteOfDay.value_or(60 * startOfWorkingDay);
        const double hours = std::floor(4 * absl::ToDoubleHours(absl::FromCivil(minute, zone) - now)) / 4;
        if (hours > 0) return hours;
        if (!comesAgain) refuse("that time has passed");
    }
    return std::nullopt;
}

std::optional<double> countIn(std::string_view word)
{
    static const std::vector<std::string_view> names =
        split("one two three four five six seven eight nine ten eleven twelve", " ");
    if (word == "a" || word == "an") return 1;
    const auto name = std::ranges::find(names, word);
    return name == names.end() ? parseNumber(word) : static_cast<double>(1 + (name - names.begin()));
}

/// "a week", "two days" or "2 days 6 hours".
std::optional<double> hoursOfSpans(const std::string& text)
{
    static const std::regex span(R"(\s*(?:in |for |and )?([a-z]+ |\d+(?:\.\d+)?)\s*([a-z]+))");
    double hours = 0;
    std::smatch parts;
    for (auto next = text.begin(); next != text.end(); next = parts[0].second) {
        if (!std::regex_search(next, text.end(), parts, span, std::regex_constants::match_continuous))
            return std::nullopt;
        const std::optional<double> scale = unitScale(Measure::Time, parts.str(2));
        const std::optional<double> count = countIn(trimmed(parts.str(1)));
        if (!scale || !count) return std::nullopt;
        hours += *count * *scale;
    }
    return hours;
}

} // namespace

std::optional<double> typedHours(std::string_view text, std::int64_t now)
{
    constexpr std::size_t longestTime = 60;
    if (const std::optional<double> hours = typedNumber(text, "h")) return hours;
    const std::string lowered = folded(trimmed(text));
    if (lowered.empty() || lowered.size() > longestTime) return std::nullopt;
    if (const std::optional<double> hours = hoursOfSpans(lowered)) return hours;

    Moment moment;
    const std::string joinedClock = replaced(replaced(lowered, " am", "am"), " pm", "pm");
    const std::vector<std::string_view> words = split(joinedClock, " ,");
    for (const std::string_view word : words)
        if (!takeWord(std::string(word), moment)) return std::nullopt;
    // By itself, "18:00" could as well be eighteen hours.
    const bool isBareClock = words.size() == 1 && lowered.find_first_not_of("0123456789:") == std::string::npos;
    const bool isWhole = moment.month.has_value() == moment.day.has_value() && (moment.day || !moment.year);
    if (isBareClock || !isWhole || (!moment.namesDay() && !moment.minuteOfDay)) return std::nullopt;
    return hoursUntil(moment, absl::FromUnixSeconds(now));
}

} // namespace muster
