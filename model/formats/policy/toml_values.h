#pragma once

#include "engine/base/error.h"

#include <toml++/toml.h>

namespace muster {

/// Refuses bad TOML, naming its line.
toml::table parsedToml(std::string_view text);
/// Refuses anything but a string.
std::string textOf(const toml::node& node, std::string_view key);
/// In quotes, with what must be escaped.
std::string tomlString(const std::string& text);
/// Refuses anything but a list of tables.
const toml::array& tablesOf(const toml::node& list, std::string_view key);

using TomlMember = std::pair<const toml::key*, const toml::node*>;

std::vector<TomlMember> inWrittenOrder(const toml::table& table);

template <typename Reader>
void atLineOf(const toml::node& node, Reader read)
{
    try {
        read();
    } catch (const InputError& error) {
        refuse("line {}: {}", node.source().begin.line, error.what());
    }
}

} // namespace muster
