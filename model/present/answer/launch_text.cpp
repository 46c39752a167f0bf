#include "present/answer/launch_text.h"

#include "engine/base/text.h"
#include "engine/market/provider_names.h"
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
    const std::string_view provider = plan.table.text(field::Provider, nearest.barredPick);
    // What follows a semicolon is advice on setting the launcher up.
    const std::string why =
        nearest.obstacle.empty()
            ? ""
            : fmt::format(" It cannot rent {}: {}.",
                          provider.empty() ? "this one" : "the pick at " + printable(providerName(provider)),
                          nearest.obstacle.substr(0, nearest.obstacle.find(';')));
    return fmt::format("{} The next best is {}{} with {}.{}", byHand, nearest.isProven ? "" : "about ",
                       plan.currency().amount(nearest.total), titleOf(nearest.launcher), why);
}

} // namespace muster
