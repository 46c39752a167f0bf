#include "state/models/table_columns.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/view/unit_cost.h"
#include "formats/io/qt_text.h"
#include "present/answer/phrases.h"
#include "present/kinds/job_summary.h"
#include "present/words/display_text.h"
#include "present/words/form_wording.h"
#include "present/words/time_wording.h"
#include "state/models/shown_text.h"

#include <QObject>
#include <QStringList>

#include <functional>
#include <map>

namespace muster {
namespace {

QString currencySign(const Plan& plan) { return qs(plan.currency().heading("$")); }

ShownPhrase failuresOf(const Plan& plan, Row row)
{
    if (plan.ranking->tail.contains(row)) return {QObject::tr("Cheap tail")};
    QStringList names;
    for (const Check& check : plan.ranking->checks)
        if (check.failing.contains(row)) names << qs(checkName(plan, check));
    return {names.value(0), names.size() > 1 ? QObject::tr("and %1 more").arg(names.size() - 1) : QString()};
}

QString perUnitText(const Plan& plan, Row row)
{
    const double amount = plan.currency().fromUsd(UnitCost(plan).of(row));
    if (!isKnown(amount)) return qs("\u2013");
    // The same decimals all down the column, and enough to tell its best rows apart.
    const std::vector<Row>& ranked = plan.ranking->ranked;
    const double usual = ranked.empty() ? 1 : plan.currency().fromUsd(UnitCost(plan).of(ranked[ranked.size() / 10]));
    const bool isEstimated = isEstimate(plan, field::Cost, row) || isEstimate(plan, field::Throughput, row);
    return qs((isEstimated ? "~" : "") + groupedNumber(amount, usual < 0.1 ? 4 : usual < 1 ? 3 : 2));
}

/// Each row's place in the order of a text that follows from three coded fields.
Column placesOfTexts(const Plan& plan, const RowSet& rows, const std::array<FieldId, 3>& fields,
                     const std::function<QString(Row)>& textOf)
{
    using Codes = std::array<Code, 3>;
    const auto codesOf = [&](Row row) {
        Codes codes{};
        std::ranges::transform(fields, codes.begin(), [&](FieldId id) { return plan.table.column(id).code(row); });
        return codes;
    };
    std::map<Codes, double> places;
    std::vector<std::pair<QString, Codes>> texts;
    rows.forEach([&](Row row) {
        if (places.try_emplace(codesOf(row), unknown).second)
            texts.emplace_back(textOf(row).toCaseFolded(), codesOf(row));
    });
    std::ranges::sort(texts);
    double place = 0;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        place += index > 0 && texts[index].first != texts[index - 1].first ? 1 : 0;
        if (!texts[index].first.isEmpty()) places[texts[index].second] = place;
    }
    Column column{plan.table.field(field::Rank), std::vector<double>(rows.size(), unknown)};
    rows.forEach([&](Row row) { column.numbers[row] = places[codesOf(row)]; });
    return column;
}

Column sortKeys(const Plan& plan, const RowSet& rows, FieldId id)
{
    if (id == composite::Place)
        return placesOfTexts(plan, rows, {field::Country, field::Region, field::Zone},
                             [&](Row row) { return qs(placeOf(plan, row)).whole(); });
    if (id == composite::Seller)
        return placesOfTexts(plan, rows, {field::Provider, field::Market, field::Kind},
                             [&](Row row) { return qs(sellerOf(plan, row)).whole(); });
    if (id == composite::Hardware) {
        Column keys = placesOfTexts(plan, rows, {field::Gpu, field::InstanceType, field::Kind},
                                    [&](Row row) { return qs(hardwareOf(plan, row)).text; });
        const Column& gpus = plan.table.column(field::Gpus);
        rows.forEach([&](Row row) { keys.numbers[row] += 1 - 1 / (1 + knownOr(gpus.number(row), 0)); });
        return keys;
    }
    Column keys{plan.table.field(field::Rank), std::vector<double>(rows.size())};
    const UnitCost unitCost(plan);
    const auto failures = [&](Row row) {
        return static_cast<double>(std::ranges::count_if(
            plan.ranking->checks, [&](const Check& check) { return check.failing.contains(row); }));
    };
    rows.forEach([&](Row row) { keys.numbers[row] = id == composite::PerUnit ? unitCost.of(row) : failures(row); });
    return keys;
}

/// Cards that a catalog prices apart follow the type in its id, and have their own column already.
QString nameBesideHardware(const Plan& plan, Row row)
{
    const QString name = qs(nameOf(plan, row));
    const QString type = qs(plan.table.text(field::InstanceType, row));
    return plan.snapshot().catalog.contains(row) && name.startsWith(type + u'+') && wantsGpus(plan)
               ? name.left(type.size())
               : name;
}

/// A machine with no card is known by its name, which has a column already.
ShownPhrase hardwareBesideName(const Plan& plan, Row row)
{
    const ShownPhrase hardware = qs(hardwareOf(plan, row));
    return hardware.text == qs(nameOf(plan, row)) && !hardware.aside.isEmpty() ? ShownPhrase{hardware.aside} : hardware;
}

} // namespace

