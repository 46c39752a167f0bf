#include "engine/notices/notices.h"

namespace muster {
namespace {

void addRiskNotices(const Plan& plan, Notices& notices)
{
    if (const Check* check = plan.ranking->findCheck(CheckKind::Lifetime, 0))
        if (const Row offers = plan.ranking->failingOnly(*check).count(); offers > 0)
            notices.emplace_back(notice::NoLifetime{offers});
    if (plan.bill.losses > 0) notices.emplace_back(notice::RestartsPriced{});

    const Fleet fleet = plan.wholeFleet();
    const auto canBeLost = [&](Row row) {
        return plan.snapshot().spot.contains(row) || plan.ranking->costModel().interruptionsOf(row);
    };
    const bool isCluster = std::ranges::count(plan.ranking->sameFields, field::Site) > 0 &&
                           totalOf(fleet, plan.table.column(field::Instances)) > 1;
    if (isCluster && std::ranges::any_of(fleet, canBeLost, &Pick::row)) notices.emplace_back(notice::ClusterOnSpot{});
}

} // namespace

void addBillNotices(const Plan& plan, Notices& notices)
{
    const BillingTerms& terms = plan.snapshot().terms;
    for (std::size_t note = 0; note < terms.warnings.size(); ++note) notices.emplace_back(notice::TermsNote{note});
    for (const auto& [id, offers] : terms.affected)
        if (id != field::LifeHours || plan.policy().pricesRisk) notices.emplace_back(notice::QuoteTerms{id, offers});
    for (std::size_t place = 0; place < plan.picks.size() && !terms.minHours.empty(); ++place)
        if (const Bill bill = plan.billOf(place); bill.billedHours > bill.finishHours)
            notices.emplace_back(notice::LeastTerm{place});
    if (plan.bill.usesProviderPrices) notices.emplace_back(notice::ProviderPrices{});
    for (std::size_t place = 0; place < plan.quotaUses.size() && plan.hasFleet(); ++place)
        if (const RuleUse& use = plan.quotaUses[place]; use.amount > 0 && use.amount == use.atMost)
            notices.emplace_back(notice::QuotaReached{place});
    addRiskNotices(plan, notices);
}

} // namespace muster
