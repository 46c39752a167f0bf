#include "engine/base/version_number.h"

#include <charconv>

namespace muster {

std::optional<VersionNumber> parseVersion(std::string_view text)
{
    VersionNumber version{};
    const char* next = text.data();
    const char* const end = next + text.size();
    for (unsigned& part : version) {
        const auto result = std::from_chars(next, end, part);
        if (result.ec != std::errc()) return std::nullopt;
        if (result.ptr == end) return version;
        if (*result.ptr != '.') return std::nullopt;
        next = result.ptr + 1;
    }
    return std::nullopt;
}

} // namespace muster