std::vector<JobColumn> jobColumns(const Plan& plan)
{
    const Policy& policy = plan.policy();
    const bool hasGpus = wantsGpus(plan);
    const Row best = !plan.picks.empty()            ? plan.picks.front().row
                     : plan.ranking->ranked.empty() ? 0
                                                    : plan.ranking->ranked[0];
    std::vector<JobColumn> columns{{field::Status}};
    const auto add = [&](FieldId id, int spareness, int lastResort = 0) {
        if (std::ranges::count(columns, id, &JobColumn::id) == 0 && (id < 0 || !plan.table.column(id).isEmpty()))
            columns.push_back({id, spareness, lastResort});
    };
    add(hasGpus ? composite::Hardware : composite::Name, 0);
    if (!plan.table.column(field::Provider).isEmpty() ||
        plan.snapshot().spot.count() + plan.snapshot().owned.count() > 0)
        add(composite::Seller, 0);
    if (std::ranges::any_of(fieldsOfColumn(composite::Place),
                            [&](FieldId id) { return !plan.table.column(id).isEmpty(); }))
        add(composite::Place, 0);
    add(composite::Name, 0, 1);
    if (!plan.hasFleet() && plan.isProven()) add(composite::Failure, 0);
    if (!hasGpus || policy.traits().placesJobs) {
        add(field::Vcpus, hasGpus ? 2 : 0, 2);
        add(field::RamGb, hasGpus ? 3 : 0, 3);
    }
    const bool keepsSite = std::ranges::count(plan.ranking->sameFields, FieldId{field::Site}) > 0;
    if (keepsSite) {
        // These tell why a cheaper node cannot make a cluster.
        add(field::Interconnect, 1);
        add(field::Stock, 2);
    } else if (plan.table.column(field::Reliability).has(best)) {
        add(field::Reliability, 5);
    }
    if (const FieldId unit = plan.ranking->unit; unit != field::Instances && unit != field::Gpus) add(unit, 1);
    if (hasGpus || !policy.traits().placesJobs) add(hasGpus ? field::ListedGpuPrice : field::Price, 3);
    if (rankingColumn(plan) != field::Cost && !policy.traits().placesJobs)
        add(field::Cost, policy.traits().countsWork || keepsSite ? 4 : 1);
    columns.push_back({rankingColumn(plan)});
    return columns;
}

FieldId rankingColumn(const Plan& plan)
{
    if (plan.policy().traits().placesJobs) return field::Price;
    return isCostedByInstance(plan) ? FieldId{field::Cost} : FieldId{composite::PerUnit};
}

QString columnKey(const Plan& plan, FieldId id)
{
    // No field's key has brackets.
    static const QStringList keys = qs("(hardware) (seller) (place) (name) (failure) (per-unit)").split(u' ');
    return id < 0 ? keys[-1 - id] : qs(plan.table.field(id).key);
}

