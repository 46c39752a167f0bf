#include "engine/fleet/cheapest_first.h"

#include "engine/fleet/tally.h"

namespace muster {
namespace {

/// How many instances leave enough of need for each minimum on the unit that the offer does not serve.
double roomBesideMinimums(const FleetModel& model, const Tally& tally, Row row)
{
    const Ranking& ranking = model.ranking();
    const double missing = model.lower(needLimit) - tally.sum(needLimit);
    double most = unlimited;
    for (std::size_t place = 0; place < ranking.rules.size(); ++place) {
        const BoundRule& rule = ranking.rules[place];
        const LimitId limit = model.ruleStart(place);
        if (rule.by || rule.sum != ranking.unit || rule.counted.contains(row) ||
            !model.isBelow(limit, tally.sum(limit)))
            continue;
        most =
            std::min(most, exactFloor((missing - (model.lower(limit) - tally.sum(limit))) / model.units().number(row)));
    }
    return most;
}

} // namespace

Fleet cheapestFirst(const FleetModel& model)
{
    const bool hasNeed = model.lower(needLimit) > -unlimited;
    Tally tally(model);
    Fleet fleet;
    for (const Row row : model.candidates()) {
        if (hasNeed && !model.isBelow(needLimit, tally.sum(needLimit))) break;
        double count = unlimited;
        if (hasNeed) {
            const double enough =
                exactCeil((model.lower(needLimit) - tally.sum(needLimit)) / model.units().number(row));
            count = std::min(std::max(1.0, enough), roomBesideMinimums(model, tally, row));
        }
        if (count >= 1) count = std::min({count, model.stock(row), tally.room(row)});
        if (count < 1) continue;
        if (count == unlimited) refuseUnbounded(model, row);
        tally.add(row, count);
        fleet.push_back({row, count});
    }
    return fleet;
}

} // namespace muster
