#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace muster {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> choices);
/// The words of `list` are separated by spaces.
bool isAmong(std::string_view word, std::string_view list);

/// Equal however a name is spaced, punctuated or capitalised.
std::string squeezed(std::string_view name);

} // namespace muster
