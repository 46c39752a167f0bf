#include "present/answer/statement.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/market/country_names.h"
#include "engine/market/provider_names.h"
#include "present/answer/model_text.h"
#include "present/answer/phrases.h"
#include "present/answer/plan_tables.h"
#include "present/answer/time_text.h"
#include "present/notices/notice_wording.h"
#include "present/words/advice_wording.h"
#include "present/words/bill_wording.h"
#include "present/words/policy_wording.h"
#include "present/words/time_wording.h"

#include <map>
#include <set>

namespace muster {
namespace {

using Places = std::vector<std::size_t>;

std::string machineText(const Plan& plan, Row row)
{
    const std::string hardware = hardwareText(plan.market(), row);
    const std::string_view type = plan.table.text(field::InstanceType, row);
    return type.empty() || type == hardware ? hardware : fmt::format("{} ({})", hardware, type);
}

std::string sellerText(const Plan& plan, Row row)
{
    return plan.snapshot().owned.contains(row) ? "Your own" : providerName(plan.table.text(field::Provider, row));
}

std::string marketText(const Plan& plan, Row row)
{
    return plan.snapshot().owned.contains(row) ? "" : replaced(plan.market().text(field::Market, row), '-', ' ');
}

std::string placeText(const Plan& plan, Row row)
{
    if (plan.snapshot().owned.contains(row)) return std::string(plan.table.text(field::Id, row));
    if (!plan.snapshot().catalog.contains(row) && plan.table.column(field::Country).has(row))
        return std::string(countryName(plan.table.text(field::Country, row)));
    return std::string(plan.table.text(plan.table.column(field::Zone).has(row) ? field::Zone : field::Region, row));
}

double costAt(const Plan& plan, const Places& places)
{
    double total = 0;
    for (const std::size_t place : places) total += plan.lines[place].cost();
    return total;
}

std::vector<Places> linesOf(const Plan& plan, std::size_t mostLines)
{
    std::vector<Places> lines;
    std::map<std::vector<std::string>, std::size_t> numbers;
    for (std::size_t place = 0; place < plan.picks.size(); ++place) {
        const Row row = plan.picks[place].row;
        const std::vector<std::string> key = {machineText(plan, row), sellerText(plan, row), marketText(plan, row),
                                              plan.picks.size() > mostLines ? "" : std::to_string(place)};
        const auto [number, isNew] = numbers.try_emplace(key, lines.size());
        if (isNew) lines.emplace_back();
        lines[number->second].push_back(place);
    }
    if (lines.size() <= mostLines) return lines;
    std::ranges::stable_sort(lines, std::greater(), [&](const Places& line) { return costAt(plan, line); });
    for (; lines.size() > mostLines; lines.pop_back())
        std::ranges::copy(lines.back(), std::back_inserter(lines[mostLines - 1]));
    return lines;
}

std::vector<Cell> lineCells(const Plan& plan, const Places& line)
{
    const auto shared = [&](std::string (*text)(const Plan&, Row), std::string_view noun) {
        std::set<std::string> texts;
        for (const std::size_t place : line) texts.insert(text(plan, plan.picks[place].row));
        return texts.size() == 1 ? *texts.begin() : counted(static_cast<double>(texts.size()), noun);
    };
    double count = 0;
    double rates = 0;
    double hours = 0;
    for (const std::size_t place : line) {
        const double instances = plan.picks[place].count;
        count += instances;
        rates += instances * plan.lines[place].bill.rate;
        hours += instances * plan.lines[place].bill.billedHours;
    }
    const double total = costAt(plan, line);
    return {shared(machineText, "kind"),
            shared(sellerText, "provider"),
            shared(placeText, "place"),
            shared(marketText, "market"),
            rates / count,
            std::round(100 * hours / count) / 100,
            total / count,
            count,
            total};
}

std::vector<std::string> assumptionsOf(const Plan& plan)
{
    const Policy& policy = plan.policy();
    const auto isUsed = [&, costs = plan.ranking->costModel()](FieldId id) {
        return std::ranges::any_of(plan.picks, [&](const Pick& pick) { return costs.assumes(id, pick.row); });
    };
    std::vector<std::string> figures;
    if (isUsed(field::DiskPrice))
        figures.push_back(
            fmt::format("disk at {} a GB-month", plan.currency().rate(policy.footprint.assumeDiskPrice.value_or(0))));
    if (isUsed(field::DownloadPrice))
        figures.push_back(
            fmt::format("download at {} a GB", plan.currency().rate(policy.footprint.assumeDownloadPrice.value_or(0))));
    if (isUsed(field::UploadPrice))
        figures.push_back(
            fmt::format("upload at {} a GB", plan.currency().rate(policy.footprint.assumeUploadPrice.value_or(0))));
    if (isUsed(field::DownloadMbps))
        figures.push_back(
            fmt::format("a link of {} Mbit/s", groupedNumber(policy.footprint.assumeDownloadMbps.value_or(0))));
    if (figures.empty()) return {};
    return {"The total is an estimate. Where an offer states no figure, it assumes " + joined(figures, ", ") + "."};
}

/// What the picks' quotes say, which their rates by the hour do not show.
std::vector<std::string> quotesOf(const Plan& plan)
{
    std::vector<std::string> sentences;
    for (const Line& line : plan.lines) {
        const LeaseTerms terms = plan.snapshot().terms.leaseTermsOf(line.row);
        std::vector<std::string> parts;
        if (const std::string_view quoted = plan.table.text(field::QuotedPrice, line.row); !quoted.empty())
            parts.push_back(fmt::format("is quoted at {}{}", quoted,
                                        terms.isByMonth ? ", and each month is billed as 720 h of its rate" : ""));
        if (terms.leastHours >= longStepHours) parts.push_back("binds you for " + hoursText(terms.leastHours));
        if (line.bill.parts[Fees] > 0) parts.push_back("has a fee of " + plan.currency().amount(line.bill.parts[Fees]));
        const std::string sentence = fmt::format("{} {}.", plan.market().label(line.row), joined(parts, "; it "));
        if (!parts.empty() && !plan.snapshot().committed.contains(line.row) &&
            std::ranges::count(sentences, sentence) == 0)
            sentences.push_back(sentence);
    }
    return sentences;
}

/// An approver needs to hear only of the sources that the fleet comes from.
bool isAboutOtherOffers(const Notice& notice, const Plan& plan)
{
    const auto* note = std::get_if<notice::SourceNote>(&notice);
    if (!note || plan.picks.empty()) return std::holds_alternative<notice::QuoteTerms>(notice);
    const SourceInfo& source = plan.snapshot().sources[note->source];
    return std::ranges::all_of(plan.picks, [&](const Pick& pick) {
        const SourceInfo* own = plan.snapshot().sourceOf(pick.row);
        return own && own != &source;
    });
}

std::vector<std::string> risksOf(const Plan& plan)
{
    const Policy& policy = plan.policy();
    Places spot;
    double instances = 0;
    for (std::size_t place = 0; place < plan.picks.size(); ++place) {
        if (!plan.snapshot().spot.contains(plan.picks[place].row)) continue;
        spot.push_back(place);
        instances += plan.picks[place].count;
    }
    if (spot.empty()) return {};
    std::vector<std::string> risks = {
        fmt::format("The provider can take back {} for {} of the total.{}", counted(instances, "spot instance"),
                    plan.currency().amountBeside(costAt(plan, spot), plan.totals.cost),
                    policy.risk.isPriced ? "" : " The total allows nothing for lost work.")};
    if (!policy.risk.isPriced) return risks;
    const std::string saving = !policy.hasCheckpoints() ? "each loses all the work done"
                               : policy.checkpointMinutes() > 0
                                   ? fmt::format("a checkpoint takes {} min", shortNumber(policy.checkpointMinutes()))
                                   : "work is saved as it goes";
    risks.push_back(fmt::format("Interruptions are priced in: {}{}, and a restart takes {} min.",
                                policy.spotLifeHours()
                                    ? fmt::format("an instance with no stated lifetime is taken to last {} h, ",
                                                  shortNumber(*policy.spotLifeHours()))
                                    : "",
                                saving, shortNumber(policy.risk.restartMinutes)));
    return risks;
}

} // namespace

StatementTable fleetTable(const Plan& plan, std::size_t mostLines)
{
    using enum CellKind;
    StatementTable table{.columns = {{"Machine", Text},
                                     {"Provider", Text},
                                     {"Place", Text},
                                     {"Market", Text},
                                     {"List rate/h", Rate},
                                     {"Hours", Number},
                                     {"All-in, each", Money},
                                     {"Count", Number},
                                     {"Total", Money}},
                         .hasTotal = true};
    for (const Places& line : linesOf(plan, mostLines)) table.rows.push_back(lineCells(plan, line));
    table.rows.push_back({"Total", "", "", "", unknown, unknown, unknown,
                          totalOf(plan.picks, plan.table.column(field::Instances)), plan.totals.cost});
    return table;
}

StatementTable partsTable(const Plan& plan)
{
    StatementTable table{.columns = {{"Cost", CellKind::Text}, {"", CellKind::Money}}, .hasTotal = true};
    const Table parts = costPartTable(plan);
    for (std::size_t row = 0; row < parts.rowCount; ++row) table.rows.push_back(parts.row(row));
    if (plan.totals.discount > 0) table.rows.back().front() = "Total, after discount";
    return table;
}

StatementTable paymentTable(const Plan& plan)
{
    StatementTable table{.columns = {{"Payment", CellKind::Text}, {"", CellKind::Money}}, .hasTotal = true};
    for (const PaymentLine& line : paymentLines(plan)) table.rows.push_back({line.title, line.amount});
    return table;
}

std::vector<Topic> topicsOf(const Plan& plan, const BillInsights& insights)
{
    using namespace notice_topic;
    std::vector<Topic> topics = {{"Notices"}, {"Estimates"}, {"Risk"}, {"Your terms"}};
    for (const auto& [topic, texts] : {std::pair{Estimates, assumptionsOf(plan)},
                                       {Risks, risksOf(plan)},
                                       {YourTerms, accountSentences(plan)},
                                       {YourTerms, quotesOf(plan)}})
        for (const std::string& text : texts) topics[topic].remarks.push_back({text});
    for (const WordedNotice& notice : wordedNotices(plan)) {
        if (isAboutOtherOffers(notice.notice, plan)) continue;
        Topic& topic = topics[notice.topic];
        // The topic's first sentence gives the figures for these two.
        if (notice.code == "estimate" && !assumptionsOf(plan).empty()) continue;
        if (notice.code == "spot" && !risksOf(plan).empty())
            topic.remarks.front() = {notice.text + " " + topic.remarks.front().text, notice.isWarning()};
        else
            topic.remarks.push_back({withLabels(notice.text, plan.policy(), plan.currency()), notice.isWarning()});
    }
    for (const auto& [topic, texts] :
         {std::pair{Estimates, modelSentences(plan, insights)}, {Risks, timeSentences(plan, insights)}})
        for (const std::string& text : texts) topics[topic].remarks.push_back({text});
    for (const auto& [topic, text] : {std::pair{YourTerms, withoutCreditText(insights, plan)},
                                      {General, poorCreditText(insights, plan)},
                                      {General, simplerFleetText(insights, plan)},
                                      {General, swapText(insights, plan)}})
        if (!text.empty()) topics[topic].remarks.push_back({text});
    // With no spot pick, it matters only where the price of interruptions kept spot out.
    if (const std::string text = breakEvenText(insights, plan);
        !text.empty() && (plan.policy().risk.isPriced || !risksOf(plan).empty()))
        topics[Risks].remarks.insert(
            topics[Risks].remarks.end(),
            {Remark{text}, Remark{measuredLivesHeading() + " " + joined(measuredLivesLines(), "; ") + "."}});
    std::erase_if(topics, [](const Topic& topic) { return topic.remarks.empty(); });
    return topics;
}

std::string datedText(const Plan& plan)
{
    return fmt::format("Made on {} from {}. Nothing has been rented.", todayText(),
                       plan.snapshot().isInvented() ? "invented prices"
                                                    : "prices " + priceAgeText(pickedSources(plan)));
}

} // namespace muster
