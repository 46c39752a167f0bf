#pragma once

#include <functional>
#include <span>
#include <string_view>

namespace muster {

struct CsvRecord {
    std::span<const std::string_view> cells;
    /// Where it starts, from 1.
    std::size_t line = 0;

    /// Cells past the end of a short row are empty.
    std::string_view operator[](std::size_t column) const
    {
        return column < cells.size() ? cells[column] : std::string_view();
    }
};

/// Calls `visit` for each record that is not blank, until it returns false. A second thread splits
/// the text ahead. Refuses a quote that is never closed.
void forEachRecord(std::string_view text, char separator, const std::function<bool(const CsvRecord&)>& visit);

} // namespace muster
