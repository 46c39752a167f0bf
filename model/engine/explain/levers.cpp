#include "engine/explain/levers.h"

#include "engine/base/text.h"

#include <algorithm>
#include <map>

namespace muster {

Policy Lever::removedFrom(Policy policy) const
{
    switch (kind) {
    case Kind::Constraint: policy.constraints[index].enabled = false; break;
    case Kind::Rule: policy.rules[index].enabled = false; break;
    case Kind::MaxPerHost: policy.maxPerHost = 0; break;
    case Kind::Budget: policy.budget.reset(); break;
    case Kind::PriceFactor: policy.priceFactor.reset(); break;
    case Kind::Tail: policy.tailDrop = policy.tailBelowMedian = 0; break;
    }
    return policy;
}

std::string spokenName(const std::string& leverName)
{
    static const std::map<std::string, std::string> names = {{"max_per_host", "the limit per host"},
                                                             {"budget", "the budget"},
                                                             {"price_factor", "the price band"},
                                                             {"tail", "the cheap tail"}};
    return names.contains(leverName) ? names.at(leverName) : leverName;
}

std::string spokenNames(std::vector<std::string> leverNames, std::string_view separator)
{
    std::ranges::transform(leverNames, leverNames.begin(), spokenName);
    return joined(leverNames, separator);
}

std::vector<Lever> leversOf(const Policy& policy)
{
    std::vector<Lever> levers;
    for (std::size_t index = 0; index < policy.constraints.size(); ++index)
        if (policy.constraints[index].enabled)
            levers.push_back({Lever::Kind::Constraint, index, policy.constraints[index].query});
    for (std::size_t index = 0; index < policy.rules.size(); ++index)
        if (policy.rules[index].enabled) levers.push_back({Lever::Kind::Rule, index, policy.rules[index].title()});
    if (policy.maxPerHost > 0) levers.push_back({Lever::Kind::MaxPerHost, 0, "max_per_host"});
    if (policy.budget) levers.push_back({Lever::Kind::Budget, 0, "budget"});
    if (policy.priceFactor) levers.push_back({Lever::Kind::PriceFactor, 0, "price_factor"});
    if (policy.cutsTail()) levers.push_back({Lever::Kind::Tail, 0, "tail"});
    return levers;
}

} // namespace muster
