#pragma once

#include <QString>

#include <string_view>

namespace muster {

inline QString qs(std::string_view text) { return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())); }

} // namespace muster
