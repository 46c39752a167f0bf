#pragma once

#include "engine/policy/policy.h"

#include <QJsonObject>

#include <map>
#include <set>

namespace muster {

/// The part of Vast.ai's market that a policy can use, in Vast's names and units. Never stricter
/// than the policy, and never a price.
struct VastScope {
    std::set<std::string> types{"on-demand", "bid"};
    /// Empty for all.
    std::set<std::string> gpuNames;
    std::map<std::string, double> floors;

    static VastScope of(const Policy& policy);
    static VastScope fromJson(const QJsonObject& object);
    QJsonObject toJson() const;
    bool covers(const VastScope& other) const;
};

} // namespace muster
