#include "present/answer/answer_text.h"

#include "engine/base/text.h"
#include "engine/view/fleet_sums.h"
#include "present/answer/phrases.h"
#include "present/kinds/job_summary.h"
#include "present/words/bill_wording.h"
#include "present/words/display_text.h"
#include "present/words/query_wording.h"
#include "present/words/time_wording.h"

#include <algorithm>

namespace muster {
namespace {

using Weight = Fact::Weight;

std::string about(bool isEstimate, const std::string& amount) { return (isEstimate ? "~" : "") + amount; }

std::string valueWithUnit(const Plan& plan, FieldId id, Row row)
{
    const Column& column = plan.table.column(id);
    if (!column.has(row)) return "\u2013";
    if (!column.field.isNumber()) return spokenValue(id, column.text(row));
    const std::string& unit = column.field.unit;
    if (column.field.isMoney())
        return about(isEstimate(plan, id, row), plan.currency().rate(column.number(row)) + unit.substr(1));
    if (unit == "Mbit/s" && column.number(row) >= 1000) return groupedNumber(column.number(row) / 1000, 1) + " Gbit/s";
    return displayText(plan, id, row) + (unit.empty() || unit.starts_with('/') ? unit : " " + unit);
}

Fact factOf(const Plan& plan, FieldId id, Row row, const std::string& label = {})
{
    const Field& field = plan.table.field(id);
    return {.label = label.empty() ? printable(field.title) : label,
            .value = valueWithUnit(plan, id, row),
            .help = field.key + (field.help.empty() ? "" : ": " + field.help)};
}

/// For the period that the job's speeds are quoted for.
Fact speedFact(const Plan& plan, Row row)
{
    Fact speed = factOf(plan, field::Throughput, row, "Speed");
    const double quotedHours = plan.policy().trains() ? 1.0 / 3600 : plan.policy().traits().quotedHours;
    if (const double hourly = plan.table.number(field::Throughput, row); quotedHours != 1 && isKnown(hourly))
        speed.value = about(isEstimate(plan, field::Throughput, row),
                            groupedNumber(hourly * quotedHours, plan.policy().trains() ? 0 : 2) + "/s");
    return speed;
}

void addOwnedAndRented(const Plan& plan, const FleetSums& sums, Facts& facts)
{
    for (const auto& [label, side] : {std::pair{"Owned: ", sums.owned}, {"Rented: ", sums.rented}}) {
        const std::string amount = plan.policy().traits().countsWork
                                       ? fmt::format("{:.0f}% of the work", std::round(100 * side.units / sums.units()))
                                       : summaryOf(plan)->units(side.units);
        facts.push_back({label + amount, plan.currency().amountBeside(side.cost, plan.totals.cost)});
    }
}

void addSumsAndSpread(const Plan& plan, const FleetSums& sums, Facts& facts)
{
    if (sums.gpus > 0 && sums.vcpus > 0) facts.push_back({"vCPUs in all", amountText(sums.vcpus)});
    if (sums.ramGb > 0) facts.push_back({"RAM in all", amountText(sums.ramGb) + " GB"});
    for (const auto& [id, label] : std::initializer_list<std::pair<FieldId, const char*>>{
             {field::Provider, "Providers"}, {field::Country, "Countries"}, {field::Zone, "Zones"}})
        if (const auto mix = mixOf(plan, id, plan.snapshot().size());
            mix.size() > 1 && std::ranges::count(mix, "", &MixShare::value) == 0)
            facts.push_back({label, amountText(static_cast<double>(mix.size()))});
}

std::string listedPriceExtra(const Plan& plan, double listedPriceCost)
{
    const double cost = plan.totals.cost;
    if (nanoDollars(listedPriceCost) == nanoDollars(cost)) return "The same";
    const double percent = cost > 0 ? 100 * (listedPriceCost / cost - 1) : 0;
    return differenceText(plan.snapshot().accounts.withTax(listedPriceCost - cost), plan) +
           (percent > 0.5 ? fmt::format(" ({:.0f}%)", percent) : "");
}

} // namespace

Figure totalFigure(const Plan& plan)
{
    const Totals& payment = plan.totals;
    const char* terms = payment.creditUsed == 0 ? "To pay, with tax"
                        : payment.tax > 0       ? "To pay, with credit and tax"
                                                : "To pay, after credit";
    const bool isPlain = payment.creditUsed == 0 && payment.tax == 0;
    const char* label = plan.ranking->running.empty() ? (isPlain ? "Total cost" : terms)
                        : isPlain                     ? "Still to rent"
                                                      : "To pay for the rest";
    return {label, costText(payment.total(), plan.currency(), plan.isEstimate()), summaryOf(plan)->coverage(),
            plan.isEstimate() ? "The ~ marks an estimate: it rests on assumed prices, speeds or lifetimes"
                              : "The whole bill for the picks, with any credit and tax"};
}

Figure unitFigure(const Plan& plan)
{
    const UnitPrice price = summaryOf(plan)->unitPrice();
    const DisplayCurrency currency = plan.currency();
    std::string value = "\u2013";
    if (std::isfinite(price.amount))
        value = about(plan.isEstimate(), currency.fromUsd(price.amount) >= 1 ? currency.amount(price.amount)
                                                                             : currency.rate(price.amount));
    // The headline has these in it, and so would not divide into this figure.
    const std::string terms = capitalised(beforeTerms(plan, ""));
    return {"Per " + price.name, value, terms.empty() ? price.note : terms,
            "With disk, traffic and discounts, before any credit and tax"};
}

std::string proofText(const Plan& plan)
{
    if (plan.status == PlanStatus::Optimal || plan.saved) return capitalised(verdictText(plan));
    if (plan.mostUnits > plan.units || !(plan.gap() < 1)) return "Not proven";
    return fmt::format("Within {:g}% of the cheapest", std::max(1.0, std::ceil(1000 * plan.excessOverBound())) / 10);
}

std::string proofHelp(const Plan& plan)
{
    const std::string proof = plan.status == PlanStatus::Optimal ? "No better fleet can be made from these offers"
                                                                 : capitalised(verdictText(plan));
    return proof + (restsOnOthersSpeeds(plan) ? ", if the speeds are right. They are not your own measurements." : ".");
}

std::string pricesAgeText(const Plan& plan)
{
    if (plan.snapshot().isInvented()) return "Invented prices";
    const FleetSums sums = FleetSums::of(plan);
    if (sums.priceTime == 0) return sums.hasUndatedPrices ? "Prices undated" : "";
    return "Prices " + ageText(sums.priceTime) + (sums.hasUndatedPrices ? " or undated" : "");
}

std::string fleetSizeText(const Plan& plan)
{
    const FleetSums sums = FleetSums::of(plan);
    std::vector<std::string> parts{counted(sums.instances, "machine")};
    if (sums.gpus > 0 && (plan.ranking->unit != field::Vcpus || !(sums.vcpus > 0)))
        parts.push_back(amountOf(sums.gpus, "GPU"));
    else if (sums.vcpus > 0)
        parts.push_back(counted(sums.vcpus, "vCPU"));
    if (!plan.hasFleet()) parts.emplace_back("too few");
    return joined(parts, ", ");
}

std::string fleetOutline(const Plan& plan)
{
    if (plan.picks.empty()) return "Nothing more to rent";
    const auto agreeOn = [&](const auto& words) {
        const std::string first = words(plan, plan.picks.front().row);
        const auto agrees = [&](const Pick& pick) { return words(plan, pick.row) == first; };
        return std::ranges::all_of(plan.picks, agrees) ? first : std::string();
    };
    std::string where = agreeOn(originOf);
    if (where.empty()) where = agreeOn([](const Plan& of, Row row) { return sellerOf(of, row).whole(); });
    const std::string model =
        agreeOn([](const Plan& of, Row row) { return printable(of.table.text(field::Gpu, row)); });
    return fleetSizeText(plan) + (model.empty() ? "" : " (" + model + ")") + (where.empty() ? "" : "\nat " + where);
}

Facts paymentFacts(const Plan& plan, const BillInsights& insights)
{
    const auto money = [&](double usd) {
        return replaced(plan.currency().amountBeside(usd, plan.totals.listCost), "-", "\u2212");
    };
    Facts facts;
    for (const PaymentLine& line : paymentLines(plan)) facts.push_back({line.title, money(line.amount)});
    if (facts.empty()) return facts;
    facts.back().weight = Weight::Strong;
    facts.back().help = joined(accountSentences(plan), "\n");
    facts.back().value = about(plan.isEstimate(), facts.back().value);
    if (isKnown(insights.withoutCredit))
        facts.push_back({.label = "Best without credit",
                         .value = money(plan.snapshot().accounts.withTax(insights.withoutCredit)),
                         .help = withoutCreditText(insights, plan)});
    return facts;
}

Facts fleetFacts(const Plan& plan, double listedPriceCost)
{
    Facts facts;
    const FleetSums sums = FleetSums::of(plan);
    if (sums.owned.units > 0) addOwnedAndRented(plan, sums, facts);
    if (plan.totals.running.total() > 0)
        facts.push_back(
            {plan.totals.tax > 0 ? "With what runs, before tax" : "With what already runs", wholeCostText(plan)});
    if (plan.status == PlanStatus::Feasible && isKnown(plan.lowerBound))
        facts.push_back({.label = plan.totals.creditUsed > 0 ? "After credit, none is under" : "No fleet can be under",
                         .value = plan.currency().amount(plan.snapshot().accounts.withTax(plan.lowerBound)),
                         .help = verdictText(plan)});
    if (!plan.picks.empty() && !plan.policy().same.empty() && !(plan.picks.size() == 1 && plan.policy().worksAsOne()))
        facts.push_back({"In common", sharedValuesOf(plan, plan.picks.front().row).whole()});
    if (plan.picks.size() > 1) addSumsAndSpread(plan, sums, facts);
    if (sums.listedPrice > 0)
        facts.push_back({.label = "Listed prices in all",
                         .value = plan.currency().rate(sums.listedPrice) + "/h",
                         .help = "Without disk, traffic or discounts"});
    // Credit can make a dearer fleet the better one, so the two totals would not compare.
    if (isKnown(listedPriceCost) && plan.totals.creditUsed == 0 && !plan.picks.empty())
        facts.push_back({.label = "Picking by list price",
                         .value = listedPriceExtra(plan, listedPriceCost),
                         .help = "What the fleet that the hourly prices alone would choose adds to the bill"});
    return facts;
}

Facts partFacts(const Bill& bill, double total, const DisplayCurrency& currency)
{
    Facts facts;
    for (std::size_t part = 0; part < CostPartCount; ++part) {
        const double amount = bill.parts[part];
        if (amount == 0 && part != Rent) continue;
        facts.push_back({std::string(costPartTitles[part]),
                         isKnown(amount) ? currency.amountBeside(amount, total) : "Unknown",
                         isKnown(amount) ? Weight::Plain : Weight::Doubtful, part});
    }
    return facts;
}

Facts billFacts(const Plan& plan, Row row)
{
    const DisplayCurrency currency = plan.currency();
    const Line line = plan.lineOf(row);
    const double hours = line.load.use.hours;
    const Bill& bill = line.bill;
    const double total = knownOr(bill.total(), 1);
    Facts facts = partFacts(bill, total, currency);
    // A least term or a discount would make the product wrong.
    const bool isRateTimesHours = std::fabs(bill.rate * hours - bill.parts[Rent]) <= roundingSlack(bill.parts[Rent]);
    for (Fact& fact : facts) {
        if (fact.part == Rent && isRateTimesHours)
            fact.label += fmt::format(", {} h at {}", amountText(hours), currency.rate(bill.rate));
        if (fact.part == Disk) fact.label += fmt::format(", {} GB", amountText(bill.diskGb));
        if (fact.part == Restarts && bill.losses > 0) fact.label += fmt::format(", {:.1f} expected", bill.losses);
    }
    const bool hasCost = isKnown(bill.total());
    facts.push_back({bill.isEstimate ? "Each, estimated" : "One machine",
                     hasCost ? about(bill.isEstimate, currency.amountBeside(bill.total(), total)) : "Unknown",
                     hasCost ? Weight::Strong : Weight::Doubtful});
    if (bill.discount > 0) facts.push_back({"After your discount of", currency.amountBeside(bill.discount, total)});
    if (bill.billedHours > bill.finishHours + roundingSlack(bill.finishHours))
        facts.push_back({"Billed for at least", hoursText(bill.billedHours)});
    return facts;
}

Facts keyFacts(const Plan& plan, Row row)
{
    const double gpus = plan.table.number(field::Gpus, row);
    const bool isListed = !plan.table.column(field::Reliability).has(row);
    return {gpus > 0 ? factOf(plan, field::VramGb, row, gpus > 1 ? "VRAM each" : "")
                     : factOf(plan, field::CpuArch, row),
            factOf(plan, field::Vcpus, row),
            factOf(plan, field::RamGb, row),
            plan.policy().traits().countsWork ? speedFact(plan, row) : factOf(plan, field::DiskGb, row),
            factOf(plan, isListed ? field::Price : field::DownloadMbps, row),
            factOf(plan, isListed ? field::Stock : field::Reliability, row)};
}

Facts nodeFacts(const Plan& plan, Row row)
{
    const Bill bill = plan.lineOf(row).bill;
    return {factOf(plan, field::VramGb, row, "Memory of a GPU"),
            factOf(plan, field::Vcpus, row),
            factOf(plan, field::RamGb, row),
            factOf(plan, field::DiskGb, row, "Local disk"),
            plan.table.column(field::Interconnect).has(row) ? factOf(plan, field::Interconnect, row, "Between nodes")
                                                            : Fact{"Between nodes", "Unknown", Weight::Doubtful},
            factOf(plan, field::Price, row, "Listed price"),
            {"Cost for " + hoursText(plan.hours()), about(bill.isEstimate, plan.currency().amount(bill.total()))}};
}

Facts specificationOf(const Plan& plan, Row row)
{
    Facts facts;
    for (FieldId id = 0; id < plan.table.fieldCount(); ++id) {
        // Reading any other computed column would work it out for every offer.
        const bool isAtHand = !isComputed(id) || id == field::GpuPrice || id == field::ListedGpuPrice;
        if (isAtHand && plan.table.column(id).has(row)) facts.push_back(factOf(plan, id, row));
    }
    if (const SourceInfo* source = plan.snapshot().sourceOf(row))
        facts.push_back({"Source", printable(source->name + (source->time == 0 ? "" : ", " + ageText(source->time)))});
    return facts;
}

} // namespace muster
