#include "present/words/advice_wording.h"

#include "engine/base/text.h"
#include "present/words/offer_text.h"
#include "present/words/query_wording.h"

#include <cmath>
#include <fmt/format.h>

namespace muster {

std::string swapHeadline(const Swap& swap, const Plan& plan)
{
    const DisplayCurrency currency = plan.currency();
    std::string text = fmt::format("Moving saves {} over the {} h that are left{}.", currency.amount(swap.saving()),
                                   amountText(plan.hours()), plan.snapshot().accounts.tax > 0 ? ", before tax" : "");
    if (const double hours = std::ceil(10 * swap.paybackShare() * plan.hours()) / 10; hours > 0)
        text +=
            fmt::format(" The move costs {}{}, and pays for itself in about {} h.", currency.amount(swap.costOfMoving),
                        swap.stillOwed > 0 ? " with what is still owed" : "", amountText(hours));
    return text;
}

Table swapTable(const Swap& swap, const Plan& plan)
{
    const DisplayCurrency currency = plan.currency();
    const CostModel costs = plan.ranking->costModel();
    std::vector<std::vector<Cell>> rows;
    for (const auto& [step, fleet] : {std::pair("Stop", &swap.stop), {"Rent", &swap.start}})
        for (const Pick& each : *fleet) {
            const std::string origin = originOf(plan, each.row);
            rows.push_back({step, each.count, hardwareOf(plan, each.row).whole(),
                            (origin.empty() ? "" : origin + " \u00b7 ") + nameOf(plan, each.row),
                            currency.rate(plan.table.number(field::Price, each.row)),
                            currency.amount(each.count * costs.bill(each.row).total())});
        }
    return Table::of(
        {"Step", "Count", "Machine", "Offer", "Each, an hour", fmt::format("All, for {} h", amountText(plan.hours()))},
        std::move(rows), currency);
}

std::string simplerFleetWords(const SimplerFleet& simpler, const Plan& plan)
{
    if (!simpler.pick) return "None can do this job";
    std::string model;
    std::string place;
    for (const FieldId id : fieldsToUnify(plan)) {
        const std::string value = spokenValue(id, plan.table.text(id, *simpler.pick));
        if (id == field::Gpu)
            model = " " + value;
        else
            place += (id == field::Provider ? " at " : " in ") + value;
    }
    return printable("All" + model + place);
}

std::string simplerFleetExtra(const SimplerFleet& simpler, const Plan& plan)
{
    if (!simpler.pick) return {};
    if (std::fabs(simpler.extra) < 0.005) return "no dearer";
    return (simpler.isProven ? "" : "\u2248 ") + differenceText(simpler.extra, plan);
}

std::string simplerFleetText(const BillInsights& insights, const Plan& plan)
{
    if (!insights.simpler || !insights.simpler->pick) return {};
    return fmt::format("There is a simpler fleet. {}: {}.", simplerFleetWords(*insights.simpler, plan),
                       simplerFleetExtra(*insights.simpler, plan));
}

} // namespace muster
