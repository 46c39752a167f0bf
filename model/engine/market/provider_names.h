#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

/// Where a provider differs from the usual.
struct ProviderTraits {
    std::string_view name;
    /// What people also search for it by, in lower case and without spaces.
    std::string_view otherName;
    /// The hourly rate is due while an instance loads its image. Its disk always is.
    bool billsImageLoading = true;
    /// Else an offer is known again by its machine.
    bool hasLastingIds = true;
    /// Its terms let Muster keep a history of its prices.
    bool allowsHistory = true;
    /// What nearly all its instance types start with.
    std::string_view typePrefix;
};

/// The usual ones for a provider that Muster does not know.
ProviderTraits traitsOf(std::string_view key);

/// As the provider writes it: "Vast.ai" for `vast`. Any other text is given back.
std::string providerName(std::string_view key);

/// The `provider` of the offers of the sources that Muster reads.
std::vector<std::string> knownProviders();

/// The `provider` for a key or a real name in any letter case; any other text, folded.
std::string providerKey(std::string_view name);

} // namespace muster
