#include "engine/view/offer_order.h"

#include "engine/base/sorting.h"
#include "engine/base/text.h"
#include "engine/base/version_number.h"

namespace muster {
namespace {

/// Each code's place in the order of its text: versions and numeric ids by value, the rest case-blind.
std::vector<double> placesOfCodes(const Column& column)
{
    std::vector<std::tuple<VersionNumber, double, std::string, Code>> keys;
    keys.reserve(column.dictionary->size());
    for (Code code = 1; code < column.dictionary->size(); ++code) {
        const std::string_view text = column.dictionary->text(code);
        const auto version = column.field.kind == FieldKind::Version ? parseVersion(text) : std::nullopt;
        keys.emplace_back(version.value_or(VersionNumber()), parseNumber(text).value_or(unlimited), folded(text), code);
    }
    std::ranges::sort(keys);
    std::vector<double> places(column.dictionary->size(), unknown);
    for (std::size_t place = 0; place < keys.size(); ++place)
        places[std::get<Code>(keys[place])] = static_cast<double>(place);
    return places;
}

} // namespace

std::vector<Row> orderedRows(const RowSet& rows, const Column& column, bool descends)
{
    const std::vector<double> places = column.field.isNumber() ? std::vector<double>() : placesOfCodes(column);
    std::vector<KeyedRow> items;
    items.reserve(rows.count());
    rows.forEach([&](Row row) {
        const double key = column.field.isNumber() ? column.number(row) : places[column.code(row)];
        items.push_back({knownOr(descends ? -key : key, unlimited), row});
    });
    sortByKey(items);
    std::vector<Row> ordered(items.size());
    std::ranges::transform(items, ordered.begin(), &KeyedRow::row);
    return ordered;
}

std::vector<Row> orderedRows(const Plan& plan, const RowSet& rows, SortOrder order)
{
    if (order.field != field::Status) return orderedRows(rows, plan.table.column(order.field), order.descends);
    std::vector<Row> ordered;
    ordered.reserve(rows.count());
    RowSet picked(rows.size());
    for (const Pick& pick : plan.picks) {
        // A list of jobs can pick an offer several times.
        if (rows.contains(pick.row) && !picked.contains(pick.row)) ordered.push_back(pick.row);
        picked.insert(pick.row);
    }
    const auto append = [&](const RowSet& part, const std::vector<Row>& sequence) {
        if (part.count() > 0)
            std::ranges::copy_if(sequence, std::back_inserter(ordered), [&](Row row) { return part.contains(row); });
    };
    append(rows - picked, plan.ranking->ranked);
    const RowSet rejected = rows & plan.ranking->rejected;
    // With no fleet, those that one change would admit come first.
    const RowSet far = plan.hasFleet() ? rejected : rejected & plan.ranking->rejectedTwice;
    for (const RowSet& part : {rows & plan.ranking->tail, rejected - far, far})
        append(part, plan.market().rowsByPrice());
    if (order.descends) std::ranges::reverse(ordered);
    return ordered;
}

} // namespace muster
