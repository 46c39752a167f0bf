#include "engine/fleet/tally.h"

#include <algorithm>

namespace muster {

Tally::Tally(const FleetModel& model, const Fleet& fleet) : m_model(model), m_sums(model.limitCount())
{
    for (const Pick& pick : fleet) add(pick.row, pick.count);
}

void Tally::add(Row row, double count)
{
    m_model.forEachTerm(row, [&](LimitId limit, double amount) { m_sums[limit] += amount * count; });
}

double Tally::room(Row row) const
{
    double most = unlimited;
    m_model.forEachTerm(row, [&](LimitId limit, double amount) {
        if (amount <= 0 || m_model.upper(limit) == unlimited) return;
        const double nearest = std::rint((m_model.upper(limit) - m_sums[limit]) / amount);
        most = std::min(most, m_model.isAbove(limit, m_sums[limit] + nearest * amount) ? nearest - 1 : nearest);
    });
    return std::max(0.0, most);
}

std::optional<LimitId> Tally::brokenSharedLimit() const
{
    for (LimitId limit = 0; limit < m_model.firstHost(); ++limit)
        if (m_model.isAbove(limit, m_sums[limit]) || m_model.isBelow(limit, m_sums[limit])) return limit;
    return std::nullopt;
}

std::optional<LimitId> Tally::exceededBy(Row row) const
{
    std::optional<LimitId> exceeded;
    m_model.forEachTerm(row, [&](LimitId limit, double) {
        if (!exceeded && m_model.isAbove(limit, m_sums[limit])) exceeded = limit;
    });
    return exceeded;
}

bool isValid(const FleetModel& model, const Fleet& fleet)
{
    const Ranking& ranking = model.ranking();
    const auto isEligible = [&](const Pick& pick) {
        return pick.row < ranking.snapshot().offerCount && !ranking.rejected.contains(pick.row) &&
               !ranking.tail.contains(pick.row) && pick.count >= 1 && pick.count == std::floor(pick.count) &&
               pick.count <= model.stock(pick.row);
    };
    if (!std::ranges::all_of(fleet, isEligible)) return false;
    const Tally tally(model, fleet);
    return !tally.brokenSharedLimit() &&
           std::ranges::none_of(fleet, [&](const Pick& pick) { return tally.exceededBy(pick.row).has_value(); });
}

} // namespace muster
