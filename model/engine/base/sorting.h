#pragma once

#include "engine/base/row_set.h"

#include <algorithm>
#include <vector>

namespace muster {

struct KeyedRow {
    double key;
    Row row;
};

/// Ascending and stable. No key may be unknown.
void sortByKey(std::vector<KeyedRow>& items);

/// The rows by ascending key, with `before` deciding among equal keys.
template <typename TieBreak>
std::vector<Row> sortedRows(std::vector<KeyedRow> items, TieBreak before)
{
    sortByKey(items);
    std::vector<Row> rows(items.size());
    std::ranges::transform(items, rows.begin(), &KeyedRow::row);
    for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
        while (last < items.size() && items[last].key == items[first].key) ++last;
        if (last - first > 1) std::sort(rows.data() + first, rows.data() + last, before);
    }
    return rows;
}

/// The mean of the middle two for an even count. Reorders the values, which may not be empty.
double median(std::vector<double>& values);

} // namespace muster
