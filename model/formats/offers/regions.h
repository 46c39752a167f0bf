#pragma once

#include <string>
#include <string_view>

namespace muster {

/// The two-letter code of the country that a provider's region lies in; empty where unknown.
std::string regionCountry(std::string_view provider, std::string_view region);

} // namespace muster
