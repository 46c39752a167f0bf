#pragma once

#include <string_view>

namespace muster {

/// "Germany" for DE; the code itself where it is no country's.
std::string_view countryName(std::string_view code);

} // namespace muster
