#pragma once

#include "engine/market/column.h"

#include <optional>
#include <set>

namespace muster {

/// Rows that gave way to a later row of the same name and other contents.
struct Repeats {
    Row count = 0;
    /// The first one's label.
    std::string example;

    bool operator==(const Repeats&) const = default;
};

struct PriceDoubts;
struct UnusualMachines;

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
    RowSet lastOfEachName(Repeats* replaced = nullptr) const;
    Market withoutRepeats(Repeats* replaced = nullptr) &&;

    // Every plan asks for these, so each is worked out once, when it is first asked for.
    /// price_doubts.h has the questions that it answers.
    const PriceDoubts& priceDoubts() const;
    const UnusualMachines& unusualMachines() const;
    /// Unknown prices come last, and equal ones in the order of their rows.
    const std::vector<Row>& rowsByPrice() const;

private:
    struct Memo;
    std::vector<Column> m_columns;
    Row m_size = 0;
    /// Copies share it, since a market never changes.
    std::shared_ptr<Memo> m_memo;
};

using MarketPtr = std::shared_ptr<const Market>;

/// All rows in order. An own column that is text in one part is text in the result. Derived values give
/// way to an own column of another type.
Market concatenated(const std::vector<const Market*>& parts);

/// How large the markets read so far are together, so that one too many is refused before it is read.
class MarketSize {
public:
    /// Both refuse what passes a limit. `keys` are of the columns that hold a value.
    void add(std::size_t rows, const std::vector<std::string>& keys);
    void add(const Market& market);

    /// Whether so many more rows and columns stay within the limits on offers and cells, whatever the columns are.
    bool surelyHolds(std::size_t rows, std::size_t columns) const;

private:
    std::size_t m_rows = 0;
    /// Every row gets these two.
    std::set<std::string> m_keys = {"market", "kind"};
};

/// Refuses more of the user's own columns than the limit. Muster adds its fields and `count` to what it writes,
/// so those are free.
void checkOwnColumns(const std::vector<std::string>& keys);

/// Refuses a table past the limits on offers or cells.
void checkMarketSize(std::size_t rows, std::size_t columns);

} // namespace muster
