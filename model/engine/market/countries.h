#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

/// The two-letter code for a code or an English name in any case; empty where it is neither.
std::string_view countryCode(std::string_view text);

/// The members of EU, EEA or a continent; empty for any other name.
std::vector<std::string_view> countryGroup(std::string_view name);

std::vector<std::string> countryGroupNames();

} // namespace muster