QString columnTitle(const Plan& plan, FieldId id)
{
    switch (id) {
    case composite::Hardware: return QObject::tr("Offer");
    case composite::Seller: return QObject::tr("Provider");
    case composite::Place: return QObject::tr("Place");
    case composite::Name: return QObject::tr("Type or ID");
    case composite::Failure: return QObject::tr("Fails on");
    case composite::PerUnit: {
        // The name of the work stands above the table, and would crowd out the offers' names here.
        const bool isLot = plan.policy().traits().countsWork && UnitCost(plan).lot() > 1;
        return QObject::tr("%1 per %2")
            .arg(currencySign(plan),
                 isLot ? qs(summaryOf(plan)->rankedBy()).section(u' ', 0, 0) : qs(summaryOf(plan)->rankedBy()));
    }
    case field::Id: return QObject::tr("Full ID");
    case field::Provider: return QObject::tr("Provider key");
    case field::Cost: return QObject::tr("%1 each, %2").arg(currencySign(plan), qs(hoursText(plan.hours())));
    case field::Interconnect: return QObject::tr("Network");
    case field::Throughput:
        return plan.policy().traits().duty.servesThroughout ? QObject::tr("Speed, /s") : QObject::tr("Speed, /h");
    default: break;
    }
    const Field& field = plan.table.field(id);
    if (field.isMoney()) return qs(field.title + " " + plan.currency().heading(field.unit));
    return qs(printable(field.title + (field.unit.empty() ? "" : ", " + field.unit)));
}

QString columnHelp(const Plan& plan, FieldId id)
{
    switch (id) {
    case composite::Hardware: return QObject::tr("The GPU model and how many cards, or else the type of machine");
    case composite::Seller: return QObject::tr("Who sells it, and whether it is spot, which can be interrupted");
    case composite::Place: return QObject::tr("The zone, the region or the country");
    case composite::Name: return QObject::tr("The provider's name for this offer");
    case composite::Failure: return QObject::tr("What the offer would have to pass");
    case composite::PerUnit:
        return QObject::tr("The whole bill per %1, by which offers are ranked. The bar shows its parts")
            .arg(qs(summaryOf(plan)->rankedBy()));
    case field::Throughput:
        return QObject::tr("The whole offer's speed in %1. In a query, throughput is for an hour")
            .arg(qs(workName(plan.policy())));
    default: return qs(plan.table.field(id).key + ": " + plan.table.field(id).help);
    }
}

double columnScale(const Plan& plan, FieldId id)
{
    return id == field::Throughput && plan.policy().traits().duty.servesThroughout ? 1.0 / 3600 : 1;
}

bool isNumberColumn(const Plan& plan, FieldId id)
{
    return id < 0 ? id == composite::PerUnit : plan.table.field(id).isNumber();
}

ShownPhrase cellText(const Plan& plan, FieldId id, Row row)
{
    const auto orDash = [](const ShownPhrase& phrase) {
        return phrase.text.isEmpty() ? ShownPhrase{qs("\u2013")} : phrase;
    };
    switch (id) {
    case composite::Hardware: return hardwareBesideName(plan, row);
    case composite::Seller: return orDash(qs(sellerOf(plan, row)));
    case composite::Place: return orDash(qs(placeOf(plan, row)));
    case composite::Name: return {nameBesideHardware(plan, row)};
    case composite::Failure: return orDash(failuresOf(plan, row));
    case composite::PerUnit: return {perUnitText(plan, row)};
    case field::Interconnect: return orDash({qs(networkOf(plan, row))});
    default: break;
    }
    if (const double scale = columnScale(plan, id); scale != 1 && plan.table.column(id).has(row))
        return {qs((isEstimate(plan, id, row) ? "~" : "") + groupedNumber(scale * plan.table.number(id, row), 2))};
    return {qs(displayText(plan, id, row))};
}

std::vector<FieldId> fieldsOfColumn(FieldId id)
{
    switch (id) {
    case composite::Hardware: return {field::Gpu, field::Gpus, field::InstanceType};
    case composite::Seller: return {field::Provider, field::Market};
    case composite::Place: return {field::Zone, field::Region, field::Country};
    case composite::Name: return {field::InstanceType, field::Id};
    case composite::Failure: return {field::Status};
    case composite::PerUnit: return {field::Cost};
    default: return {id};
    }
}

std::vector<Row> rowsByColumn(const Plan& plan, const RowSet& rows, SortOrder order)
{
    if (order.field >= plan.table.fieldCount()) return orderedRows(plan, rows, {});
    if (order.field == composite::Name) order.field = field::Id;
    return order.field >= 0 ? orderedRows(plan, rows, order)
                            : orderedRows(rows, sortKeys(plan, rows, order.field), order.descends);
}

} // namespace muster
