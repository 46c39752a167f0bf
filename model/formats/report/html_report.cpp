#include "formats/report/html_report.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/explain/replanning.h"
#include "formats/io/files.h"
#include "formats/io/times.h"
#include "formats/policy/policy_toml.h"
#include "formats/report/html_writing.h"
#include "formats/report/price_charts.h"
#include "present/answer/phrases.h"
#include "present/answer/plan_tables.h"
#include "present/answer/statement.h"
#include "present/answer/time_text.h"
#include "present/kinds/job_summary.h"
#include "present/words/policy_wording.h"

// The markup keeps to what Qt's rich text can also lay out, for the Export dialog's preview.

namespace muster {
namespace {

constexpr std::string_view reportTitle = "Fleet plan";
constexpr std::size_t mostFleetLines = 12;
constexpr std::size_t mostOtherLines = 5;

std::string planTable(const StatementTable& table, const Plan& plan)
{
    return tableHtml(table, plan.currency(), plan.totals.cost);
}

/// The first rows of a table whose cells are ready to read. `figures` has a # for each column that is aligned right.
std::string excerpt(const Plan& plan, const Table& table, std::string_view figures,
                    std::size_t mostRows = mostOtherLines)
{
    if (table.rowCount == 0) return {};
    StatementTable shown;
    for (std::size_t column = 0; column < table.headings.size(); ++column)
        shown.columns.emplace_back(table.headings[column], column < figures.size() && figures[column] == '#'
                                                               ? CellKind::Number
                                                               : CellKind::Text);
    for (std::size_t row = 0; row < std::min(mostRows, table.rowCount); ++row) shown.rows.push_back(table.row(row));
    return planTable(shown, plan) +
           paragraph(table.rowCount > mostRows ? fmt::format("And {} more.", table.rowCount - mostRows) : "", "small");
}

std::string opening(const Plan& plan)
{
    std::string html = paragraph(headline(plan), "headline");
    if (const Totals& payment = plan.totals; plan.hasFleet() && payment.creditUsed + payment.tax > 0)
        html += paragraph(fmt::format("{} is left to pay, {}", plan.currency().amount(payment.total()),
                                      payment.tax == 0         ? "after credit"
                                      : payment.creditUsed > 0 ? "after credit and with tax"
                                                               : "with tax"),
                          "headline");
    if (plan.hasFleet() && !plan.picks.empty() && !plan.policy().same.empty())
        html += paragraph("All of: " + valuesText(plan, plan.picks.front().row) + ".");
    if (const std::string work = summaryOf(plan)->work(); !work.empty()) html += paragraph(work + ".");
    if (const std::string saving = peakSavingText(plan); !saving.empty()) html += paragraph("That is " + saving + ".");
    if (plan.hasFleet() && plan.totals.running.total() > 0)
        html += paragraph("With what already runs, the fleet costs " + wholeCostText(plan) + ".");
    return html + paragraph(datedText(plan), "small");
}

std::string fleetHtml(const Plan& plan)
{
    if (plan.picks.empty()) return {};
    const StatementTable table = fleetTable(plan, mostFleetLines);
    return planTable(table, plan) +
           paragraph(plan.picks.size() < table.rows.size()
                         ? ""
                         : fmt::format("The {} picks are grouped, with their mean figures. The workbook lists each.",
                                       plan.picks.size()),
                     "small");
}

std::string demandsHtml(const Plan& plan, const Explanation& explanation)
{
    const Policy& policy = plan.policy();
    StatementTable table{
        .columns = {{"Asked for", CellKind::Text},
                    {"The fleet", CellKind::Text},
                    {plan.totals.tax > 0 ? "Adds, before tax" : "Adds to the bill", CellKind::Number}}};
    std::vector<std::string> free;
    std::vector<std::string> unpriced;
    for (const RulePrice& price : explanation.prices) {
        const auto use = std::ranges::find(plan.ruleUses, price.lever.index, &RuleUse::index);
        const bool isRule = price.lever.kind == Lever::Kind::Rule && use != plan.ruleUses.end();
        const bool costs = nanoDollars(price.saving) > 0 || price.extraUnits > 0;
        const std::string sentence = sentenceOf(price.lever, policy, plan.currency());
        if (isRule || costs)
            table.rows.push_back({sentence, isRule ? useText(*use, plan) : "",
                                  price.isProven ? priceText(price, plan)
                                  : costs        ? priceText(price, plan) + ", not proven"
                                                 : "unknown"});
        else
            (price.isProven ? free : unpriced).push_back(sentence);
    }
    // Only rules have a figure of the fleet's.
    if (plan.ruleUses.empty()) table.columns[1] = {"", CellKind::Text};
    const auto listed = [](const std::string& lead, const std::vector<std::string>& sentences) {
        return sentences.empty() ? "" : paragraph(lead + joined(sentences, "; ") + ".");
    };
    return (table.rows.empty() ? "" : planTable(table, plan)) + listed("At no extra cost: ", free) +
           listed("At a cost that was not found in time: ", unpriced);
}

std::string shortfallHtml(const Plan& plan, const Shortfall& shortfall)
{
    std::vector<Remark> remedies;
    for (const Remedy& remedy : shortfall.remedies())
        remedies.push_back({fmt::format(
            "{}, for {}.",
            withLabels(changeText(remedy, plan),
                       remedy.levers.front().kind == Lever::Kind::Constraint ? remedy.policy : plan.policy(),
                       plan.currency()),
            costText(remedy, plan.currency()))});
    std::vector<Remark> demands;
    for (const Lever& lever : leversOf(plan.policy()))
        demands.push_back({sentenceOf(lever, plan.policy(), plan.currency())});
    return section("Why there is no fleet",
                   paragraph(withLabels(causeText(shortfall, plan.policy()), plan.policy(), plan.currency()))) +
           section("Any one of these gives a fleet", listHtml(remedies)) + section("Asked for", listHtml(demands));
}

std::string sourcesHtml(const Plan& plan)
{
    std::vector<std::string> texts;
    for (const SourceInfo& source : plan.snapshot().sources)
        texts.push_back(fmt::format("{}: {}, {}", source.name, counted(source.offers, "offer"),
                                    source.time == 0 ? "undated" : isoTime(source.time).substr(0, 10)));
    return paragraph("Sources. " + joined(texts, "; ") + ".", "small");
}

std::string topicsHtml(const Plan& plan, const BillInsights& insights = {})
{
    std::string html;
    for (const Topic& topic : topicsOf(plan, insights)) html += section(topic.title, listHtml(topic.remarks));
    return html;
}

std::string billHtml(const Plan& plan)
{
    if (plan.picks.empty()) return {};
    const StatementTable payment = paymentTable(plan);
    return fmt::format(
        R"(<table width="100%"><tr><td width="45%" valign="top">{}</td><td width="10%"></td><td width="45%" valign="top">{}</td></tr></table>)",
        planTable(partsTable(plan), plan), payment.rows.empty() ? "" : planTable(payment, plan));
}

} // namespace

std::string planHtml(const Plan& plan, const std::stop_token& stop)
{
    const Explanation explanation = explained(plan, stop);
    std::string body = opening(plan);
    if (plan.hasFleet()) {
        Table jobs = jobTable(plan);
        jobs.headings = {"Job", "Count", "On"};
        body += section("The fleet", fleetHtml(plan)) + section("The bill", billHtml(plan)) +
                topicsHtml(plan, explanation) +
                section("The timetable", excerpt(plan, levelTable(plan), "####", SIZE_MAX) +
                                             excerpt(plan, timetable(plan), "####", mostFleetLines)) +
                section("Where the jobs run", excerpt(plan, jobs, "-#", mostFleetLines)) +
                section("What was asked for", demandsHtml(plan, explanation)) +
                section("Other finish times",
                        excerpt(plan, leaseTable(plan, explanation.leases, mostOtherLines - 1), "###", SIZE_MAX)) +
                section("Alternatives", excerpt(plan, alternativeTable(plan, explanation.alternatives), "-###", 3));
    } else {
        body += shortfallHtml(plan, explanation.shortfall) + topicsHtml(plan);
    }
    return page(reportTitle, body + section("The market", priceCharts(plan) + sourcesHtml(plan)) +
                                 "<details><summary>The policy, as a file</summary><pre>" +
                                 escaped(policyToml(plan.policy())) + "</pre></details>\n");
}

std::string workbookPreview(const Plan& plan, const std::stop_token& stop)
{
    constexpr std::size_t mostLines = 200;
    return page(reportTitle,
                opening(plan) + billHtml(plan) + topicsHtml(plan, billInsights(plan, explanationTime(plan, stop))) +
                    section("Fleet", planTable(fleetTable(plan, mostLines), plan)) +
                    paragraph("Further sheets: Cost parts, Policy, Sources, and Picks with every field.", "small"));
}

} // namespace muster
