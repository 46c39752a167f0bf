#include "engine/policy/scenario.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

#include <algorithm>

namespace muster {

std::string freeName(const Scenarios& scenarios, std::string_view name)
{
    constexpr std::size_t mostBytes = 255;
    const std::string wanted(trimmed(printable(name)));
    if (wanted.empty()) refuse("a scenario needs a name");
    if (wanted.size() > mostBytes) refuse("a scenario's name can be at most {} bytes long", mostBytes);
    std::string free = wanted;
    for (int number = 2; std::ranges::count(scenarios, free, &Scenario::name) > 0; ++number)
        free = fmt::format("{} ({})", wanted, number);
    return free;
}

bool holds(const Scenarios& scenarios, const Policy& policy)
{
    return std::ranges::count(scenarios, policy, &Scenario::policy) > 0;
}

void addScenario(Scenarios& scenarios, const Scenario& scenario)
{
    if (scenarios.size() >= mostScenarios)
        refuse("at most {} scenarios stand side by side; remove one first", mostScenarios);
    scenarios.push_back({freeName(scenarios, scenario.name), scenario.policy});
}

} // namespace muster
