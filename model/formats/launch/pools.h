#pragma once

#include "formats/launch/launch.h"

namespace muster {

/// The picks that a tool can rent; each other one is named in a note. Refuses where there is no
/// valid fleet, or nothing that the tool can rent.
Fleet expressiblePicks(const Plan& plan, std::string_view tool, const std::function<bool(Row)>& canRent,
                       std::vector<std::string>& notes);

/// Whether a launcher can ask for this very thing: a type in a region, as against a marketplace's offer.
bool namesItsPlace(const Plan& plan, Row row);

/// Picks that a launcher cannot tell apart, since it names a kind of machine and not an offer.
struct Pool {
    /// The dearest of them.
    Row row = 0;
    double count = 0;
    /// Valid in Kubernetes, dstack and SkyPilot.
    std::string name;
};

/// Also notes what is lost where the tool, not the plan, chooses the machines.
std::vector<Pool> poolsOf(const Plan& plan, std::string_view tool, const std::function<bool(Row)>& canRent,
                          std::vector<std::string>& notes);

/// The plan's total and the notes as `#` comments, which no text can break out of.
std::string commentHeader(const Plan& plan, const std::vector<std::string>& notes);

} // namespace muster
