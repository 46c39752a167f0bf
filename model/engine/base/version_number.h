#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace muster {

/// Dotted integers, padded with zeros: 12.10 is above 12.9, and 12 equals 12.0.
using VersionNumber = std::array<unsigned, 4>;

std::optional<VersionNumber> parseVersion(std::string_view text);

} // namespace muster
