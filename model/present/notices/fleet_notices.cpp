#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/hardware/measured_rates.h"
#include "engine/market/price_doubts.h"
#include "engine/query/matching.h"
#include "present/notices/notice_rows.h"
#include "present/words/sizing_wording.h"
#include "present/words/time_wording.h"

namespace muster {
namespace {

/// What the user has allowed is not warned of again.
Said unlessAllowed(const Plan& plan, std::size_t safeguard, std::string text)
{
    return {std::move(text), !plan.ranking->safeguardsInForce[safeguard] || plan.ranking->liftedForSomeJob[safeguard]};
}

/// Only a doubtful price can have been allowed. Any other remark on a price stays a warning.
Said onPriceOf(const Plan& plan, Row row, std::string text)
{
    if (!doubtfulPrices(plan.market()).contains(row)) return {std::move(text)};
    return unlessAllowed(plan, safeguard::DoubtfulPrices, std::move(text));
}

} // namespace

std::vector<NoticeRow> fleetNoticeRows()
{
    using enum NoticeLevel;
    using namespace notice_topic;
    std::vector<NoticeRow> rows;

    rows.push_back(noticeRow<notice::Spot>("spot", Warning, Risks, [](const auto&, const Plan& plan) {
        return unlessAllowed(plan, safeguard::Spot,
                             fmt::format("The plan has spot picks, which can be interrupted{}.",
                                         plan.policy().risk.isPriced ? "" : ", and the total has no restarts in it"));
    }));

    rows.push_back(
        noticeRow<notice::UnknownAvailability>("unknown-availability", Warning, Risks, [](const auto&, const Plan&) {
            return "The plan has catalog picks of unknown availability: a list price does not say how many can be had.";
        }));

    rows.push_back(noticeRow<notice::ArmHosts>("arm-hosts", Pressing, General, [](const auto&, const Plan& plan) {
        return unlessAllowed(plan, safeguard::Arm,
                             "The fleet has ARM processors, on which an image built for x86 does not run.");
    }));

    rows.push_back(noticeRow<notice::MixedArchitecture>(
        "mixed-architecture", Pressing, General, [](const auto&, const Plan& plan) {
            return unlessAllowed(plan, safeguard::Arm,

                                 "The fleet mixes processor architectures, so one image may not run on all of it.");
        }));

    rows.push_back(noticeRow<notice::Burstable>("burstable", Pressing, General, [](const auto& it, const Plan& plan) {
        return unlessAllowed(
            plan, safeguard::Burstable,
            fmt::format("The plan has {} with shared or credit-limited cores, which slow down under steady load.",
                        counted(it.instances, "instance")));
    }));

    rows.push_back(
        noticeRow<notice::UnverifiedHosts>("unverified-hosts", Warning, General, [](const auto& it, const Plan& plan) {
            return unlessAllowed(
                plan, safeguard::Unverified,
                fmt::format("The plan has {} on hosts that their marketplace has not verified, or no longer does.",
                            counted(it.instances, "instance")));
        }));

    rows.push_back(noticeRow<notice::Caveat>("caveat", PriceDoubt, General, [](const auto& it, const Plan& plan) {
        return onPriceOf(
            plan, it.pick,
            fmt::format("{}: {}", plan.market().label(it.pick), printable(plan.snapshot().caveatOf(it.pick))));
    }));

    rows.push_back(noticeRow<
                   notice::PriceOutlier>("price-outlier", PriceDoubt, General, [](const auto& it, const Plan& plan) {
        return onPriceOf(
            plan, it.pick,
            fmt::format(
                "{} is listed at {} an hour, against a median of {} for its type. Check that price with the provider.",
                plan.market().label(it.pick), plan.currency().rate(plan.table.number(field::Price, it.pick)),
                plan.currency().rate(it.median)));
    }));

    rows.push_back(
        noticeRow<notice::ManyInstances>("many-instances", Warning, Risks, [](const auto& it, const Plan& plan) {
            return fmt::format(
                "{} come from {} alone, whose stock is unknown. Check your quota, or cap each instance_type or zone "
                "with a rule.",
                counted(it.pick.count, "instance"), plan.market().label(it.pick.row));
        }));

    rows.push_back(noticeRow<notice::ShortLeases>("short-leases", Pressing, General, [](const auto& it, const Plan&) {
        return fmt::format(
            "{} would each run for under half an hour, since all jobs start at once, and their time to boot is "
            "not counted. "
            "Give a deadline, and they wait for each other.",
            counted(it.instances, "machine"));
    }));

    rows.push_back(noticeRow<notice::AnyGpu>("any-gpu", Pressing, General, [](const auto& it, const Plan&) {
        return fmt::format(
            "The list names no GPU model or memory for {}, so the cheapest cards are taken, for the hours "
            "that are listed. Add a constraint for the card that they need.",
            counted(it.jobs, "job"));
    }));

    rows.push_back(noticeRow<notice::AnyOrder>("any-order", Warning, Risks, [](const auto&, const Plan&) {
        return "No job waits for another in this plan or its export. Where yours do, give these machines to your own "
               "scheduler, and expect it to take longer and cost more.";
    }));

    rows.push_back(noticeRow<notice::EstimatedRate>("estimated-rate", Warning, Estimates, [](const auto&, const Plan&) {
        return "Some picks' rates are estimated from their cards' specifications: typically 10 "
               "to 35% off, and sometimes twofold. Measure one before you rent the fleet.";
    }));

    rows.push_back(noticeRow<notice::BorrowedRate>("table-rate", Warning, Estimates, [](const auto&, const Plan& plan) {
        const RateTable table = rateTable(plan.policy().speeds.table);
        return fmt::format("Rates come from the table {}, measured by {}: {}. Your software may differ severalfold.",
                           table.name, table.credit, table.conditions);
    }));

    rows.push_back(noticeRow<notice::ModelRate>("model-rate", Warning, Estimates, [](const auto&, const Plan& plan) {
        return plan.policy().trains()
                   ? "The speed is estimated from the model's shape, for tuned training software. A "
                     "plain training loop can be several times slower."
                   : "Speeds are estimated from the model's shape, for vLLM or SGLang: typically "
                     "40% off, and in one case of ten more than twofold. The plan counts on the slow end.";
    }));
    rows.push_back(
        noticeRow<notice::TightMemory>("tight-memory", Warning, Estimates, [](const auto& it, const Plan& plan) {
            return fmt::format("On the {}, the model leaves {} for the cache, which is within the error of the "
                               "estimate. Try one before you rent many.",
                               printable(plan.table.text(field::Gpu, it.pick)),
                               gibText(plan.ranking->sizingOf(it.pick)->replica.roomBytes));
        }));
    rows.push_back(
        noticeRow<notice::TightLatency>("tight-latency", Warning, Estimates, [](const auto& it, const Plan& plan) {
            return fmt::format("On the {}, even one request takes {} ms between tokens. So near the limit, the "
                               "estimated speed can be several times off.",
                               printable(plan.table.text(field::Gpu, it.pick)),
                               groupedNumber(plan.ranking->sizingOf(it.pick)->fastestTokenMs));
        }));
    rows.push_back(noticeRow<notice::LongContext>("long-context", Pressing, General, [](const auto&, const Plan& plan) {
        const ModelUse& model = plan.policy().speeds.model;
        return fmt::format("{} is published for {} tokens at most. Longer requests need its context extended.",
                           model.title(), groupedNumber(model.shape().longestContext));
    }));
    rows.push_back(noticeRow<notice::LinearScaling>("linear-scaling", Warning, Estimates, [](const auto&, const Plan&) {
        return "The nodes' rates are added up, as if the job scaled linearly across them. Real jobs scale less well.";
    }));

    rows.push_back(noticeRow<notice::UnplacedJob>("unplaced", Warning, General, [](const auto& it, const Plan& plan) {
        const DemandTraits traits = plan.policy().traits();
        const double hours = plan.snapshot().jobs[it.job].hoursOr(plan.policy().hours);
        if (traits.queues() && hours + traits.duty.startHours > traits.deadlineHours)
            return fmt::format("The job {} takes {}, and cannot be done by the deadline.",
                               inQuotes(plan.snapshot().jobs[it.job].name), hoursText(hours));
        if (const Job& job = plan.snapshot().jobs[it.job];
            !job.where.empty() && matching(job.where, plan.table).count() == 0)
            return fmt::format("The job {} fits no offer, since none has {}.", inQuotes(job.name), job.where);
        return fmt::format("The job {} fits no offer that keeps the constraints.",
                           inQuotes(plan.snapshot().jobs[it.job].name));
    }));

    rows.push_back(noticeRow<notice::NoFabric>("no-fabric", Pressing, General, [](const auto& it, const Plan& plan) {
        if (plan.policy().traits().placesJobs)
            return Said{"Some jobs take several nodes that no fast network is known to join. If they need one, "
                        "write \"interconnect = InfiniBand\" in their column \"where\"."};
        return unlessAllowed(
            plan, safeguard::NoFabric,
            fmt::format("The instances share a site, but {}, which can make training across them slow.",
                        it.isUnknown ? "no fast network between them is known" : "only ordinary Ethernet joins them"));
    }));

    return rows;
}

} // namespace muster
