#include "engine/notices/notices.h"

#include "engine/billing/provider_prices.h"
#include "engine/optimiser/conditioning.h"

namespace muster {
namespace {

void addRiskNotices(const Plan& plan, Notices& notices)
{
    if (const Check* check = plan.ranking->findCheck(CheckKind::Lifetime, 0))
        if (const Row offers = plan.ranking->failingOnly(*check).count(); offers > 0)
            notices.emplace_back(notice::NoLifetime{offers});
    if (plan.totals.bill.losses > 0) notices.emplace_back(notice::RestartsPriced{});

    const Fleet fleet = plan.wholeFleet();
    const auto canBeLost = [&](Row row) {
        return plan.snapshot().spot.contains(row) || plan.ranking->costModel().interruptionsOf(row);
    };
    const bool isCluster = plan.policy().worksAsOne() && totalOf(fleet, plan.table.column(field::Instances)) > 1;
    if (isCluster && std::ranges::any_of(fleet, canBeLost, &Pick::row)) notices.emplace_back(notice::ClusterOnSpot{});
}

/// Of the picks whose downloads would pass a deadline, or take a twentieth of a lease, names the slowest.
void addSlowDownload(const Plan& plan, Notices& notices)
{
    constexpr double worthSaying = 0.25;
    const Policy& policy = plan.policy();
    notice::SlowDownload slowest{0, worthSaying};
    for (std::size_t place = 0; place < plan.picks.size() && !policy.footprint.billSetupTime; ++place) {
        const Row row = plan.picks[place].row;
        const Bill bill = plan.lines[place].bill;
        const double hours = (1 + bill.losses) * downloadHoursAt(plan.table.number(field::DownloadMbps, row),
                                                                 plan.ranking->billBasis.footprint);
        const double room =
            policy.traits().choosesLease ? policy.traits().deadlineHours - bill.finishHours : bill.finishHours / 20;
        if (hours > room && hours > slowest.hours && !plan.snapshot().owned.contains(row)) slowest = {row, hours};
    }
    if (slowest.hours > worthSaying) notices.emplace_back(slowest);
}

bool chargesForDisk(const Plan& plan, Row row)
{
    const auto isListed = [&](const ProviderPrice& each) {
        return each.field == field::DiskPrice && each.price > 0 &&
               each.provider == plan.table.text(field::Provider, row);
    };
    return plan.table.number(field::DiskPrice, row) > 0 ||
           (plan.policy().footprint.providerPrices && std::ranges::any_of(providerPrices(), isListed));
}

/// What a real invoice could have on top of the total.
void addOmissions(const Plan& plan, Notices& notices)
{
    addSlowDownload(plan, notices);
    if (plan.ranking->billBasis.footprint.diskGb() == 0 &&
        !(plan.policy().traits().placesJobs && plan.snapshot().jobsUseDisk) &&
        (plan.totals.bill.diskGb > 0 ||
         std::ranges::any_of(plan.picks, std::bind_front(chargesForDisk, std::cref(plan)), &Pick::row)))
        notices.emplace_back(notice::NoDisk{});
}

} // namespace

void addBillNotices(const Plan& plan, Notices& notices)
{
    const BillingTerms& terms = plan.snapshot().terms;
    for (std::size_t note = 0; note < terms.warnings.size(); ++note) notices.emplace_back(notice::TermsNote{note});
    for (const auto& [id, offers] : terms.affected)
        if (id != field::LifeHours || plan.policy().risk.isPriced) notices.emplace_back(notice::QuoteTerms{id, offers});
    for (std::size_t place = 0; place < plan.lines.size(); ++place) {
        const Line& line = plan.lines[place];
        // Rounding up to a step is worth saying once it adds a day.
        const double slack = terms.leaseTermsOf(line.row).leastHours > line.bill.finishHours ? 0 : longStepHours;
        if (line.bill.billedHours > line.bill.finishHours + slack) notices.emplace_back(notice::LeastTerm{place});
    }
    if (plan.totals.bill.sustainedUse > 0) notices.emplace_back(notice::SustainedUse{});
    if (plan.totals.bill.usesUsualDiscount) notices.emplace_back(notice::UsualDiscount{});
    if (const Levels* levels = plan.ranking->levels.get(); levels && levels->raisedArea > levels->area * (1 + tieShare))
        notices.emplace_back(notice::RaisedCurve{});
    const auto isOfMarketplace = [&](Row row) {
        return plan.market().text(field::Kind, row) == "marketplace" && !plan.snapshot().committed.contains(row);
    };
    if (const Levels* levels = plan.ranking->levels.get(); levels && levels->area < levels->peak() * levels->hours &&
                                                           std::ranges::any_of(plan.picks, isOfMarketplace, &Pick::row))
        notices.emplace_back(notice::HeldThroughout{});
    const auto isPurchase = [&](Row row) { return plan.snapshot().purchased.contains(row); };
    if (plan.policy().footprint.electricityPrice == 0 && std::ranges::any_of(plan.picks, isPurchase, &Pick::row))
        notices.emplace_back(notice::FreeElectricity{});
    addOmissions(plan, notices);
    if (plan.totals.bill.usesProviderPrices) notices.emplace_back(notice::ProviderPrices{});
    for (std::size_t place = 0; place < plan.quotaUses.size() && plan.hasFleet(); ++place)
        if (const RuleUse& use = plan.quotaUses[place]; use.amount > 0 && use.amount == use.atMost)
            notices.emplace_back(notice::QuotaReached{place});
    addRiskNotices(plan, notices);
}

} // namespace muster
