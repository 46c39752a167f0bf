#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/billing/provider_prices.h"
#include "engine/billing/quotes.h"
#include "engine/billing/reserved_twins.h"
#include "engine/market/provider_names.h"
#include "engine/policy/settings.h"
#include "present/notices/notice_rows.h"

#include <map>
#include <set>

namespace muster {

std::vector<NoticeRow> billNoticeRows()
{
    using enum NoticeLevel;
    using namespace notice_topic;
    std::vector<NoticeRow> rows;

    rows.push_back(noticeRow<notice::AssumedPrices>("estimate", Info, Estimates, [](const auto&, const Plan&) {
        return "The cost is an estimate: some picks use assumed disk or traffic figures.";
    }));

    rows.push_back(
        noticeRow<notice::TermsNote>("terms-not-applied", Warning, YourTerms, [](const auto& it, const Plan& plan) {
            return plan.snapshot().terms.warnings[it.note];
        }));

    rows.push_back(noticeRow<notice::QuoteTerms>("quote-terms", Info, General, [](const auto& it, const Plan&) {
        static const std::map<FieldId, std::string_view> effects = {
            {field::Currency, "a price in another currency, which is converted at your rates"},
            {field::PricePer, "a price for another period or unit, which is converted to an hour of the whole offer"},
            {field::MinHours, "a least term, which is billed in full"},
            {field::LifeHours, "a lifetime, at which restarts are priced"},
            {field::SetupFee, "a set-up fee, which each machine pays once"},
            {field::BillingStepHours, "a billing step, to which the hours round up"}};
        return fmt::format("{} {} {}.", counted(it.offers, "offer"), it.offers == 1 ? "states" : "state",
                           effects.at(it.field));
    }));

    rows.push_back(noticeRow<notice::LeastTerm>("least-term", Warning, General, [](const auto& it, const Plan& plan) {
        const Bill bill = plan.lines[it.place].bill;
        return fmt::format("{} is billed for {} of {} h, though the job needs it for {} h.",
                           plan.market().label(plan.picks[it.place].row),
                           plan.snapshot().terms.leaseTermsOf(plan.picks[it.place].row).leastHours == bill.billedHours
                               ? "its least term"
                               : "whole periods",
                           shortNumber(bill.billedHours), shortNumber(std::round(bill.finishHours * 10) / 10));
    }));

    rows.push_back(noticeRow<notice::SustainedUse>("sustained-use", Info, General, [](const auto&, const Plan& plan) {
        return fmt::format(
            "Google's discount for sustained use takes {} off the rent, for a lease that begins with a month.",
            plan.currency().amountBeside(plan.totals.bill.sustainedUse, plan.totals.cost));
    }));

    rows.push_back(
        noticeRow<notice::SlowDownload>("slow-download", Pressing, General, [](const auto& it, const Plan& plan) {
            return Said{
                fmt::format("Downloads would take {} h on {}, which the plan does not count{}. Set {} to count it.",
                            groupedNumber(it.hours, 1), plan.market().label(it.pick),
                            plan.policy().traits().choosesLease ? ", so it may miss the deadline" : "",
                            settingName("cost.bill_setup_time")),
                !plan.policy().traits().choosesLease};
        }));

    rows.push_back(noticeRow<notice::NoDisk>("no-disk", Info, General, [](const auto&, const Plan& plan) {
        if (const double least = plan.totals.bill.diskGb; least > 0)
            return fmt::format("The total has only the disk that a machine needs to start, up to {} GB. Set {} to make "
                               "room for the job's data.",
                               groupedNumber(least), settingName("cost.disk_gb"));
        return fmt::format(
            "The total has no disk in it, though the picks charge for one. Set {} to what the job needs.",
            settingName("cost.disk_gb"));
    }));

    rows.push_back(
        noticeRow<notice::ProviderPrices>("provider-prices", Warning, Estimates, [](const auto&, const Plan& plan) {
            std::set<std::string> names;
            std::set<std::string> withFixedDisk;
            std::string_view oldest = "9999";
            for (std::size_t place = 0; place < plan.picks.size(); ++place)
                for (const ProviderPrice& price : providerPrices())
                    if (price.provider == plan.table.text(field::Provider, plan.picks[place].row) &&
                        plan.lines[place].bill.usesProviderPrices) {
                        names.insert(providerName(price.provider));
                        oldest = std::min(oldest, price.date);
                        if (price.field == field::DiskPrice && price.price == 0 && plan.totals.bill.diskGb > 0 &&
                            !plan.table.column(field::DiskGb).has(plan.picks[place].row))
                            withFixedDisk.insert(providerName(price.provider));
                    }
            const std::string priced = fmt::format(
                "Disk and traffic at {} are priced from Muster's table of {}: US regions, with no free allowance.",
                joined({names.begin(), names.end()}, " and "), oldest);
            if (withFixedDisk.empty()) return Said{priced, true};
            return Said{fmt::format(
                "The disk at {} comes with the machine, and its size is not listed. Check that it holds {} GB. {}",
                joined({withFixedDisk.begin(), withFixedDisk.end()}, " and "), groupedNumber(plan.totals.bill.diskGb),
                priced)};
        }));

    rows.push_back(
        noticeRow<notice::QuotaReached>("quota-reached", Info, YourTerms, [](const auto& it, const Plan& plan) {
            return fmt::format("The fleet fills the quota {}, so nothing more can start under it.",
                               inQuotes(plan.ranking->quotas[it.quota].title));
        }));

    rows.push_back(noticeRow<notice::NoLifetime>("no-lifetime", Pressing, General, [](const auto& it, const Plan&) {
        return fmt::format("Left out for having no known lifetime: {} that might cost less. Set {} to "
                           "include them.",
                           counted(it.offers, "spot offer"), settingName("risk.assume_spot_life_hours"));
    }));

    rows.push_back(noticeRow<notice::RestartsPriced>("restarts", Pressing, Risks, [](const auto&, const Plan& plan) {
        if (plan.policy().traits().duty.servesThroughout)
            return Said{"The load is carried only on average: the fleet is large enough to make up for its "
                        "restarts, but can fall short during each.",
                        plan.policy().traits().headroom > 0};
        const double losses = plan.totals.bill.losses;
        if (plan.policy().traits().queues())
            return Said{fmt::format("The jobs' hours, and so the rent, include redoing work after {} expected "
                                    "interruptions. That is a mean, at an assumed lifetime.",
                                    groupedNumber(losses, losses < 10 ? 1 : 0)),
                        true};
        return Said{
            fmt::format("The total includes {} for {} expected interruptions. That is a mean, at an assumed lifetime, "
                        "and leaves out any wait for a replacement.",
                        plan.currency().amountBeside(plan.totals.bill.parts[Restarts], plan.totals.cost),
                        groupedNumber(losses, losses < 10 ? 1 : 0)),
            true};
    }));

    rows.push_back(
        noticeRow<notice::ClusterOnSpot>("cluster-interruptions", Warning, Risks, [](const auto&, const Plan& plan) {
            return Said{
                "In a cluster, the loss of one node stops all of them, so the lifetime is the cluster's: the mean time "
                "until any node is lost.",
                plan.policy().risk.isPriced};
        }));

    rows.push_back(noticeRow<notice::RaisedCurve>("raised-curve", Info, General, [](const auto&, const Plan& plan) {
        const Levels& levels = *plan.ranking->levels;
        return fmt::format(
            "Each hour of the curve is raised to the next of {} levels, which adds {:.1f}% to the demand.",
            levels.all.size(), 100 * (levels.raisedArea / levels.area - 1));
    }));
    rows.push_back(noticeRow<notice::HeldThroughout>("held-throughout", Warning, General, [](const auto&, const Plan&) {
        return std::string("Marketplace offers are billed all the time, since one that is stopped may be gone. If "
                           "yours can be started and stopped, give them the kind catalog.");
    }));
    rows.push_back(noticeRow<notice::UsualDiscount>("usual-discount", Warning, Estimates, [](const auto&, const Plan&) {
        return fmt::format("Reserved prices are list prices less the providers' usual discounts of {}. Put your own "
                           "quote into your accounts before you commit.",
                           usualDiscountsDate);
    }));
    rows.push_back(
        noticeRow<notice::FreeElectricity>("no-electricity", Pressing, General, [](const auto&, const Plan&) {
            return fmt::format(
                "The purchased machines have no electricity in their cost. Unless their hosting includes it, set {}.",
                settingName("cost.electricity_price"));
        }));
    return rows;
}

} // namespace muster
