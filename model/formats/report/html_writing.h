#pragma once

#include "formats/io/qt_text.h"

#include <string>

namespace muster {

inline std::string escaped(std::string_view text) { return qs(text).toHtmlEscaped().toStdString(); }

} // namespace muster
