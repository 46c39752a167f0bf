#include "formats/policy/toml_values.h"

#include "engine/base/text.h"

#include <sstream>

namespace muster {

toml::table parsedToml(std::string_view text)
{
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse("line {}: {}", error.source().begin.line, printable(error.description()));
    }
}

std::string textOf(const toml::node& node, std::string_view key)
{
    if (!node.is_string()) refuse("{} must be text in quotes", key);
    return node.value_or(std::string());
}

std::string tomlString(const std::string& text)
{
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::vector<TomlMember> inWrittenOrder(const toml::table& table)
{
    std::vector<TomlMember> members;
    for (const auto& member : table) members.emplace_back(&member.first, &member.second);
    std::ranges::sort(members, [](const TomlMember& left, const TomlMember& right) {
        return left.second->source().begin < right.second->source().begin;
    });
    return members;
}

const toml::array& tablesOf(const toml::node& list, std::string_view key)
{
    if (!list.is_array() || (!list.as_array()->empty() && !list.is_array_of_tables()))
        refuse("line {}: write each {} under [[{}]], with two brackets", list.source().begin.line,
               key.substr(key.find('.') + 1), key);
    return *list.as_array();
}

} // namespace muster
