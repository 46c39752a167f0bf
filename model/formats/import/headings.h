#pragma once

#include "formats/import/targets.h"

namespace muster {

/// What a heading usually stands for, before a look at its cells.
struct HeadingSense {
    /// Targets, of which the kind may lack some; several where the words alone cannot tell. None for a price.
    std::vector<std::string> targets;
    /// Of two headings for one field, the lower is the likelier.
    std::size_t rank = 0;
};

HeadingSense senseOf(std::string_view heading);

/// Whether a cell reads as a heading that Muster knows, for a price too.
bool isKnownHeading(std::string_view cell);

} // namespace muster
