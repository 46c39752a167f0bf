#pragma once

#include "engine/market/offer_table.h"

namespace muster {

struct Completions {
    /// The byte at which the word being typed starts.
    std::size_t start = 0;
    std::vector<std::string> words;
};

/// The fields, operators or known values that could come next in a half-typed query.
Completions completions(std::string_view typed, const OfferTable& table);

} // namespace muster
