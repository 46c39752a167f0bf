#include "engine/explain/spares.h"

#include "engine/base/error.h"
#include "engine/base/sorting.h"
#include "engine/fleet/tally.h"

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

} // namespace muster
