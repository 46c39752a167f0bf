#pragma once

#include "engine/market/source.h"

namespace muster {

/// The offers that the picks' machines have now.
struct Recheck {
    std::string provider;
    /// Machine and market.
    std::vector<std::pair<std::string, std::string>> asked;
    Source fresh;

    /// The same sources, with the fresh offers in place of those machines' old ones.
    std::vector<Source> appliedTo(std::vector<Source> sources) const;
};

/// The name of `fresh`.
std::string recheckName(std::string_view provider);

} // namespace muster
