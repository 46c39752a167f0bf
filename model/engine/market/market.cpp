#include "engine/market/market.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/market/own_columns.h"

#include <array>
#include <map>
#include <set>
#include <span>

namespace muster {
namespace {

std::vector<Column> builtInColumns()
{
    std::vector<Column> columns;
    for (const Field& field : builtInFields()) columns.push_back({.field = field});
    return columns;
}

void fillFromParts(Column& whole, const std::vector<const Market*>& parts)
{
    const auto dictionary = std::make_shared<Dictionary>();
    Row first = 0;
    for (const Market* part : parts) {
        const auto id = part->find(whole.field.key);
        const Column* column = id && !part->column(*id).isEmpty() ? &part->column(*id) : nullptr;
        if (column && whole.field.isNumber()) {
            whole.numbers.resize(first, unknown);
            whole.numbers.insert(whole.numbers.end(), column->numbers.begin(), column->numbers.end());
        } else if (column) {
            std::vector<Code> recoded(column->dictionary->size());
            for (Code code = 0; code < recoded.size(); ++code)
                recoded[code] = dictionary->intern(column->dictionary->text(code));
            whole.codes.resize(first);
            for (Row row = 0; row < part->size(); ++row)
                whole.codes.push_back(column->field.isNumber() ? dictionary->intern(column->exactText(row))
                                                               : recoded[column->code(row)]);
        }
        first += part->size();
    }
    whole.dictionary = dictionary;
}

} // namespace

Market::Market() : m_columns(builtInColumns()) {}

Market::Market(std::vector<Column> columns, Row size) : m_columns(std::move(columns)), m_size(size)
{
    std::sort(m_columns.begin() + field::FirstOwn, m_columns.end(),
              [](const Column& left, const Column& right) { return left.field.key < right.field.key; });
}

std::optional<FieldId> Market::find(std::string_view key) const
{
    const auto found = std::ranges::find_if(m_columns, [&](const Column& column) { return column.field.key == key; });
    if (found == m_columns.end()) return std::nullopt;
    return static_cast<FieldId>(found - m_columns.begin());
}

RowSet Market::rowsWith(FieldId id, std::string_view text) const
{
    const Column& values = column(id);
    const Code wanted = values.dictionary->find(text);
    if (wanted == 0) return RowSet(m_size);
    return RowSet::where(m_size, [&](Row row) { return values.code(row) == wanted; });
}

std::string Market::identity(Row row) const
{
    const std::string_view provider = text(field::Provider, row);
    return fmt::format("{}/{}/{}/{}", provider.size(), provider, text(field::Market, row), text(field::Id, row));
}

std::string Market::label(Row row) const
{
    const std::string_view provider = text(field::Provider, row);
    return printable(fmt::format("{}{}{}{}", provider, provider.empty() ? "" : " ", text(field::Id, row),
                                 text(field::Market, row) == "spot" ? " (spot)" : ""));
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
        Column& copy = columns.emplace_back(Column{.field = source.field, .dictionary = source.dictionary});
        if (!source.numbers.empty()) {
            copy.numbers.reserve(rows.size());
            for (const Row row : rows) copy.numbers.push_back(source.number(row));
        } else if (!source.codes.empty()) {
            copy.codes.reserve(rows.size());
            for (const Row row : rows) copy.codes.push_back(source.code(row));
            if (columns.size() > field::FirstOwn) settleOwnColumn(copy);
        }
    }
    return {std::move(columns), static_cast<Row>(rows.size())};
}

Market Market::withoutRepeats() &&
{
    const Column& ids = column(field::Id);
    std::vector<Row> uses(ids.dictionary->size());
    for (Row row = 0; row < m_size; ++row) ++uses[ids.code(row)];

    std::set<std::array<Code, 3>> seen;
    RowSet kept(m_size);
    for (Row row = m_size; row-- > 0;) {
        if (uses[ids.code(row)] == 1 ||
            seen.insert({ids.code(row), column(field::Provider).code(row), column(field::Market).code(row)}).second)
            kept.insert(row);
    }
    return kept.count() == m_size ? std::move(*this) : selected(kept.rows());
}

Market concatenated(const std::vector<const Market*>& parts)
{
    checkCombinedSize(parts);
    std::size_t size = 0;
    std::map<std::string, Field> ownFields;
    for (const Market* part : parts) {
        size += part->size();
        for (const Column& column : std::span(part->columns()).subspan(field::FirstOwn)) {
            Field& merged = ownFields.try_emplace(column.field.key, column.field).first->second;
            merged.decimals = std::max(merged.decimals, column.field.decimals);
            if (!column.field.isNumber()) merged = column.field;
        }
    }

    std::vector<Column> columns = builtInColumns();
    for (const auto& entry : ownFields) columns.push_back({.field = entry.second});
    for (Column& column : columns) fillFromParts(column, parts);
    return {std::move(columns), static_cast<Row>(size)};
}

void checkCombinedSize(const std::vector<const Market*>& parts)
{
    std::size_t size = 0;
    std::set<std::string> filled;
    for (const Market* part : parts) {
        size += part->size();
        for (const Column& column : part->columns())
            if (!column.isEmpty()) filled.insert(column.field.key);
    }
    checkMarketSize(size, filled.size());
}

void checkMarketSize(std::size_t rows, std::size_t columns)
{
    if (rows > limits::offers) refuse("more than the limit of {}", counted(limits::offers, "offer"));
    if (columns > limits::columns) refuse("more than the limit of {}", counted(limits::columns, "column"));
    if (rows * columns > limits::cells)
        refuse("more than the limit of {} (offers times columns)", counted(limits::cells, "cell"));
}

} // namespace muster
