#pragma once

#include "engine/base/numbers.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace muster {

struct CsvRecord {
    const char* bytes = nullptr;
    /// Where each cell starts, and where the last ends.
    std::span<const std::uint32_t> edges;
    /// Each cell as a plain number, or unknown.
    const double* numbers = nullptr;
    /// Where it starts, from 1.
    std::size_t line = 0;

    std::size_t size() const { return edges.size() - 1; }

    /// Cells past the end of a short row are empty.
    std::string_view operator[](std::size_t column) const
    {
        return column < size() ? std::string_view(bytes + edges[column], bytes + edges[column + 1])
                               : std::string_view();
    }

    double plainNumber(std::size_t column) const { return column < size() ? numbers[column] : unknown; }

    /// The first cell from here on that is not empty, if any.
    std::string_view firstFilled(std::size_t column = 0) const
    {
        while (column < size() && (*this)[column].empty()) ++column;
        return (*this)[column];
    }
};

/// Calls `visit` for each record that is not blank, until it returns false. A second thread splits the
/// text ahead. Plain numbers are parsed in `numberColumns` only. Refuses a quote that is never closed.
void forEachRecord(std::string_view text, char separator, const std::function<bool(const CsvRecord&)>& visit,
                   std::span<const std::size_t> numberColumns = {});

} // namespace muster
