#include "formats/report/text_reports.h"

#include "engine/base/error.h"
#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/explain/break_even.h"
#include "engine/explain/replanning.h"
#include "present/answer/launch_text.h"
#include "present/answer/model_text.h"
#include "present/answer/phrases.h"
#include "present/answer/plan_tables.h"
#include "present/answer/time_text.h"
#include "present/kinds/job_summary.h"
#include "present/words/advice_wording.h"
#include "present/words/bill_wording.h"

namespace muster {
namespace {

std::string obstacleLines(const Plan& plan)
{
    std::string lines;
    for (const Check* check : soleObstacles(*plan.ranking, 5))
        lines += printable(obstacleText(*plan.ranking, *check)) + "\n";
    return lines;
}

/// A long list is summed up by offer.
std::string fleetText(const Plan& plan)
{
    constexpr std::size_t mostRows = 30;
    const bool isSummed = plan.policy().traits().billsEachLine() && plan.picks.size() > mostRows;
    std::string text = plan.picks.empty() ? "" : "\n" + alignedText(isSummed ? offerTotals(plan) : pickSummary(plan));
    const Table jobs = jobTable(plan);
    if (jobs.rowCount > 0 && jobs.rowCount <= mostRows) text += "\n" + alignedText(jobs);
    if (isSummed || jobs.rowCount > mostRows)
        text += "--format xlsx or json has every machine, and when it runs what.\n";
    return text;
}

std::string paymentText(const Plan& plan)
{
    std::vector<std::string> steps;
    for (const PaymentLine& line : paymentLines(plan))
        steps.push_back(fmt::format("{} {}", line.title, plan.currency().amountBeside(line.amount, plan.totals.cost)));
    return steps.empty() ? "" : joined(steps, "; ") + "\n";
}

std::string insightsText(const Plan& plan, const BillInsights& insights)
{
    std::vector<std::string> lines = accountSentences(plan);
    for (const std::vector<std::string>& more : {modelSentences(plan, insights), timeSentences(plan, insights)})
        lines.insert(lines.end(), more.begin(), more.end());
    lines.insert(lines.end(),
                 {withoutCreditText(insights, plan), poorCreditText(insights, plan), simplerFleetText(insights, plan),
                  swapText(insights, plan), breakEvenText(insights, plan)});
    if (!lines.back().empty()) {
        lines.push_back(measuredLivesHeading());
        for (const std::string& life : measuredLivesLines()) lines.push_back("  " + life);
    }
    std::string text;
    for (const std::string& line : lines) text += line.empty() ? "" : printable(line) + "\n";
    return text.empty() ? "" : "\n" + text;
}

} // namespace

std::string planText(const Plan& plan, const std::stop_token& stop)
{
    std::string text =
        fmt::format("{}\n{}: {} picked, {} eligible, {} in the cheap tail, {} rejected\n", printable(headline(plan)),
                    counted(plan.snapshot().offerCount, "offer"), groupedNumber(plan.counts[0]),
                    groupedNumber(plan.counts[1]), groupedNumber(plan.counts[2]), groupedNumber(plan.counts[3]));
    if (plan.hasFleet() && !plan.picks.empty() && !plan.policy().same.empty())
        text += "All of: " + valuesText(plan, plan.picks.front().row) + "\n";
    if (const std::string work = summaryOf(plan)->work(); !work.empty()) text += printable(work) + "\n";
    if (const std::string saving = peakSavingText(plan); !saving.empty()) text += saving + "\n";
    text += fleetText(plan);
    if (!plan.hasFleet())
        return text + "\n" + obstacleLines(plan) +
               "muster-cli explain, with the same options, lists the changes that would give a fleet.\n";
    std::vector<std::string> parts;
    for (std::size_t part = 0; part < CostPartCount; ++part)
        if (plan.totals.bill.parts[part] > 0)
            parts.push_back(fmt::format("{} {}", costPartTitles[part],
                                        plan.currency().amountBeside(plan.totals.bill.parts[part], plan.totals.cost)));
    if (!parts.empty()) text += "\n" + joined(parts, ", ") + "\n" + paymentText(plan);
    const Deadline deadline = explanationTime(plan, stop);
    if (const LaunchOptions options = launchOptions(plan, deadline.shareOf(2)); options.applies)
        text += launchText(options, plan) +
                (options.nearest ? fmt::format(" --launcher {} plans it. {}\n", keyOf(options.nearest->launcher),
                                               launchObstacleText(options, plan))
                                 : "\n");
    BillInsights insights{.speedBand = speedBandOf(plan, deadline.shareOf(2)), .purchase = purchaseBreakEven(plan)};
    if (plan.policy().risk.isPriced) insights.spotBreakEven = spotBreakEven(plan, deadline);
    for (const std::vector<std::string>& lines :
         {modelSentences(plan, insights), timeSentences(plan, insights), {breakEvenText(insights, plan)}})
        for (const std::string& line : lines) text += line.empty() ? "" : printable(line) + "\n";
    return text;
}

Table explanationTable(const Plan& plan, const Explanation& explanation)
{
    std::vector<std::vector<Cell>> rows;
    if (plan.hasFleet()) {
        for (const RulePrice& price : explanation.prices)
            rows.push_back({price.lever.nameIn(plan.policy()), price.saving, price.extraUnits});
        return Table::of({"name", "saving", "extra_units"}, std::move(rows));
    }
    for (const Remedy& remedy : explanation.shortfall.remedies())
        rows.push_back({joined(namesOf(remedy.levers, plan.policy()), "; "), changeText(remedy, plan), remedy.cost});
    return Table::of({"name", "change", "cost"}, std::move(rows));
}

std::string explanationText(const Plan& plan, const Explanation& explanation)
{
    std::string text = printable(headline(plan)) + "\n\n";
    if (plan.hasFleet()) {
        text += alignedText(rulePriceTable(plan, explanation.prices));
        if (!explanation.leases.empty()) text += "\n" + alignedText(leaseTable(plan, explanation.leases));
        if (!explanation.alternatives.fleets.empty())
            text += "\n" + alignedText(alternativeTable(plan, explanation.alternatives));
        if (!explanation.alternatives.isComplete) text += "Time ran out, so a cheaper alternative may be missing.\n";
        return text + insightsText(plan, explanation);
    }
    const Shortfall& shortfall = explanation.shortfall;
    text += causeText(shortfall, plan.policy()) + "\n" + obstacleLines(plan);
    if (!shortfall.remedies().empty()) text += "\nAny one of these gives a fleet:\n";
    for (const Remedy& remedy : shortfall.remedies())
        text += fmt::format("  {} (then {})\n", printable(changeText(remedy, plan)), costText(remedy, plan.currency()));
    return shortfall.isComplete ? text : text + "Time ran out, so other or smaller changes may also do.\n";
}

std::string comparisonText(const PlanComparison& comparison)
{
    std::string text = fmt::format("Before: {}\nNow:    {}\n{}\n", printable(headline(*comparison.older)),
                                   printable(headline(*comparison.newer)), changeText(comparison));
    if (const Table changes = comparisonSummary(comparison); changes.rowCount > 0) text += "\n" + alignedText(changes);
    if (!comparison.policy.empty()) text += "\n";
    for (const PolicyChange& change : comparison.policy) text += changeText(change) + "\n";
    return text;
}

} // namespace muster
