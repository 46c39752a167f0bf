#pragma once

#include "formats/import/conversion.h"

#include <map>

namespace muster {

/// One of a sheet's rows in Muster's columns and units.
struct ReadRow {
    std::map<std::string, std::string, std::less<>> texts;
    std::map<std::string, double, std::less<>> numbers;
    std::vector<RowPrice> quotes;

    std::string text(std::string_view key) const { return texts.contains(key) ? texts.find(key)->second : ""; }
    double number(std::string_view key) const { return numbers.contains(key) ? numbers.find(key)->second : unknown; }
};

/// Reads rows by a mapping, and tells the conversion what they still need.
class MappedRows {
public:
    MappedRows(const RawTable& table, const Mapping& mapping, Conversion& conversion);

    /// Throws BadValue.
    ReadRow read(const RawRow& row);
    /// Of the rows so far.
    std::vector<std::string> notes() const;
    /// The heading of the column that gives this key, for a message.
    std::string headingOf(const std::string& key) const;

private:
    struct Column {
        std::size_t index = 0;
        const Target* target = nullptr;
        std::string key;
        double scale = 1;
        DecimalMark mark = DecimalMark::Unstated;
        /// For a price.
        PriceTerms terms;
    };

    /// Whether it was a range.
    bool readCell(const Column& column, std::string_view cell, ReadRow& read);
    void readCards(const RawRow& row, ReadRow& read);
    void readPrices(const RawRow& row, ReadRow& read);
    RowPrice quoteIn(const Column& column, std::string_view cell, const ReadRow& read);
    void noteDoubt(const Column& column, std::string_view cell);

    const RawTable& m_table;
    const Mapping& m_mapping;
    Conversion& m_conversion;
    std::vector<Column> m_columns;
    std::vector<std::size_t> m_ranges;
    std::vector<std::size_t> m_overruled;
    std::vector<std::size_t> m_unnamedCards;
};

} // namespace muster
