#pragma once

#include "formats/import/mapping.h"
#include "formats/io/grid.h"

#include <memory>
#include <span>
#include <stop_token>

namespace muster {

using GridPtr = std::shared_ptr<const Grid>;

/// A workbook's sheets, or the one of a text, split at the separator that gives it the best headings.
std::vector<GridPtr> gridsIn(const std::string& bytes, const std::string& encoding, const std::stop_token& stop = {});

/// A grid with one of its rows taken as the headings. Cheap to copy.
class RawTable {
public:
    static constexpr std::size_t rowsAboveHeadings = 100;

    /// `headingRow` counts the grid's rows, from 0.
    RawTable(GridPtr grid, std::size_t headingRow);
    /// At the row that looks most like headings.
    static RawTable likeliestIn(const std::vector<GridPtr>& grids);
    /// At the first row that has all the mapping's headings.
    static std::optional<RawTable> fitting(const Mapping& mapping, const std::vector<GridPtr>& grids);

    const GridPtr& grid() const { return m_grid; }
    std::size_t headingRow() const { return m_headingRow; }
    /// No two are alike, and none is empty. Columns with nothing in them are left out.
    const std::vector<std::string>& headings() const { return m_headings; }
    std::optional<std::size_t> columnHeaded(std::string_view heading) const;
    std::span<const RawRow> rows() const { return std::span(m_grid->rows).subspan(m_headingRow + 1); }
    std::string_view cell(const RawRow& row, std::size_t column) const { return row[m_places[column]]; }

    /// A rule, a code fence, or the headings again, as where several outputs are joined.
    bool isFiller(const RawRow& row) const;
    /// The column's first cells that are not blank, enough to judge it by.
    std::vector<std::string_view> sample(std::size_t column) const;

private:
    GridPtr m_grid;
    std::size_t m_headingRow;
    std::vector<std::string> m_headings;
    std::vector<std::size_t> m_places;
};

/// How many of the row's cells are headings that Muster knows.
std::size_t knownHeadings(const RawRow& row);

} // namespace muster
