#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

/// As the provider writes it: "Vast.ai" for `vast`. Any other text is given back.
std::string providerName(std::string_view key);

/// The `provider` of the offers of the sources that Muster reads.
std::vector<std::string> knownProviders();

/// The `provider` for a key or a real name in any letter case; any other text, folded.
std::string providerKey(std::string_view name);

} // namespace muster
