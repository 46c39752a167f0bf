#include "engine/explain/alternatives.h"

#include "engine/base/error.h"
#include "engine/base/sorting.h"
#include "engine/base/text.h"
#include "engine/explain/levers.h"

namespace muster {
namespace {

constexpr std::size_t sparesPerPick = 3;

std::vector<KeyedRow> byCost(const FleetModel& model)
{
    std::vector<KeyedRow> offers;
    offers.reserve(model.candidates().size());
    for (const Row row : model.candidates()) offers.push_back({model.prices().number(row), row});
    sortByKey(offers);
    return offers;
}

/// `rest` is the fleet less one instance of `lost`.
std::vector<Row> sparesFor(Row lost, const Tally& rest, const FleetModel& model, const std::vector<KeyedRow>& offers,
                           const std::function<bool(Row)>& isInStock)
{
    int broken = 0;
    const auto isBroken = [&](LimitId limit, double sum) {
        return model.isBelow(limit, sum) || model.isAbove(limit, sum);
    };
    model.forEachTerm(lost, [&](LimitId limit, double) { broken += isBroken(limit, rest.sum(limit)) ? 1 : 0; });

    std::vector<Row> spares;
    for (const KeyedRow& offer : offers) {
        if (spares.size() == sparesPerPick || model.isAbove(budgetLimit, rest.sum(budgetLimit) + offer.key)) break;
        if (offer.row == lost || model.isBelow(needLimit, rest.sum(needLimit) + model.units().number(offer.row)))
            continue;
        int stillBroken = broken;
        model.forEachTerm(offer.row, [&](LimitId limit, double amount) {
            stillBroken +=
                (isBroken(limit, rest.sum(limit) + amount) ? 1 : 0) - (isBroken(limit, rest.sum(limit)) ? 1 : 0);
        });
        if (stillBroken == 0 && isInStock(offer.row)) spares.push_back(offer.row);
    }
    return spares;
}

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

} // namespace

Spares findSpares(const Plan& plan, const std::stop_token& stop)
{
    Spares spares(plan.picks.size());
    if (!plan.hasFleet()) return spares;
    FleetModel model(*plan.ranking);
    if (plan.policy().goal == Goal::Most) model.requireUnits(plan.units - plan.runningUnits);
    const std::vector<KeyedRow> offers = byCost(model);
    std::unordered_map<Row, double> taken;
    for (const Pick& pick : plan.picks) taken[pick.row] = pick.count;
    const auto isInStock = [&](Row row) { return model.stock(row) >= 1 + (taken.contains(row) ? taken[row] : 0); };
    Tally tally(model, plan.picks);
    for (std::size_t place = 0; place < spares.size(); ++place) {
        throwIfStopped(stop);
        const Row row = plan.picks[place].row;
        tally.add(row, -1);
        spares[place] = sparesFor(row, tally, model, offers, isInStock);
        tally.add(row, 1);
    }
    return spares;
}

WhyNot whyNot(const Plan& plan, Row row, const std::stop_token& stop)
{
    const Solution rest = bestBeside(*plan.ranking, row, {.stop = stop});
    WhyNot answer{.isProven = rest.status == PlanStatus::Infeasible ||
                              (rest.status == PlanStatus::Optimal && plan.status == PlanStatus::Optimal)};
    if (rest.hasFleet()) {
        Fleet whole = rest.picks;
        whole.push_back({row});
        answer.extraCost = nanoDollars(totalOf(whole, plan.table.column(field::Cost)) - plan.cost) / 1e9;
        answer.extraUnits = totalOf(whole, plan.table.column(plan.ranking->unit)) + plan.runningUnits - plan.units;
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
    if (!isKnown(extraCost)) {
        if (!forbiddenBy.empty()) return "It is forbidden by: " + joined(forbiddenBy, "; ") + ".";
        return isProven ? "No valid fleet can hold it: what already runs, or several rules together, leave it no room."
                        : "No valid fleet with it was found in time.";
    }
    const std::string subject = isProven ? "The best fleet with it" : "The best fleet found with it";
    if (policy.goal == Goal::Most && extraUnits < -1e-9)
        return fmt::format("{} has {} fewer {}.", subject, shortNumber(-extraUnits), policy.unit);
    if (extraCost == 0) return subject + " costs the same: it is a tie.";
    return fmt::format("{} costs {} {}.", subject, dollars(std::fabs(extraCost)), extraCost > 0 ? "more" : "less");
}

} // namespace muster
