#include "formats/report/text_reports.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/ranking/reasons.h"
#include "formats/report/plan_tables.h"

namespace muster {
namespace {

std::string obstacleLines(const Plan& plan)
{
    std::string lines;
    for (const Check* check : soleObstacles(*plan.ranking, 5))
        lines += printable(obstacleText(*plan.ranking, *check)) + "\n";
    return lines;
}

} // namespace

std::vector<const Check*> soleObstacles(const Ranking& ranking, std::size_t most)
{
    std::vector<std::pair<Row, const Check*>> blocked;
    for (const Check& check : ranking.checks)
        if (const Row count = ranking.failingOnly(check).count(); count > 0) blocked.emplace_back(count, &check);
    std::ranges::stable_sort(blocked, std::greater(), &std::pair<Row, const Check*>::first);
    std::vector<const Check*> checks(std::min(most, blocked.size()));
    for (std::size_t place = 0; place < checks.size(); ++place) checks[place] = blocked[place].second;
    return checks;
}

std::string obstacleText(const Ranking& ranking, const Check& check)
{
    const Row count = ranking.failingOnly(check).count();
    return fmt::format("{} {} only {}", counted(count, "offer"), count == 1 ? "fails" : "fail",
                       checkTitle(ranking, check));
}

std::string conflictText(const Shortfall& shortfall)
{
    if (shortfall.conflict.empty()) return "Too few offers can be used, whatever the constraints and rules.";
    return (shortfall.conflict.size() == 1 ? "This stands in the way: " : "These conflict: ") +
           printable(joined(shortfall.conflict, "; ")) + ".";
}

std::string planText(const Plan& plan)
{
    std::string text =
        fmt::format("{}\n{}: {} picked, {} eligible, {} in the cheap tail, {} rejected\n", printable(headline(plan)),
                    counted(plan.snapshot().offerCount, "offer"), groupedNumber(plan.counts[0]),
                    groupedNumber(plan.counts[1]), groupedNumber(plan.counts[2]), groupedNumber(plan.counts[3]));
    if (!plan.picks.empty()) text += "\n" + alignedText(pickSummary(plan));
    if (!plan.hasFleet())
        return text + "\n" + obstacleLines(plan) +
               "muster-cli explain, with the same options, lists the changes that would give a fleet.\n";
    std::vector<std::string> parts;
    for (std::size_t part = 0; part < CostPartCount; ++part)
        if (plan.bill.parts[part] > 0)
            parts.push_back(fmt::format("{} {}", costPartTitles[part], dollars(plan.bill.parts[part])));
    return parts.empty() ? text : text + "\n" + joined(parts, ", ") + "\n";
}

Table explanationTable(const Plan& plan, const std::vector<RulePrice>& prices, const Shortfall& shortfall)
{
    std::vector<std::vector<Cell>> rows;
    if (plan.hasFleet()) {
        for (const RulePrice& price : prices) rows.push_back({price.lever.name, price.saving, price.extraUnits});
        return Table::of({"name", "saving", "extra_units"}, std::move(rows));
    }
    for (const Remedy& remedy : shortfall.remedies()) rows.push_back({remedy.name, remedy.change, remedy.cost});
    return Table::of({"name", "change", "cost"}, std::move(rows));
}

std::string explanationText(const Plan& plan, const std::vector<RulePrice>& prices, const Shortfall& shortfall)
{
    std::string text = printable(headline(plan)) + "\n\n";
    if (plan.hasFleet()) return text + alignedText(rulePriceTable(prices));
    text += conflictText(shortfall) + "\n" + obstacleLines(plan);
    if (!shortfall.remedies().empty()) text += "\nAny one of these gives a fleet:\n";
    for (const Remedy& remedy : shortfall.remedies())
        text += fmt::format("  {} (then {})\n", printable(remedy.change), dollars(remedy.cost));
    return text;
}

std::string changeText(const PlanComparison& comparison)
{
    const auto withSign = [](double change) { return (change > 0 ? "+" : "") + dollars(change); };
    const double change = comparison.costChange();
    const double ofRunning = comparison.newer->runningCost() - comparison.older->runningCost();
    std::string text = fmt::format("{} added, {} gone, {} repriced", comparison.added.size(), comparison.gone.size(),
                                   comparison.repriced.size());
    if (!isKnown(change)) return text;
    if (ofRunning == 0) return text + "; the total to pay changes by " + withSign(change);
    return text + "; what is left to rent changes by " + withSign(change) +
           (isKnown(ofRunning) ? ", and the whole fleet by " + withSign(change + ofRunning) : "");
}

std::string changeText(const PolicyChange& change)
{
    return change.key + ": " +
           printable(change.before.empty()  ? "added " + change.after
                     : change.after.empty() ? "removed " + change.before
                                            : change.before + " -> " + change.after);
}

std::string comparisonText(const PlanComparison& comparison)
{
    std::string text = fmt::format("Before: {}\nNow:    {}\n{}\n", printable(headline(*comparison.older)),
                                   printable(headline(*comparison.newer)), changeText(comparison));
    if (const Table changes = comparisonTable(comparison); changes.rowCount > 0) text += "\n" + alignedText(changes);
    if (!comparison.policy.empty()) text += "\n";
    for (const PolicyChange& change : comparison.policy) text += changeText(change) + "\n";
    return text;
}

} // namespace muster
