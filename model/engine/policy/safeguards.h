#pragma once

#include "engine/market/field.h"
#include "engine/policy/policy.h"

#include <bitset>
#include <span>

namespace muster {

/// A safeguard's place in the table of safeguards.
namespace safeguard {
enum : std::size_t {
    Spot,
    Commitments,
    Arm,
    Burstable,
    ThinHosts,
    GpuSlices,
    OldGpus,
    OtherGpus,
    Unverified,
    SlowLinks,
    NoFabric,
    DoubtfulPrices,
    Count
};
} // namespace safeguard

/// A built-in constraint. It keeps out offers that are cheap because most jobs cannot use them.
struct Safeguard {
    /// As `require.allow` and scripts know it.
    std::string_view name;
    /// What it demands, as a constraint's sentence does.
    std::string_view sentence;
    /// What it keeps out, to follow "Allow".
    std::string_view keptOut;
    /// What is wrong with such an offer.
    std::string_view fault;
    /// The fields that show the fault.
    std::vector<FieldId> evidence;
    /// Who asks for a value of one of these fields has made the choice already.
    std::vector<FieldId> liftedBy;
};

using SafeguardSet = std::bitset<safeguard::Count>;

std::span<const Safeguard> safeguards();
/// What `require.allow` takes: each safeguard's name, and "all".
std::vector<std::string> allowableNames();

/// Those that `require.allow` lifts.
SafeguardSet allowedBy(const Policy& policy);
void setAllowed(Policy& policy, std::size_t safeguard, bool isAllowed);

} // namespace muster
