#include "engine/query/completion.h"

#include "engine/base/text.h"
#include "engine/market/countries.h"
#include "engine/query/query.h"

namespace muster {
namespace {

constexpr std::string_view breaks = " ()[],=!<>~";
constexpr Code mostValues = 2000;
constexpr std::size_t mostWords = 60;

std::vector<std::string> valuesOf(const OfferTable& table, FieldId id)
{
    std::vector<std::string> values;
    const Dictionary& known = *table.column(id).dictionary;
    for (Code code = 1; code < std::min(known.size(), mostValues); ++code)
        values.push_back(queryValue(known.text(code)));
    std::ranges::sort(values);
    for (const std::string& group : id == field::Country ? countryGroupNames() : std::vector<std::string>())
        values.insert(values.begin(), queryValue(group));
    return values;
}

std::vector<std::string> candidates(std::string_view before, const OfferTable& table)
{
    const std::vector<std::string_view> words = split(before, breaks);
    const auto fieldOf = [&](std::string_view word) { return table.market().find(word); };
    const bool isInList =
        before.rfind('[') != std::string_view::npos && before.find(']', before.rfind('[')) == std::string_view::npos;
    if (isInList || (!before.empty() && contains("=<>~", before.substr(before.size() - 1)))) {
        std::vector<std::string_view> head =
            split(before.substr(0, isInList ? before.rfind('[') : before.size()), breaks);
        std::ranges::reverse(head);
        for (const std::string_view word : head)
            if (const auto id = fieldOf(word))
                return table.field(*id).isNumber() ? std::vector<std::string>() : valuesOf(table, *id);
        return {};
    }
    const std::string_view last = words.empty() ? "and" : words.back();
    if (last == "is") return {"unknown", "not unknown"};
    if (const auto id = fieldOf(last)) {
        if (table.field(*id).kind == FieldKind::Text) return {"=", "!=", "in [", "not in [", "~", "is unknown"};
        return {">=", "<=", "=", ">", "<", "!=", "is unknown"};
    }
    if (last != "and" && last != "or" && last != "not" && !before.ends_with('(')) return {"and", "or"};
    std::vector<std::string> keys;
    for (const Column& column : table.market().columns()) keys.push_back(column.field.key);
    return keys;
}

} // namespace

Completions completions(std::string_view typed, const OfferTable& table)
{
    const bool isInQuotes = std::ranges::count(typed, '"') % 2 == 1;
    Completions found{isInQuotes ? typed.rfind('"') : typed.find_last_of(breaks) + 1};
    const auto bare = [](std::string_view word) {
        return replaced(folded(word.substr(word.starts_with('"') ? 1 : 0)), '_', ' ');
    };
    const std::string start = bare(typed.substr(found.start));
    for (const std::string& word : candidates(folded(trimmed(typed.substr(0, found.start))), table))
        if (found.words.size() < mostWords && bare(word).starts_with(start)) found.words.push_back(word);
    if (found.words.size() == 1 && bare(found.words.front()) == start) found.words.clear();
    return found;
}

} // namespace muster
