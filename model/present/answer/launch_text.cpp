#include "present/answer/launch_text.h"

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
    if (!options.nearest) return "Order this fleet from its providers, as no launcher rents all of it.";
    const LaunchOptions::Nearest& nearest = *options.nearest;
    const std::string why =
        nearest.obstacle.empty() ? "" : fmt::format(" It cannot rent this one: {}.", nearest.obstacle);
    return fmt::format("Order this fleet from its providers, or launch one for {}{} with {}.{}",
                       nearest.isProven ? "" : "about ", plan.currency().amount(nearest.total),
                       titleOf(nearest.launcher), why);
}

} // namespace muster
