#include "present/answer/time_text.h"

#include "engine/base/text.h"
#include "engine/view/timetable.h"
#include "present/words/query_wording.h"
#include "present/words/time_wording.h"

namespace muster {
namespace {

std::string percentOf(double share)
{
    return share > 0 && share < 0.005 ? "under 1%" : fmt::format("{:.0f}%", 100 * share);
}

std::string purchaseText(const Plan& plan, const PurchaseBreakEven& even)
{
    const std::string bought = plan.market().label(even.purchase);
    const std::string rented = plan.market().label(even.rental);
    if (even.use > 1)
        return fmt::format("Over {}, {} costs more than renting {} throughout", hoursText(plan.hours()), bought,
                           rented);
    return fmt::format("Over {}, {} beats renting {} once it is in use for {} of the time", hoursText(plan.hours()),
                       bought, rented, percentOf(even.use));
}

} // namespace

std::string peakSavingText(const Plan& plan)
{
    const double saving = plan.costAtPeak - plan.totals.cost;
    if (!plan.hasFleet() || !(nanoDollars(saving) > 1)) return {};
    return fmt::format("{} ({}) less than holding the peak", plan.currency().amount(saving),
                       percentOf(saving / plan.costAtPeak));
}

Facts timeFacts(const Plan& plan, const BillInsights& insights)
{
    Facts facts;
    if (plan.hasFleet() && isKnown(plan.costAtPeak))
        facts.push_back({.label = "Holding the peak",
                         .value = plan.currency().amount(plan.costAtPeak),
                         .help = "The best fleet that is held at the peak throughout"});
    if (const std::optional<Committed> committed = committedIn(plan)) {
        facts.push_back({.label = "Paid whatever happens",
                         .value = plan.currency().amount(committed->cost),
                         .help = "For what is reserved or bought"});
        facts.push_back({.label = "Of that, in use",
                         .value = percentOf(committed->usedShare),
                         .help = "The share of its paid hours that the demand uses"});
        if (committed->resale > 0)
            facts.push_back({.label = "Resale",
                             .value = plan.currency().amount(committed->resale),
                             .help = "It is taken off the total, so until you sell you pay that much more"});
    }
    if (isKnown(insights.commitmentBreakEven))
        facts.push_back(
            {.label = "Pays off above",
             .value = percentOf(insights.commitmentBreakEven) + " of this demand",
             .help = "If demand falls under that share of what is planned, renting by the hour is cheaper"});
    if (insights.purchase)
        facts.push_back(
            {.label = "Buying wins",
             .value = insights.purchase->use > 1 ? "Never" : "Above " + percentOf(insights.purchase->use) + " use",
             .help = purchaseText(plan, *insights.purchase)});
    return facts;
}

std::vector<std::string> timeSentences(const Plan& plan, const BillInsights& insights)
{
    std::vector<std::string> sentences;
    const std::optional<Committed> committed = committedIn(plan);
    if (committed)
        sentences.push_back(
            fmt::format("{} is paid whatever happens, for machines that are in use for {} of their hours.",
                        plan.currency().amount(committed->cost), percentOf(committed->usedShare)));
    if (committed && committed->resale > 0)
        sentences.push_back(fmt::format("The total counts on a resale for {}. Until then you pay that much more.",
                                        plan.currency().amount(committed->resale)));
    if (isKnown(insights.commitmentBreakEven))
        sentences.push_back(fmt::format("Committing loses if demand falls under {} of what is planned.",
                                        percentOf(insights.commitmentBreakEven)));
    if (insights.purchase) sentences.push_back(purchaseText(plan, *insights.purchase) + ".");
    return sentences;
}

std::string commitmentSavingText(const Plan& plan, const RulePrice* ofSafeguard)
{
    // Less would not be worth being bound for.
    constexpr double leastShare = 0.02;
    if (!ofSafeguard || !(ofSafeguard->saving > leastShare * plan.totals.value)) return {};
    return fmt::format("Reserving or buying would save {} ({}), but is paid whether it is used or not.",
                       plan.currency().amount(plan.snapshot().accounts.withTax(ofSafeguard->saving)),
                       percentOf(ofSafeguard->saving / plan.totals.value));
}

Table levelTable(const Plan& plan)
{
    std::vector<std::vector<Cell>> rows;
    const std::vector<Staffing> staffing =
        plan.ranking->levels && plan.hasFleet() ? staffingOf(plan) : std::vector<Staffing>();
    for (std::size_t reached = 1; reached < staffing.size(); ++reached) {
        const Level& level = plan.ranking->levels->all[reached - 1];
        rows.push_back({amountText(level.amount), groupedNumber(staffing[reached].instances),
                        amountText(level.runs.all.hours), groupedNumber(level.runs.all.starts)});
    }
    return Table::of({"Level", "Machines on", "Hours that reach it", "Starts"}, std::move(rows));
}

Table timetable(const Plan& plan)
{
    Table table{{"From hour", "To hour", "Level", "Machines on"}};
    if (!plan.ranking->levels || !plan.hasFleet()) return table;
    const Levels& levels = *plan.ranking->levels;
    std::vector<Shift> shifts = shiftsOf(levels);
    table.rowCount = shifts.size();
    table.row = [&levels, shifts = std::move(shifts), staffing = staffingOf(plan)](std::size_t index) {
        const Shift& shift = shifts[index];
        return std::vector<Cell>{shift.fromHour, shift.toHour,
                                 shift.reached == 0 ? 0.0 : levels.all[shift.reached - 1].amount,
                                 staffing[shift.reached].instances};
    };
    return table;
}

} // namespace muster
