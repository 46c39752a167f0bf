#pragma once

#include "engine/market/column.h"
#include "engine/query/query.h"

#include <span>

namespace muster {

/// A field of Vast.ai's replies that has no field of ours and keeps its name.
struct VastExtra {
    std::string_view key;
    /// What a reply's figure is divided by to give the unit that search strings use.
    double divisor = 1;
};

std::span<const VastExtra> vastExtras();
bool isVastExtra(std::string_view key);

/// Puts a comparison from a Vast.ai search string into our field and its unit; any other stays as it is.
/// Throws QueryError.
void translateVastName(Comparison& comparison);

/// Vast.ai's replies have some flags as 0 and 1 and others as false and true, and its searches take either.
void spellFlagsAsIn(const Column& column, Comparison& comparison);

} // namespace muster
