#include "engine/query/completion.h"

#include "engine/base/text.h"
#include "engine/market/countries.h"
#include "engine/query/plain_words.h"

namespace muster {
namespace {

constexpr std::string_view breaks = " ()[],=!<>~";
constexpr Code mostValues = 2000;
constexpr std::size_t mostCompletions = 60;

std::vector<std::string> valuesOf(const OfferTable& table, FieldId id)
{
    if (id == field::InterruptionBand) return {"5%", "10%", "15%", "20%"};
    std::vector<std::string> values;
    const Dictionary& known = *table.column(id).dictionary;
    for (Code code = 1; code < std::min(known.size(), mostValues); ++code)
        values.push_back(queryValue(known.text(code)));
    std::ranges::sort(values);
    for (const std::string& group : id == field::Country ? countryGroupNames() : std::vector<std::string>())
        values.insert(values.begin(), queryValue(group));
    return values;
}

std::vector<std::string> keysOf(const OfferTable& table, bool numbersOnly)
{
    std::vector<std::string> keys;
    for (const Column& column : table.market().columns())
        if (!numbersOnly || column.field.isNumber()) keys.push_back(column.field.key);
    return keys;
}

/// Whether the text ends within the left side of a comparison, and not in a value such as `n1-*`.
bool endsOnTheLeft(std::string_view text)
{
    const auto open = std::max<std::ptrdiff_t>(0, std::ranges::count(text, '(') - std::ranges::count(text, ')'));
    for (std::ptrdiff_t inner = 0; inner <= std::min<std::ptrdiff_t>(open, 3); ++inner) {
        try {
            const std::string_view operand = isArithmeticSign(text.back()) && inner > 0 ? " 1" : "";
            parseQuery(
                fmt::format("{}{}{} > 0{}", text, operand, std::string(inner, ')'), std::string(open - inner, ')')));
            return true;
        } catch (const QueryError&) {
            // Some of the open brackets may belong to the arithmetic.
        }
    }
    return false;
}

bool endsInPlainWords(std::string_view text, const Market& market)
{
    try {
        return std::ranges::any_of(readSearch(text, market).terms, [&](const SearchTerm& term) {
            return term.field && term.spans.back().start + term.spans.back().length == text.size();
        });
    } catch (const QueryError&) {
        return false;
    }
}

std::vector<std::string> candidates(std::string_view before, const OfferTable& table)
{
    const std::vector<std::string_view> words = split(before, breaks);
    const auto fieldOf = [&](std::string_view word) { return table.market().find(word); };
    const bool isInList =
        before.rfind('[') != std::string_view::npos && before.find(']', before.rfind('[')) == std::string_view::npos;
    const std::string_view last = words.empty() ? "and" : words.back();
    const bool isOnTheLeft = !before.empty() && endsOnTheLeft(before);
    const bool followsLike = last == "like" && words.size() > 1 && !isOnTheLeft;
    if (isInList || followsLike || (!before.empty() && contains("=<>~", before.substr(before.size() - 1)))) {
        std::vector<std::string_view> head =
            split(before.substr(0, isInList ? before.rfind('[') : before.size()), breaks);
        if (followsLike && !head.empty()) head.pop_back();
        std::ranges::reverse(head);
        for (const std::string_view word : head)
            if (const auto id = fieldOf(word))
                return table.field(*id).isNumber() ? std::vector<std::string>() : valuesOf(table, *id);
        return {};
    }
    if (last == "is") return {"unknown", "not unknown"};
    const auto id = fieldOf(last);
    if (id == field::InterruptionBand) return {"<=", ">", "is unknown"};
    if (id && table.field(*id).kind == FieldKind::Text)
        return {"=", "!=", "in [", "not in [", "~", "like", "is unknown"};
    if (id && table.field(*id).kind == FieldKind::Version) return {">=", "<=", "=", ">", "<", "!=", "is unknown"};
    if (!id && isOnTheLeft && isArithmeticSign(before.back())) return keysOf(table, true);
    if (!id && endsInPlainWords(before, table.market())) return {};
    if (before.ends_with('(') || last == "and" || last == "or" || last == "not") return keysOf(table, false);
    if (id || (isOnTheLeft && before.find_first_of("+-*/") != std::string_view::npos))
        return {">=", "<=", "=", ">", "<", "!=", "is unknown", "+", "-", "*", "/"};
    return {"and", "or"};
}

Completions completionsFrom(std::size_t wordStart, std::string_view typed, const OfferTable& table)
{
    Completions found{wordStart};
    const auto bare = [](std::string_view word) {
        return replaced(folded(word.substr(word.starts_with('"') ? 1 : 0)), '_', ' ');
    };
    const std::string start = bare(typed.substr(found.start));
    for (const std::string& word : candidates(folded(trimmed(typed.substr(0, found.start))), table))
        if (found.words.size() < mostCompletions && bare(word).starts_with(start)) found.words.push_back(word);
    if (found.words.size() == 1 && bare(found.words.front()) == start) found.words.clear();
    return found;
}

} // namespace

Completions completions(std::string_view typed, const OfferTable& table)
{
    if (std::ranges::count(typed, '"') % 2 == 1) return completionsFrom(typed.rfind('"'), typed, table);
    const Completions whole = completionsFrom(typed.find_last_of(breaks) + 1, typed, table);
    // A sign with no space after it, as in ram_gb/vc.
    const std::size_t afterSign = typed.find_last_of("+-*/") + 1;
    const bool isOperand = whole.words.empty() && afterSign > whole.start && endsOnTheLeft(typed.substr(0, afterSign));
    return isOperand ? completionsFrom(afterSign, typed, table) : whole;
}

} // namespace muster
