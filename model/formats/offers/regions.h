#pragma once

#include <string>
#include <string_view>

namespace muster {

/// The two-letter code of the country that a provider's region lies in; empty where unknown.
std::string regionCountry(std::string_view provider, std::string_view region);

/// The same for a place as people write it too: "Oslo, Norway" or "Amsterdam, NL".
std::string placeCountry(std::string_view provider, std::string_view place);

} // namespace muster
