#pragma once

#include "sources/providers/providers.h"

namespace muster {

/// Each source's last good offers and nothing older.
std::optional<Fetched> readCached(const std::string& name, std::vector<std::string>& warnings);
/// Gives a warning where it fails.
std::optional<std::string> writeCached(const Fetched& fetched);

std::vector<std::string> cachedSourceNames();

} // namespace muster
