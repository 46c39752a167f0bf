#pragma once

#include "formats/io/csv_records.h"
#include "formats/io/skipped_rows.h"
#include "formats/io/written_number.h"

namespace muster {

/// No row has the headings that a reader wants.
class NoHeadings : public InputError {
public:
    using InputError::InputError;
};

/// A table as people save one: any usual separator and number style, titles above the header,
/// blank rows. Keeps a view of the text.
class CsvTable {
public:
    using Keys = std::vector<std::string>;
    static constexpr std::size_t absent = std::numeric_limits<std::size_t>::max();

    /// The header is the first row that has all the keys of one of the choices.
    CsvTable(std::string_view text, const std::vector<Keys>& choices);

    /// Empty for a column with no heading.
    const Keys& keys() const { return m_keys; }
    std::size_t column(std::string_view key) const;
    /// A generous guess from the length of the first lines.
    std::size_t likelyRows() const;
    SkippedRows& skipped() { return m_skipped; }

    /// Refuses rows that would take the market past a limit, before any is read. `isRead` picks the columns that count.
    void checkSize(MarketSize before, const std::function<bool(const std::string&)>& isRead) const;

    /// A row for which `read` throws BadValue is skipped.
    void forEachRow(const std::function<void(const CsvRecord&)>& read, const std::stop_token& stop = {});
    /// For files in which a row may run past the header.
    void allowExtraCells() { m_allowsExtraCells = true; }

    /// For text that Muster wrote, in which no row is a total or a remark.
    void takeEveryRow() { m_takesEveryRow = true; }

    /// Unknown for an empty cell. Throws BadValue.
    double number(const CsvRecord& row, std::size_t column)
    {
        const double plain = row.plainNumber(column);
        return isKnown(plain) && m_decimalMark == DecimalMark::Point ? plain : writtenNumber(row, column);
    }

    /// For a column that may hold text: the plain spelling where the cell is surely a number.
    std::optional<std::string> respeltNumber(std::string_view cell);

private:
    bool findHeader(const std::vector<Keys>& choices, std::string& nearest);
    DecimalMark decimalMark();
    double writtenNumber(const CsvRecord& row, std::size_t column);

    std::string_view m_text;
    char m_separator = ',';
    std::size_t m_headerLine = 0;
    Keys m_keys;
    std::vector<std::size_t> m_numberColumns;
    bool m_allowsExtraCells = false;
    bool m_takesEveryRow = false;
    std::optional<DecimalMark> m_decimalMark;
    SkippedRows m_skipped;
};

/// Whether a row that starts with this cell sums up the others.
bool namesTotal(std::string_view cell);

/// Whether a column's cells are text even where they look like numbers, as a version does.
bool holdsText(const std::string& key);

/// The key for a column that has values but no heading.
std::string unnamedKey(std::size_t column);

/// Text that a spreadsheet would run as a formula gets an apostrophe, which reading removes.
std::string guardedFromFormula(std::string_view text);
std::string_view unguarded(std::string_view cell);

} // namespace muster
