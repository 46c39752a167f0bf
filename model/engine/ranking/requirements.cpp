#include "engine/ranking/requirements.h"

#include "engine/base/text.h"
#include "engine/launchers/reach.h"
#include "engine/policy/leases.h"
#include "engine/query/field_names.h"
#include "engine/query/matching.h"
#include "engine/ranking/safeguard_checks.h"

namespace muster {
namespace {

template <typename Predicate>
void rejectWhere(Ranking& ranking, CheckKind kind, FieldId id, Predicate fails)
{
    const Column& column = ranking.table.column(id);
    Check& check = ranking.addCheck(
        kind, 0, RowSet::where(ranking.table.size(), [&](Row row) { return fails(column.number(row)); }));
    check.failing.forEach([&](Row row) {
        if (!column.has(row)) check.undecided.insert(row);
    });
}

void checkTimeLeft(Ranking& ranking, const RowSet& billed)
{
    const Column& hoursLeft = ranking.table.column(field::HoursLeft);
    const CostModel model = ranking.costModel();
    const DemandTraits traits = ranking.policy.traits();
    const double hours = traits.placesJobs ? hoursOf(ranking.snapshot().jobs, ranking.policy).first : ranking.hours;
    const Column& units = ranking.table.column(ranking.unit);
    const double latest = traits.choosesLease ? traits.latestFinishHours() : unlimited;
    RowSet endsTooSoon(billed.size());
    RowSet finishesLate(billed.size());
    billed.forEach([&](Row row) {
        if (!hoursLeft.has(row) && !traits.choosesLease) return;
        // Most of a catalog has no rate for a batch, and is rejected for that without being timed.
        const double finish =
            knownOr(units.has(row) ? model.finishHours(row, hours) : unknown, hours + traits.duty.startHours);
        const double takes = finish - roundingSlack(finish);
        if (hoursLeft.number(row) < takes) endsTooSoon.insert(row);
        if (latest < takes) finishesLate.insert(row);
    });
    ranking.addCheck(CheckKind::TimeLeft, 0, std::move(endsTooSoon));
    if (traits.choosesLease) ranking.addCheck(CheckKind::Deadline, 0, std::move(finishesLate));
}

/// An offer that does the whole job alone makes no cluster, so the launcher need not join it to others.
void checkLauncher(Ranking& ranking)
{
    const Policy& policy = ranking.policy;
    const double need = policy.goal == Goal::Most ? unlimited : ranking.need();
    RowSet barred = ranking.reach->barred() | ranking.reach->replaced();
    ranking.reach->rentedSingly().forEach([&](Row row) {
        const double units = ranking.table.number(ranking.unit, row);
        if (policy.trains() ? ranking.runSizesOf(row).first > 1
                            : policy.worksAsOne() && units + roundingSlack(units) < need)
            barred.insert(row);
    });
    ranking.addCheck(CheckKind::Launcher, 0, std::move(barred));
}

void checkLifetimes(Ranking& ranking)
{
    const Snapshot& snapshot = ranking.snapshot();
    const RowSet lacking = snapshot.spot & RowSet::where(snapshot.size(), [&](Row row) {
                               return !isKnown(snapshot.terms.lifeHoursOf(row));
                           });
    ranking.addCheck(CheckKind::Lifetime, 0, lacking);
}

RuleStage stageOf(const std::vector<FieldId>& fields)
{
    const auto uses = [&](FieldId id) { return std::ranges::count(fields, id) > 0; };
    if (uses(field::Rank) || uses(field::Status)) return RuleStage::Ranks;
    return uses(field::SizeClass) ? RuleStage::SizeClasses : RuleStage::Offers;
}

void bindRule(Ranking& ranking, std::size_t index, RuleStage stage)
{
    const Rule& rule = ranking.policy.rules[index];
    const std::string place = "rule " + inQuotes(rule.title());
    BoundRule bound{.index = index, .sum = ranking.unit};
    bound.sumsAllocatedWatts =
        ranking.policy.traits().placesJobs && rule.sum == "allocated_watts" && !ranking.market().find(rule.sum);
    if (!rule.sum.empty() && !bound.sumsAllocatedWatts) bound.sum = summedField(ranking, rule.sum, place);
    if (!rule.by.empty()) bound.by = namedField(rule.by, ranking.market(), place);
    try {
        const Query query = parseQuery(rule.where);
        if (stageOf(fieldsUsed(query, ranking.market())) != stage) return;
        bound.counted = evaluate(query, ranking.table, ranking.hints).yes;
    } catch (const QueryError& error) {
        refuse("{}: {}", place, error.what());
    }
    if (bound.by && !isVerdict(*bound.by)) {
        const Column& groups = ranking.table.column(*bound.by);
        bound.counted = bound.counted & RowSet::where(ranking.table.size(), [&](Row row) { return groups.has(row); });
    }
    if (bound.sum != ranking.unit) {
        const Column& summed = ranking.table.column(bound.sum);
        const Policy& policy = ranking.policy;
        const bool isShare = policy.isShareOfFleet(rule, rule.atLeast) || policy.isShareOfFleet(rule, rule.atMost);
        if ((isShare || rule.groups > 0) && std::ranges::any_of(summed.numbers, [](double each) { return each < 0; }))
            refuse("{}: {} has negative values, so it cannot be shared out", place, summed.field.key);
        // A share's total is over all picks, counted or not.
        const RowSet lacking = RowSet::where(ranking.table.size(), [&](Row row) { return !summed.has(row); });
        ranking.addCheck(CheckKind::RuleSum, index, isShare ? lacking : bound.counted & lacking).undecided = lacking;
    }
    ranking.rules.push_back(std::move(bound));
}

} // namespace

FieldId summedField(const Ranking& ranking, std::string_view name, std::string_view setting)
{
    const FieldId id = namedField(name, ranking.market(), setting);
    const Field& field = ranking.table.field(id);
    if (!field.isNumber() || isVerdict(id))
        refuse("{}: {} cannot be added up{}", setting, field.key, id >= field::FirstOwn ? " (" + field.help + ")" : "");
    return id;
}

std::optional<Truth> clauseTruth(Ranking& ranking, const std::string& query, std::string_view place)
{
    try {
        const Query parsed = parseQuery(query);
        if (parsed.kind == Query::Kind::Nothing) return std::nullopt;
        for (const FieldId id : fieldsUsed(parsed, ranking.market()))
            if (isVerdict(id))
                refuse("{} {}: {} follows from the constraints, so it can be used only in rules and filters", place,
                       inQuotes(query), ranking.table.field(id).key);
        return evaluate(parsed, ranking.table, ranking.hints);
    } catch (const QueryError& error) {
        refuse("{} {}: {}", place, inQuotes(query), error.what());
    }
}

void checkRequirements(Ranking& ranking, const RowSet& billed, const std::stop_token& stop)
{
    const Policy& policy = ranking.policy;
    ranking.unit = summedField(ranking, policy.unitKey(), "fleet.unit");
    rejectWhere(ranking, CheckKind::UnknownCost, field::Cost, [](double cost) { return !isKnown(cost); });
    for (std::size_t index = 0; index < policy.constraints.size(); ++index) {
        throwIfStopped(stop);
        const Constraint& constraint = policy.constraints[index];
        if (!constraint.enabled) continue;
        const auto truth =
            clauseTruth(ranking, constraint.query(), constraint.excludes ? "require.exclude" : "require.where");
        if (!truth) continue;
        const RowSet& offers = ranking.snapshot().offers;
        Check& check =
            ranking.addCheck(CheckKind::Constraint, index, constraint.excludes ? truth->yes : offers - truth->yes);
        check.undecided = RowSet::all(offers.size()) - truth->yes - truth->no;
        check.brokenByRunning = ((constraint.excludes ? truth->yes : truth->no) - offers).rows();
    }
    checkSafeguards(ranking);
    if (ranking.reach) checkLauncher(ranking);
    if (const double wanted = ranking.billBasis.footprint.diskGb(); wanted > 0)
        rejectWhere(ranking, CheckKind::Disk, field::DiskGb, [&](double disk) { return disk < wanted; });
    checkTimeLeft(ranking, billed);
    if (policy.risk.isPriced && !policy.spotLifeHours()) checkLifetimes(ranking);
    rejectWhere(ranking, CheckKind::Stock, field::Stock, [](double stock) { return stock == 0; });
    rejectWhere(ranking, CheckKind::Unit, ranking.unit, [](double amount) { return !(amount > 0); });
    const auto wantsNoCard = [](const Job& job) { return job.count > 0 && job.wholeGpus() == 0; };
    if (policy.traits().placesJobs && std::ranges::none_of(ranking.snapshot().jobs, wantsNoCard))
        rejectWhere(ranking, CheckKind::JobCards, field::Gpus, [](double gpus) { return gpus == 0; });
    if (policy.power.jobWatts) {
        const double least = *policy.power.jobWatts * policy.power.threshold;
        rejectWhere(ranking, CheckKind::JobWatts, field::Watts,
                    [low = least - roundingSlack(least)](double watts) { return !(watts >= low); });
    }
}

void bindRules(Ranking& ranking, RuleStage stage, const std::stop_token& stop)
{
    for (std::size_t index = 0; index < ranking.policy.rules.size(); ++index) {
        throwIfStopped(stop);
        if (ranking.policy.rules[index].enabled) bindRule(ranking, index, stage);
    }
}

} // namespace muster
