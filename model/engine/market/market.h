#pragma once

#include "engine/market/column.h"

#include <optional>

namespace muster {

/// Offers, stored by column: the built-in fields, then the user's own in order of key.
class Market {
public:
    Market();
    Market(std::vector<Column> columns, Row size);

    Row size() const { return m_size; }
    const std::vector<Column>& columns() const { return m_columns; }
    const Column& column(FieldId id) const { return m_columns[static_cast<std::size_t>(id)]; }
    std::optional<FieldId> find(std::string_view key) const;

    double number(FieldId id, Row row) const { return column(id).number(row); }
    std::string_view text(FieldId id, Row row) const { return column(id).text(row); }
    RowSet rowsWith(FieldId id, std::string_view text) const;

    /// Provider, id and market in one text that no other offer has.
    std::string identity(Row row) const;
    /// "vast 4711 (spot)", for sentences.
    std::string label(Row row) const;
    /// By provider, then id, then market, as text.
    bool namedBefore(Row left, Row right) const;

    Market selected(const std::vector<Row>& rows) const;
    /// Where provider, id and market repeat, the last row stands.
    Market withoutRepeats() &&;

private:
    std::vector<Column> m_columns;
    Row m_size = 0;
};

using MarketPtr = std::shared_ptr<const Market>;

/// All rows in order. An own column that is text in one part is text in the result.
Market concatenated(const std::vector<const Market*>& parts);

/// Refuses markets that together would pass a limit.
void checkCombinedSize(const std::vector<const Market*>& parts);

/// Refuses a table past the limits on offers, columns or cells.
void checkMarketSize(std::size_t rows, std::size_t columns);

} // namespace muster
