#pragma once

#include <string>
#include <string_view>

namespace muster {

/// One file of a zip archive. Refuses damage, and a file that unpacks to more than `mostBytes`.
std::string zipMember(std::string_view archive, const std::string& name, std::size_t mostBytes);

} // namespace muster
