#include "engine/explain/why_not.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/explain/levers.h"
#include "engine/fleet/tally.h"

namespace muster {
namespace {

/// The rest of the best fleet that holds the offer.
Solution bestBeside(const Ranking& ranking, Row row, const Search& search)
{
    FleetModel model(ranking);
    bool fits = model.stock(row) >= 1;
    model.commit(row);
    model.forEachTerm(
        row, [&](LimitId limit, double) { fits = fits && (limit < model.firstHost() || model.upper(limit) >= 0); });
    return fits ? optimise(model, search) : Solution{.status = PlanStatus::Infeasible};
}

/// Need and the budget aside, which any further offer would pass.
std::vector<std::string> limitsPassed(const FleetModel& model, const Fleet& picks, Row row)
{
    const Tally tally(model, picks);
    std::vector<std::string> names;
    model.forEachTerm(row, [&](LimitId limit, double amount) {
        if (limit > budgetLimit && model.isAbove(limit, tally.sum(limit) + amount) &&
            std::ranges::count(names, model.title(limit)) == 0)
            names.push_back(model.title(limit));
    });
    return names;
}

} // namespace

WhyNot whyNot(const Plan& plan, Row row, const std::stop_token& stop)
{
    if (std::ranges::binary_search(plan.held, row)) return {.isRunning = true, .isProven = true};
    const Solution rest = bestBeside(*plan.ranking, row, {.stop = stop});
    WhyNot answer{.isProven = rest.status == PlanStatus::Infeasible ||
                              (rest.status == PlanStatus::Optimal && plan.status == PlanStatus::Optimal)};
    if (rest.hasFleet()) {
        Fleet whole = rest.picks;
        whole.push_back({row});
        answer.extraCost = nanoDollars(totalOf(whole, plan.table.column(field::Cost)) - plan.cost) / 1e9;
        answer.extraUnits = totalOf(whole, plan.table.column(plan.ranking->unit)) + plan.runningUnits - plan.units;
        answer.inTheWay = limitsPassed(FleetModel(*plan.ranking), plan.picks, row);
        return answer;
    }
    for (const Lever& lever : leversOf(plan.policy())) {
        if (lever.kind != Lever::Kind::Rule && lever.kind != Lever::Kind::MaxPerHost &&
            lever.kind != Lever::Kind::Budget)
            continue;
        try {
            const RankingPtr without = rankOffers(plan.table.snapshotPtr(), lever.removedFrom(plan.policy()), stop);
            if (bestBeside(*without, row, {.stop = stop, .stopsAtFirstFleet = true}).hasFleet())
                answer.forbiddenBy.push_back(lever.name);
        } catch (const InputError&) {
            // Without this lever the goal is unbounded, so there is room for the offer.
            answer.forbiddenBy.push_back(lever.name);
        }
    }
    return answer;
}

std::string WhyNot::sentence(const Policy& policy) const
{
    if (isRunning) return "You already run it, and there is no more of it to rent.";
    if (!isKnown(extraCost)) {
        if (!forbiddenBy.empty())
            return (forbiddenBy.size() == 1 ? "It is forbidden by: " : "It would fit without any one of: ") +
                   spokenNames(forbiddenBy) + ".";
        return isProven ? "No valid fleet can hold it: what already runs, or several rules together, leave it no room."
                        : "No valid fleet with it was found in time.";
    }
    const std::string subject =
        (inTheWay.empty() ? "" : "Beside the picks it would break: " + spokenNames(inTheWay) + ". ") +
        (isProven ? "The best fleet with it" : "The best fleet found with it");
    if (policy.goal == Goal::Most && extraUnits < -1e-9)
        return fmt::format("{} has {} fewer {}.", subject, shortNumber(-extraUnits), policy.unit);
    if (extraCost == 0) return subject + " costs the same: it is a tie.";
    return fmt::format("{} costs {} {}.", subject, dollars(std::fabs(extraCost)), extraCost > 0 ? "more" : "less");
}

} // namespace muster
