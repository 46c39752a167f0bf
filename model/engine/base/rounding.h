#pragma once

#include "engine/base/text.h"

#include <fmt/format.h>

namespace muster {

/// Rounded in decimal, so that three steps of 0.1 are 0.3 to the last bit.
inline double toSignificantDigits(double value, int digits)
{
    return parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

} // namespace muster
