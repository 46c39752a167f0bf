#include "engine/market/market.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/sorting.h"
#include "engine/base/text.h"
#include "engine/market/derived_fields.h"
#include "engine/market/own_columns.h"
#include "engine/market/price_doubts.h"
#include "engine/market/unusual_machines.h"

#include <absl/container/flat_hash_map.h>

#include <array>
#include <map>
#include <mutex>
#include <span>
#include <utility>

namespace muster {
namespace {

std::vector<Column> builtInColumns()
{
    std::vector<Column> columns;
    for (const Field& field : builtInFields()) columns.push_back({.field = field});
    return columns;
}

void fillFromParts(Column& whole, const std::vector<const Market*>& parts, std::size_t size)
{
    const auto dictionary = std::make_shared<Dictionary>();
    std::size_t texts = 0;
    for (const Market* part : parts)
        if (const auto id = part->find(whole.field.key)) texts += part->column(*id).dictionary->size();
    dictionary->reserve(texts);
    Row first = 0;
    for (const Market* part : parts) {
        const auto id = part->find(whole.field.key);
        const Column* column = id && !part->column(*id).isEmpty() ? &part->column(*id) : nullptr;
        if (column && column->isDerived && column->field.kind != whole.field.kind) column = nullptr;
        if (column && whole.field.isNumber()) {
            whole.numbers.reserve(size);
            whole.numbers.resize(first, unknown);
            whole.numbers.insert(whole.numbers.end(), column->numbers.begin(), column->numbers.end());
        } else if (column) {
            std::vector<Code> recoded(column->dictionary->size());
            for (Code code = 0; code < recoded.size(); ++code)
                recoded[code] = dictionary->intern(column->dictionary->text(code));
            whole.codes.reserve(size);
            whole.codes.resize(first);
            for (Row row = 0; row < part->size(); ++row)
                whole.codes.push_back(column->field.isNumber() ? dictionary->intern(column->exactText(row))
                                                               : recoded[column->code(row)]);
        }
        first += part->size();
    }
    whole.dictionary = dictionary;
}

bool haveSameValues(const std::vector<Column>& columns, Row first, Row second)
{
    return std::ranges::all_of(columns, [&](const Column& column) {
        return column.code(first) == column.code(second) &&
               knownOr(column.number(first), unlimited) == knownOr(column.number(second), unlimited);
    });
}

} // namespace

struct Market::Memo {
    std::once_flag found;
    std::shared_ptr<const PriceDoubts> priceDoubts;
    std::once_flag classified;
    std::unique_ptr<const UnusualMachines> unusualMachines;
    std::once_flag sorted;
    std::vector<Row> rowsByPrice;
};

Market::Market() : Market(builtInColumns(), 0) {}

Market::Market(std::vector<Column> columns, Row size)
    : m_columns(std::move(columns)), m_size(size), m_memo(std::make_shared<Memo>())
{
    std::sort(m_columns.begin() + field::FirstUnlisted, m_columns.end(),
              [](const Column& left, const Column& right) { return left.field.key < right.field.key; });
}

std::optional<FieldId> Market::find(std::string_view key) const
{
    const auto found = std::ranges::find_if(m_columns, [&](const Column& column) { return column.field.key == key; });
    if (found == m_columns.end()) return std::nullopt;
    return static_cast<FieldId>(found - m_columns.begin());
}

const UnusualMachines& Market::unusualMachines() const
{
    std::call_once(m_memo->classified, [&] { m_memo->unusualMachines = std::make_unique<UnusualMachines>(*this); });
    return *m_memo->unusualMachines;
}

const std::vector<Row>& Market::rowsByPrice() const
{
    std::call_once(m_memo->sorted, [&] {
        std::vector<KeyedRow> items(m_size);
        for (Row row = 0; row < m_size; ++row) items[row] = {knownOr(number(field::Price, row), unlimited), row};
        sortByKey(items);
        m_memo->rowsByPrice.resize(m_size);
        std::ranges::transform(items, m_memo->rowsByPrice.begin(), &KeyedRow::row);
    });
    return m_memo->rowsByPrice;
}

RowSet Market::rowsWith(FieldId id, std::string_view text) const
{
    const Column& values = column(id);
    const Code wanted = values.dictionary->find(text);
    if (wanted == 0) return RowSet(m_size);
    return RowSet::where(m_size, [&](Row row) { return values.code(row) == wanted; });
}

const PriceDoubts& Market::priceDoubts() const
{
    std::call_once(m_memo->found, [this] { m_memo->priceDoubts = findPriceDoubts(*this); });
    return *m_memo->priceDoubts;
}

std::string Market::identity(Row row) const
{
    const std::string_view provider = text(field::Provider, row);
    return fmt::format("{}/{}/{}/{}", provider.size(), provider, text(field::Market, row), text(field::Id, row));
}

std::string Market::label(Row row) const
{
    const std::string_view provider = text(field::Provider, row);
    const std::string_view market = text(field::Market, row);
    return printable(fmt::format("{}{}{}{}", provider, provider.empty() ? "" : " ", text(field::Id, row),
                                 market.empty() || market == "on-demand" ? "" : fmt::format(" ({})", market)));
}

bool Market::namedBefore(Row left, Row right) const
{
    for (const FieldId id : {field::Provider, field::Id, field::Market}) {
        const Column& names = column(id);
        if (names.code(left) != names.code(right)) return names.text(left) < names.text(right);
    }
    return false;
}

Market Market::selected(const std::vector<Row>& rows) const
{
    std::vector<Column> columns;
    for (const Column& source : m_columns) {
        Column& copy = columns.emplace_back(Column{source.field, {}, {}, source.dictionary, source.isDerived});
        if (!source.numbers.empty()) {
            copy.numbers.reserve(rows.size());
            for (const Row row : rows) copy.numbers.push_back(source.number(row));
        } else if (!source.codes.empty()) {
            copy.codes.reserve(rows.size());
            for (const Row row : rows) copy.codes.push_back(source.code(row));
            if (columns.size() > field::FirstOwn && !copy.isDerived) settleOwnColumn(copy);
        }
    }
    // With the last row that stated a field gone, it is worked out as for a file that never had that row.
    for (FieldId id = field::FirstOwn; id < field::FirstUnlisted; ++id)
        if (!column(id).isDerived && columns[id].isEmpty() && !column(id).isEmpty()) {
            columns[id] = {builtInFields()[id]};
            deriveFields(columns, static_cast<Row>(rows.size()));
        }
    return {std::move(columns), static_cast<Row>(rows.size())};
}

RowSet Market::lastOfEachName(Repeats* replaced) const
{
    const Column& ids = column(field::Id);
    // Only rows whose id and market repeat need the hash table.
    const auto placeOf = [&](Row row) { return 2 * ids.code(row) + column(field::Market).code(row) % 2; };
    std::vector<Row> uses(2 * std::size_t{ids.dictionary->size()});
    for (Row row = 0; row < m_size; ++row) ++uses[placeOf(row)];

    absl::flat_hash_map<std::array<Code, 3>, Row> standing;
    RowSet kept(m_size);
    std::optional<Row> example;
    for (Row row = m_size; row-- > 0;) {
        Row last = row;
        if (uses[placeOf(row)] > 1) {
            const std::array name{ids.code(row), column(field::Provider).code(row), column(field::Market).code(row)};
            last = standing.try_emplace(name, row).first->second;
        }
        if (last == row) {
            kept.insert(row);
        } else if (replaced && !haveSameValues(m_columns, row, last)) {
            ++replaced->count;
            example = row;
        }
    }
    if (example) replaced->example = label(*example);
    return kept;
}

Market Market::withoutRepeats(Repeats* replaced) &&
{
    const RowSet kept = lastOfEachName(replaced);
    return kept.count() == m_size ? std::move(*this) : selected(kept.rows());
}

Market concatenated(const std::vector<const Market*>& parts)
{
    MarketSize limit;
    std::size_t size = 0;
    std::map<std::string, Field> ownFields;
    for (const Market* part : parts) {
        limit.add(*part);
        size += part->size();
        for (FieldId id = field::FirstOwn; id < std::ssize(part->columns()); ++id) {
            const Column& column = part->column(id);
            if (id < field::FirstUnlisted && (column.isDerived || column.isEmpty())) continue;
            Field& merged = ownFields.try_emplace(column.field.key, column.field).first->second;
            merged.decimals = std::max(merged.decimals, column.field.decimals);
            if (!column.field.isNumber()) merged = column.field;
        }
    }

    std::vector<Column> columns = builtInColumns();
    for (Column& later : std::span(columns).subspan(field::FirstOwn)) {
        const auto stated = ownFields.extract(later.field.key);
        later.isDerived = stated.empty();
        if (stated) later.field = stated.mapped();
    }
    for (const auto& entry : ownFields) columns.push_back({.field = entry.second});
    for (Column& column : columns) fillFromParts(column, parts, size);
    return {std::move(columns), static_cast<Row>(size)};
}

void MarketSize::add(std::size_t rows, const std::vector<std::string>& keys)
{
    m_rows += rows;
    m_keys.insert(keys.begin(), keys.end());
    checkOwnColumns({m_keys.begin(), m_keys.end()});
    // Later fields may be derived in one file and stated in its export, which must still read back.
    checkMarketSize(m_rows, std::ranges::count_if(m_keys, [](const std::string& key) {
                        const Field* listed = builtInField(key);
                        return !listed || listed - builtInFields().data() < field::FirstComputed;
                    }));
}

void MarketSize::add(const Market& market)
{
    std::vector<std::string> keys;
    for (const Column& column : market.columns())
        if (!column.isEmpty()) keys.push_back(column.field.key);
    add(market.size(), keys);
}

bool MarketSize::surelyHolds(std::size_t rows, std::size_t columns) const
{
    return m_rows + rows <= limits::offers && (m_rows + rows) * (m_keys.size() + columns) <= limits::cells;
}

void checkOwnColumns(const std::vector<std::string>& keys)
{
    const auto isOwn = [](const std::string& key) { return !builtInField(key) && key != "count"; };
    if (keys.size() > limits::columns && std::cmp_greater(std::ranges::count_if(keys, isOwn), limits::columns))
        refuse("more than the limit of {} besides Muster's fields", counted(limits::columns, "column"));
}

void checkMarketSize(std::size_t rows, std::size_t columns)
{
    if (rows > limits::offers) refuse("more than the limit of {}", counted(limits::offers, "offer"));
    if (rows * columns > limits::cells)
        refuse("more than the limit of {} (offers times columns)", counted(limits::cells, "cell"));
}

} // namespace muster
