#include "engine/explain/savings.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/hardware/instance_types.h"
#include "engine/plan/planning.h"
#include "engine/prices/price_grid.h"
#include "engine/query/query.h"

#include <map>

namespace muster {
namespace {

using Finding = SavingsLine::Finding;

/// Only rent and the disk that comes with it recur, so a start, a download and restarts are left out on both sides.
Policy monthOfOneEach(const SavingsRequest& request)
{
    Policy policy{.demand = JobList{.sharing = {Packing::OneEach}, .startMinutes = 0},
                  .countRunning = CountRunning::All,
                  .allow = request.allow,
                  .hours = hoursPerMonth,
                  .footprint = {.statedDiskGb = 0.0},
                  .risk = {.isPriced = false}};
    if (!request.filter.empty()) policy.constraints.emplace_back(request.filter);
    validate(policy);
    return policy;
}

/// A marketplace's host often states only its country.
FieldId placeFieldOf(const Market& market, Row row)
{
    return market.column(field::Region).has(row) ? field::Region : field::Country;
}

std::optional<Finding> obstacleTo(const Snapshot& snapshot, const SavingsLine& line, SavingsReach reach)
{
    const Market& market = *snapshot.market;
    const Row row = line.running;
    const auto states = [&](FieldId id) { return market.column(id).has(row); };
    const auto unmatched = std::ranges::find(snapshot.unmatchedRunning, row, &UnmatchedInstance::row);
    if (snapshot.owned.contains(row)) return Finding::Owned;
    if (unmatched != snapshot.unmatchedRunning.end() && unmatched->cause == UnmatchedInstance::Cause::UnknownType)
        return Finding::UnknownType;
    if (hasSpecialTerms(market, row)) return Finding::SpecialTerms;
    if (!isKnown(line.costNow)) return Finding::NoPrice;
    if (!states(field::Vcpus) || !states(field::RamGb) || !states(field::Gpus) ||
        (market.number(field::Gpus, row) > 0 && !states(field::Gpu)))
        return Finding::NoHardware;
    if ((reach != SavingsReach::Anywhere && !states(field::Provider)) ||
        (reach == SavingsReach::Region && !states(placeFieldOf(market, row))))
        return Finding::NoPlace;
    return std::nullopt;
}

/// A query for the offers that could replace the instance. Naming a field lifts its safeguard, so an instance that is
/// spot, ARM, burstable or unverified can move to another such offer.
std::string likeForLike(const Market& market, Row row, SavingsReach reach)
{
    const auto same = [&](FieldId id) {
        return fmt::format("{} = {}", builtInFields()[id].key, queryValue(market.column(id).exactText(row)));
    };
    const bool isArm = usualArchitecture(folded(market.text(field::CpuArch, row))) == "arm64";
    std::vector<std::string> conditions = {same(field::Market),
                                           isArm ? "cpu_arch = arm64" : "(cpu_arch != arm64 or cpu_arch is unknown)"};
    if (market.number(field::Gpus, row) > 0) {
        conditions.insert(conditions.end(), {same(field::Gpu), same(field::Gpus)});
        if (market.column(field::VramGb).has(row))
            conditions.push_back("vram_gb >= " + exactNumber(market.number(field::VramGb, row)));
    } else {
        // A catalog leaves the count unknown for a type that has other accelerators.
        conditions.emplace_back("(gpus = 0 or (gpus is unknown and kind != catalog))");
    }
    if (market.text(field::Burstable, row) == "true")
        conditions.emplace_back("(burstable in [true, false] or burstable is unknown)");
    if (isAmong(market.text(field::Verification, row), "unverified deverified"))
        conditions.emplace_back("(verification in [verified, unverified] or verification is unknown)");
    if (reach != SavingsReach::Anywhere) conditions.push_back(same(field::Provider));
    if (reach == SavingsReach::Region) conditions.push_back(same(placeFieldOf(market, row)));
    return joined(conditions, " and ");
}

/// One job for all the instances that have the same needs and the same cost.
Workload jobsOf(const Market& market, const std::vector<SavingsLine>& lines, SavingsReach reach)
{
    Workload jobs;
    std::map<std::tuple<std::string, double, double, double>, std::size_t> places;
    for (const SavingsLine& line : lines) {
        if (!line.isCompared()) continue;
        const Job job{.name = market.label(line.running),
                      .count = 0,
                      .vcpus = market.number(field::Vcpus, line.running),
                      .ramGb = market.number(field::RamGb, line.running),
                      .where = likeForLike(market, line.running, reach)};
        const auto [place, isNew] =
            places.try_emplace({job.where, job.vcpus, job.ramGb, nanoDollars(line.costNow / line.count)}, jobs.size());
        if (isNew) jobs.push_back(job);
        jobs[place->second].count += line.count;
        jobs[place->second].runsOn.push_back(line.running);
    }
    if (jobs.size() > limits::jobShapes)
        refuse("the running instances have more than the limit of {} (different hardware, places or prices); split "
               "the list",
               counted(limits::jobShapes, "kind"));
    return jobs;
}

/// Takes the instances that the plan moves off their lines, and gives lines for them.
std::vector<SavingsLine> takeMoved(const Plan& plan, std::vector<SavingsLine>& staying)
{
    std::vector<SavingsLine> moved;
    for (const Line& rented : plan.lines) {
        const double after = rented.bill.total();
        double left = rented.count;
        for (const Row row : plan.snapshot().jobs[rented.load.jobs.front().job].runsOn) {
            SavingsLine& line = *std::ranges::lower_bound(staying, row, {}, &SavingsLine::running);
            const double count = std::min(left, line.count);
            if (count == 0) continue;
            const double now = line.costNow / line.count;
            // In a tie the plan may name an offer, though nobody would move for nothing.
            if (nanoDollars(after) >= nanoDollars(now)) break;
            moved.push_back({row, count, Finding::Cheaper, rented.row, count * now, count * after});
            left -= count;
            line.count -= count;
            line.costNow = line.costAfter = line.count * now;
        }
    }
    return moved;
}

/// Plans the jobs of `planned`, and applies its moves to `savings`, in which every instance still stays.
Savings withMoves(Savings savings, SnapshotPtr planned, const Policy& policy, const std::stop_token& stop)
{
    if (!planned->jobs.empty()) {
        savings.plan = makePlan(rankOffers(std::move(planned), policy, stop), {Deadline(unlimited, stop)});
        const std::vector<SavingsLine> moved = takeMoved(*savings.plan, savings.lines);
        savings.lines.insert(savings.lines.end(), moved.begin(), moved.end());
    }
    std::erase_if(savings.lines, [](const SavingsLine& line) { return line.count == 0; });
    std::ranges::stable_sort(savings.lines, {}, [](const SavingsLine& line) {
        return std::pair(line.finding, -nanoDollars(knownOr(line.saving(), 0)));
    });
    for (const SavingsLine& line : savings.lines) {
        if (!line.isCompared()) continue;
        savings.costNow += line.costNow;
        savings.costAfter += line.costAfter;
    }
    return savings;
}

/// Whether the fleet keeps the quota once the instances that move are stopped. Where it is passed already, it is enough
/// to add nothing to it.
bool keepsQuota(const Savings& savings, const Ranking& ranking, const BoundQuota& quota)
{
    std::map<int, double> now;
    std::map<int, double> after;
    const auto add = [&](std::map<int, double>& sums, Row row, double count) {
        if (!quota.counted.contains(row)) return;
        const double amount = quota.amounts.empty() ? ranking.table.number(quota.sum, row) : quota.amounts[row];
        sums[quota.by ? quota.groups.of(row) : 0] += count * knownOr(amount, 0);
    };
    for (const SavingsLine& line : savings.lines) {
        if (line.offer && ranking.rejected.contains(*line.offer)) return false;
        add(now, line.running, line.count);
        add(after, line.offer.value_or(line.running), line.count);
    }
    return std::ranges::all_of(after, [&](const std::pair<const int, double>& group) {
        return group.second <= std::max(quota.atMost, now[group.first]) + roundingSlack(group.second);
    });
}

} // namespace

double Savings::instancesWith(Finding finding) const
{
    double instances = 0;
    for (const SavingsLine& line : lines) instances += line.finding == finding ? line.count : 0;
    return instances;
}

Savings savingsOf(const Snapshot& given, const SavingsRequest& request, const std::stop_token& stop)
{
    const Policy policy = monthOfOneEach(request);
    const auto snapshot = std::make_shared<Snapshot>(given);
    snapshot->setJobs({});
    // Credit is spent once, so it is no part of what each month costs.
    for (Account& account : snapshot->accounts.list) account.credit = 0;

    Savings savings{snapshot, request.reach};
    const OfferTable table = plainTable(snapshot);
    const CostModel costs(*snapshot, table, policy.billBasis(), policy.hours);
    for (Row row = snapshot->offerCount; row < snapshot->size(); ++row) {
        const double count = snapshot->runningCount(row);
        if (count == 0) continue;
        SavingsLine& line = savings.lines.emplace_back(SavingsLine{.running = row, .count = count});
        line.costNow = count * costs.bill(row).total();
        line.finding = obstacleTo(*snapshot, line, request.reach).value_or(Finding::Cheapest);
        if (line.isCompared()) line.costAfter = line.costNow;
    }
    if (savings.lines.empty()) refuse("no running instances are listed, so there is nothing to save on");

    snapshot->setJobs(jobsOf(*snapshot->market, savings.lines, request.reach));
    Accounts unlimitedAccounts = snapshot->accounts;
    for (Account& account : unlimitedAccounts.list) account.quotas.clear();
    Savings most = withMoves(savings, withAccounts(*snapshot, unlimitedAccounts), policy, stop);
    if (!most.plan || unlimitedAccounts == snapshot->accounts) return most;
    const RankingPtr limited = rankOffers(snapshot, policy, stop);
    if (std::ranges::all_of(limited->quotas,
                            [&](const BoundQuota& quota) { return keepsQuota(most, *limited, quota); }))
        return most;
    // A plan counts all that runs against a quota, so its moves are those that fit beside the old instances.
    savings = withMoves(std::move(savings), snapshot, policy, stop);
    savings.heldBackByQuotas = most.saving() - savings.saving();
    return savings;
}

} // namespace muster
