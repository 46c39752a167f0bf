#include "present/answer/launch_text.h"

#include "engine/base/text.h"
#include "present/words/offer_text.h"
#include "present/words/query_wording.h"

namespace muster {

std::string launchText(const LaunchOptions& options, const Plan& plan)
{
    if (!options.applies) return {};
    std::vector<std::string> titles;
    titles.reserve(options.able.size());
    for (const Launcher launcher : options.able) titles.emplace_back(titleOf(launcher));
    if (!titles.empty()) return fmt::format("You can launch this fleet with {}.", listed(titles, "or"));
    const char* const byHand = "Order this fleet from its providers, as no launcher rents all of it.";
    if (!options.nearest) return byHand;
    const LaunchOptions::Nearest& nearest = *options.nearest;
    return fmt::format("{} The next best is {}{}, with {}.", byHand, nearest.isProven ? "" : "about ",
                       plan.currency().amount(nearest.total), titleOf(nearest.launcher));
}

std::string launchObstacleText(const LaunchOptions& options, const Plan& plan)
{
    if (!options.nearest || options.nearest->obstacle.empty()) return {};
    const LaunchOptions::Nearest& nearest = *options.nearest;
    return fmt::format("{} cannot rent {}: {}.", titleOf(nearest.launcher),
                       printable(plan.market().label(nearest.barredPick)), nearest.obstacle);
}

} // namespace muster
