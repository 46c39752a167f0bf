#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace muster {

/// An unknown number and an empty text are both blank.
using Cell = std::variant<std::string, double>;

/// Rows are made on demand, so a million can be written without being held.
struct Table {
    std::vector<std::string> headings;
    std::size_t rowCount = 0;
    std::function<std::vector<Cell>(std::size_t)> row;

    static Table of(std::vector<std::string> headings, std::vector<std::vector<Cell>> rows);
};

/// Numbers in full, and text guarded against being run as a formula.
std::string csvText(const Table& table, char separator = ',');

/// Aligned columns for a terminal.
std::string alignedText(const Table& table);

/// For reading, not for computing: a dash where blank.
std::string shownText(const Cell& cell);
/// Whether every row's cell in the column is a figure, and so is aligned right.
std::vector<bool> figureColumns(const Table& table);

} // namespace muster
