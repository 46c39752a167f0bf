#include "engine/base/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace muster {
namespace {

bool isAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
bool isAsciiUpper(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool isBlank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Two neighbours swapped, the commonest slip, count as one edit.
std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::vector<std::size_t>> costs(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    std::iota(costs[0].begin(), costs[0].end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        costs[i][0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            costs[i][j] = std::min(
                {costs[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1), costs[i - 1][j] + 1, costs[i][j - 1] + 1});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                costs[i][j] = std::min(costs[i][j], costs[i - 2][j - 2] + 1);
        }
    }
    return costs.back().back();
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view noBreakSpace = "\u00A0";
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreakSpace.size());
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreakSpace.size());
    return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (end > 0) parts.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::to_string(fmt::join(parts, separator));
}

std::string replaced(std::string_view text, char from, char to)
{
    std::string result(text);
    std::ranges::replace(result, from, to);
    return result;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result;
    for (std::size_t place = 0; !from.empty() && (place = text.find(from)) != std::string_view::npos;
         text.remove_prefix(place + from.size()))
        result.append(text.substr(0, place)).append(to);
    return result.append(text);
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string folded(std::string_view text)
{
    std::string result(text);
    for (char& byte : result)
        if (isAsciiUpper(byte)) byte = static_cast<char>(byte - 'A' + 'a');
    if (std::ranges::all_of(result, isAscii)) return result;

    utf8proc_uint8_t* mapped = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    return length < 0 ? result : std::string(mapped, mapped + length);
}

bool isFolded(std::string_view text)
{
    return std::ranges::all_of(text, [](char byte) { return isAscii(byte) && !isAsciiUpper(byte); });
}

std::string exactNumber(double value) { return fmt::format("{}", value); }

std::string shortNumber(double value)
{
    return std::fabs(value) >= 1e4 ? exactNumber(std::round(value * 100) / 100) : fmt::format("{:.6g}", value);
}

std::string groupedNumber(double value, int decimals)
{
    std::string text = fmt::format("{:.{}f}", std::fabs(value), decimals);
    for (std::size_t end = std::min(text.find('.'), text.size()); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    if (value < 0 && text.find_first_of("123456789") != std::string::npos) text.insert(text.begin(), '-');
    return text;
}

std::string counted(double count, std::string_view noun)
{
    return fmt::format("{} {}{}", groupedNumber(count), noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text)
{
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const bool isC1Control = byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
        result += byte < 0x20 || byte == 0x7F || isC1Control ? ' ' : text[i];
        i += isC1Control ? 1 : 0;
    }
    return result;
}

std::string inQuotes(std::string_view text)
{
    std::size_t length = std::min<std::size_t>(text.size(), 80);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    return fmt::format("\"{}{}\"", printable(text.substr(0, length)), length < text.size() ? "..." : "");
}

std::vector<std::string> nearestNames(std::string_view name, const std::vector<std::string>& known, std::size_t most)
{
    const std::string wanted = folded(name.substr(0, 64));
    std::vector<std::pair<std::size_t, std::string>> scored;
    for (const std::string& candidate : known) {
        const std::string other = folded(std::string_view(candidate).substr(0, 64));
        const bool extends = wanted.size() > 2 && contains(other, wanted);
        scored.emplace_back(editDistance(wanted, other) * (extends ? 1 : 4), candidate);
    }
    std::ranges::sort(scored);
    scored.erase(std::unique(scored.begin(), scored.end()), scored.end());
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(most, scored.size()); ++i) names.push_back(scored[i].second);
    return names;
}

} // namespace muster
