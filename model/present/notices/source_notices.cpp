#include "engine/base/error.h"
#include "engine/base/text.h"
#include "present/notices/notice_rows.h"
#include "present/words/policy_wording.h"

namespace muster {

std::vector<NoticeRow> sourceNoticeRows()
{
    using enum NoticeLevel;
    using namespace notice_topic;
    std::vector<NoticeRow> rows;

    rows.push_back(
        noticeRow<notice::SourceFailed>("source-failed", Failure, General, [](const auto& it, const Plan& plan) {
            return fmt::format("{}: {}", plan.snapshot().sources[it.source].name,
                               plan.snapshot().sources[it.source].error);
        }));

    rows.push_back(noticeRow<notice::SourceNote>("source", Warning, General, [](const auto& it, const Plan& plan) {
        return fmt::format("{}: {}", plan.snapshot().sources[it.source].name,
                           plan.snapshot().sources[it.source].warnings[it.note]);
    }));

    rows.push_back(noticeRow<notice::Coverage>("coverage", Info, General, [](const auto& it, const Plan& plan) {
        return plan.snapshot().sources[it.source].name + ": " + plan.snapshot().sources[it.source].coverage;
    }));

    rows.push_back(noticeRow<notice::RepeatedId>("repeated-id", Warning, General, [](const auto& it, const Plan& plan) {
        const SourceInfo& from = plan.snapshot().sources[it.source];
        return fmt::format(
            "{}: {} gave way to a later, different row of the same provider, id and market, such as {}. Give "
            "each offer its own id.",
            from.name, counted(from.repeats.count, "row"), inQuotes(from.repeats.example));
    }));

    rows.push_back(noticeRow<notice::MaybeBid>("maybe-bid", Warning, General, [](const auto& it, const Plan& plan) {
        return fmt::format(
            "{}: every price is the least bid, so it is taken for a saved search for interruptible offers, "
            "which are spot.",
            plan.snapshot().sources[it.source].name);
    }));

    rows.push_back(
        noticeRow<notice::OlderListing>("older-snapshot", Warning, General, [](const auto& it, const Plan& plan) {
            const SourceInfo& from = plan.snapshot().sources[it.source];
            double files = 0;
            double offers = 0;
            for (const SourceInfo& each : plan.snapshot().sources) {
                if (each.setAside == 0 || each.series.empty() || each.series != from.series) continue;
                ++files;
                offers += each.setAside;
            }
            if (files > 1)
                return fmt::format("{} and {}: {} left out, and used only as price history, because {} is newer.",
                                   from.name, counted(files - 1, "more dated file"), counted(offers, "offer"),
                                   from.setAsideFor);
            return fmt::format("{}: {} left out, because {} shows the same marketplace at a later time.", from.name,
                               counted(from.setAside, "offer"), from.setAsideFor);
        }));

    rows.push_back(
        noticeRow<notice::ForeignCurrency>("foreign-currency", Warning, General, [](const auto& it, const Plan&) {
            return fmt::format(
                "Left out for being priced in {}, which has no rate in your accounts: {} that might cost less.",
                printable(it.currency), counted(it.offers, "offer"));
        }));

    rows.push_back(
        noticeRow<notice::UnstatedField>("unstated-field", Warning, General, [](const auto& it, const Plan& plan) {
            std::vector<std::string> keys;
            for (const FieldId id : it.fields) keys.push_back(plan.table.field(id).key);
            if (plan.snapshot().sources[it.source].kind == SourceKind::Inventory)
                return fmt::format("None of your own machines is used, because they do not state {}.",
                                   joined(keys, " or "));
            return fmt::format("{}: no offer is used, because it never states {}.",
                               plan.snapshot().sources[it.source].name, joined(keys, " or "));
        }));

    rows.push_back(
        noticeRow<notice::StalePrices>("stale-prices", Warning, General, [](const auto& it, const Plan& plan) {
            const double hours = std::floor(static_cast<double>(it.seconds) / 3600);
            return fmt::format("{}: the picks' prices are {} old. Load today's before you rent.",
                               plan.snapshot().sources[it.source].name,
                               hours < 48 ? counted(hours, "hour") : counted(std::floor(hours / 24), "day"));
        }));

    rows.push_back(noticeRow<Uncosted>("unknown-cost", Pressing, General, [](const auto& it, const Plan& plan) {
        std::vector<std::string> lacking;
        for (const FieldId id : it.fields)
            lacking.push_back(id == field::DownloadMbps ? "link speed" : folded(plan.table.field(id).title));
        return fmt::format("Left out for stating no {}: {} that might cost less. Assume a figure to include {}.",
                           joined(lacking, " or "), counted(it.offers, "offer"), it.offers == 1 ? "it" : "them");
    }));

    rows.push_back(noticeRow<notice::Unrated>("unrated", Warning, General, [](const auto& it, const Plan& plan) {
        std::string text = fmt::format("Left out for having no rate: {}.", counted(it.offers, "offer"));
        if (it.promising)
            text += fmt::format(" The model most worth measuring is the {}, from {} a GPU-hour.",
                                printable(plan.table.text(field::Gpu, *it.promising)),
                                plan.currency().rate(plan.table.number(field::GpuPrice, *it.promising)));
        return Said{text, plan.hasFleet()};
    }));

    rows.push_back(
        noticeRow<notice::OwnedLacksField>("owned-lacks-field", Warning, General, [](const auto& it, const Plan& plan) {
            return fmt::format("{} of yours {} no {}, and so cannot take the jobs that need it.",
                               counted(it.machines, "machine"), it.machines == 1 ? "states" : "state",
                               plan.table.field(it.field).key);
        }));

    rows.push_back(
        noticeRow<notice::OffersLackField>("offers-lack-field", Info, General, [](const auto& it, const Plan& plan) {
            return fmt::format("{} {} no {}, and so cannot take the jobs that need some.", counted(it.offers, "offer"),
                               it.offers == 1 ? "states" : "state", nounOf(plan.table.field(it.field).key));
        }));

    return rows;
}

} // namespace muster
