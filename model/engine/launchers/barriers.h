#pragma once

#include "engine/market/market.h"
#include "engine/policy/policy.h"

namespace muster {

/// Offers that a launcher cannot rent. The same query explains a pick that is left out, and keeps it out of a plan.
struct Barrier {
    std::string query;
    /// To follow "cannot rent: ".
    std::string why;
    /// It can rent them singly.
    bool isForClusters = false;
    /// It can rent something like them, at another price. An export does so, but no plan counts on it.
    bool rentsTheLike = false;
};

using Barriers = std::vector<Barrier>;

Barriers vastBarriers(const Market& market, const Policy& policy);
Barriers skypilotBarriers(const Market& market, const Policy& policy);
Barriers dstackBarriers(const Market& market, const Policy& policy);
/// Of EC2 Fleet and Karpenter.
Barriers awsBarriers(const Market& market, const Policy& policy);

/// The clouds on which SkyPilot refuses `num_nodes` above 1.
bool takesOneNodeATask(std::string_view provider);

// For writing barriers. A list of names has spaces between them.

/// The different values of a text field among one provider's offers, or with none among all, that pass the test.
std::vector<std::string> valuesIn(const Market& market, FieldId id, std::string_view provider,
                                  const std::function<bool(std::string_view)>& passes);
/// "[a, b]".
std::string queryList(const std::vector<std::string>& values);
/// For every provider but these, and for offers that name none.
Barriers otherProviders(const Market& market, std::string_view providers, const std::string& why);
/// Bars the provider's regions that fail the test, if it has any.
void barRegions(Barriers& barriers, const Market& market, std::string_view provider,
                const std::function<bool(std::string_view)>& isUsable, const std::string& why);
/// The same for regions that a user can set the launcher up for. Whoever names one in a constraint has done so.
void barUnusualRegions(Barriers& barriers, const Market& market, const Policy& policy, std::string_view provider,
                       const std::function<bool(std::string_view)>& isUsual, const std::string& why);
/// Local Zones, and the regions that an AWS account must opt into.
void barClosedAwsRegions(Barriers& barriers, const Market& market, const Policy& policy);

} // namespace muster
