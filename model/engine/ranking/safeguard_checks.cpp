#include "engine/ranking/safeguard_checks.h"

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/market/price_doubts.h"
#include "engine/market/unusual_machines.h"
#include "engine/query/matching.h"

#include <set>

namespace muster {
namespace {

constexpr std::string_view commitmentMarkets = "reserved purchase";

/// The nodes of which a cluster would need several, with no fast network known between them.
RowSet withoutFabric(const Ranking& ranking)
{
    const Market& market = ranking.market();
    if (!ranking.policy.worksAsOne()) return RowSet(market.size());
    const double demand = ranking.policy.goal == Goal::Most ? unlimited : ranking.need();
    const Column& units = ranking.table.column(ranking.unit);
    const RowSet tooSmall = RowSet::where(
        market.size(), [&](Row row) { return units.number(row) + roundingSlack(units.number(row)) < demand; });
    return (tooSmall & ranking.snapshot().offers) - withFabric(market) - ranking.snapshot().owned;
}

/// Calls `visit` for each comparison that asks for values, as opposed to ruling some out.
template <typename Visitor>
void forEachRequest(const Query& query, Visitor visit)
{
    if (query.kind == Query::Kind::Not) return;
    for (const Query& part : query.parts) forEachRequest(part, visit);
    const Operator op = query.comparison.op;
    if (query.kind == Query::Kind::Compare && op != Operator::NotIn && op != Operator::IsKnown) visit(query);
}

/// A faulty query asks for nothing here, and is refused where it is applied.
std::set<FieldId> fieldsAskedFor(std::string_view query, const Market& market)
{
    std::set<FieldId> fields;
    try {
        forEachRequest(parseQuery(query), [&](const Query& comparison) {
            for (const FieldId id : fieldsUsed(comparison, market)) fields.insert(id);
        });
    } catch (const QueryError&) {
        return {};
    }
    return fields;
}

SafeguardSet liftedBy(std::string_view query, const Market& market)
{
    const std::set<FieldId> asked = fieldsAskedFor(query, market);
    SafeguardSet lifted;
    for (std::size_t index = 0; index < safeguard::Count; ++index)
        lifted[index] =
            std::ranges::any_of(safeguards()[index].liftedBy, [&](FieldId id) { return asked.contains(id); });
    return lifted;
}

/// Calls `visit` for each comparison of `market`, whatever its operator.
template <typename Visitor>
void forEachOnMarket(const Query& query, const Market& market, Visitor visit)
{
    for (const Query& part : query.parts) forEachOnMarket(part, market, visit);
    if (query.kind == Query::Kind::Compare && fieldsUsed(query, market) == std::vector<FieldId>{field::Market})
        visit(query.comparison);
}

/// A rule on the market, such as a floor on demand, makes sense only if the other market is there to be chosen.
SafeguardSet liftedBy(const Rule& rule, const Market& market)
{
    bool isOnMarket = rule.by == builtInFields()[field::Market].key;
    bool namesCommitment = false;
    try {
        forEachOnMarket(parseQuery(rule.where), market, [&](const Comparison& comparison) {
            isOnMarket = true;
            for (const Literal& value : comparison.values)
                namesCommitment = namesCommitment || isAmong(folded(value.text), commitmentMarkets);
        });
    } catch (const QueryError&) {
        return {}; // Binding the rule refuses it, under its name.
    }
    return SafeguardSet().set(namesCommitment ? safeguard::Commitments : safeguard::Spot, isOnMarket);
}

/// Without the table of providers' prices, the cost of such an offer lacks a compulsory charge.
RowSet withUnbilledSsd(const Ranking& ranking)
{
    const BillingTerms& terms = ranking.snapshot().terms;
    if (ranking.policy.footprint.providerPrices || terms.localSsdPrices.empty()) return RowSet(ranking.table.size());
    return RowSet::where(ranking.table.size(), [&](Row row) { return terms.localSsdPriceOf(row) > 0; });
}

/// Whoever has measured their job on a card knows that it runs there.
RowSet measuredCards(const OfferTable& table, const Policy& policy)
{
    RowSet measured(table.size());
    for (const Rate& rate : policy.speeds.rates)
        if (fieldsAskedFor(rate.where, table.market()).contains(field::Gpu))
            measured = std::move(measured) | matching(rate.where, table);
    return measured;
}

} // namespace

std::vector<RowSet> guardedOffers(const Ranking& ranking)
{
    const Listing& listing = ranking.snapshot();
    const Market& market = ranking.market();
    const UnusualMachines& unusual = market.unusualMachines();
    const RowSet measured = measuredCards(ranking.table, ranking.policy);

    std::vector<RowSet> guarded(safeguard::Count, RowSet(market.size()));
    guarded[safeguard::Spot] = listing.spot;
    guarded[safeguard::Commitments] = listing.committed;
    guarded[safeguard::Arm] = unusual.arm;
    guarded[safeguard::Burstable] = unusual.burstable;
    guarded[safeguard::ThinHosts] = unusual.thinHosts;
    guarded[safeguard::GpuSlices] = unusual.gpuSlices;
    guarded[safeguard::OldGpus] = unusual.oldGpus - measured;
    guarded[safeguard::OtherGpus] = unusual.withoutCuda - measured;
    guarded[safeguard::Unverified] = unusual.unverified;
    guarded[safeguard::SlowLinks] = unusual.slowLinks;
    guarded[safeguard::DoubtfulPrices] = doubtfulPrices(market) | withUnbilledSsd(ranking);
    for (Row twin = listing.listedCount(); twin < listing.offerCount; ++twin)
        if (guarded[safeguard::DoubtfulPrices].contains(listing.listedAs(twin)))
            guarded[safeguard::DoubtfulPrices].insert(twin);
    for (RowSet& rows : guarded) rows = (std::move(rows) & listing.offers) - listing.owned;
    return guarded;
}

SafeguardSet liftedByQueries(const Policy& policy, const Market& market)
{
    SafeguardSet lifted;
    for (const Constraint& constraint : policy.constraints)
        if (constraint.enabled && !constraint.excludes) lifted |= liftedBy(constraint.query(), market);
    for (const Rule& rule : policy.rules)
        if (rule.enabled) lifted |= liftedBy(rule, market);
    return lifted;
}

void checkSafeguards(Ranking& ranking)
{
    ranking.guarded[safeguard::NoFabric] = withoutFabric(ranking);
    ranking.safeguardsInForce = ~(allowedBy(ranking.policy) | liftedByQueries(ranking.policy, ranking.market()));

    // What some job asks for is not rejected. `rowsOpenToJob` keeps the other jobs off it.
    std::set<std::string_view> jobQueries;
    if (ranking.policy.traits().placesJobs)
        for (const Job& job : ranking.snapshot().jobs) jobQueries.insert(job.where);
    for (const std::string_view query : jobQueries) ranking.liftedForSomeJob |= liftedBy(query, ranking.market());

    for (std::size_t index = 0; index < safeguard::Count; ++index)
        if (ranking.safeguardsInForce[index] && !ranking.liftedForSomeJob[index] && ranking.guarded[index].count() > 0)
            ranking.addCheck(CheckKind::Safeguard, index, ranking.guarded[index]);
}

RowSet rowsOpenToJob(const Ranking& ranking, std::string_view where)
{
    RowSet open = matching(where, ranking.table);
    const SafeguardSet inForce = ranking.safeguardsInForce & ~liftedBy(where, ranking.market());
    for (std::size_t index = 0; index < safeguard::Count; ++index)
        if (inForce[index]) open = std::move(open) - ranking.guarded[index];
    return open;
}

} // namespace muster
