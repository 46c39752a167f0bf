#include "formats/io/grid.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace muster {

std::string Grid::csv() const
{
    std::string text;
    std::size_t line = 1;
    for (const RawRow& row : rows) {
        for (; line < row.line; ++line) text += '\n';
        for (const std::string& cell : row.cells)
            text += (&cell == row.cells.data() ? "\"" : ",\"") + replaced(printable(cell), "\"", "\"\"") + '"';
    }
    return text + '\n';
}

void GridSize::add(std::size_t cells, std::size_t bytes)
{
    m_cells += cells;
    m_bytes += bytes;
    if (m_cells > mostCells) refuse("it has more than the limit of {} for a sheet", counted(mostCells, "cell"));
    if (m_bytes > mostBytes) refuse("it holds more than the limit of {} MiB for a sheet", mostBytes >> 20);
}

} // namespace muster
