#pragma once

#include "engine/fleet/plan.h"

namespace muster {

struct SortOrder {
    FieldId field = field::Status;
    bool descends = false;
};

/// Unknown values come last either way. By status, picks lead, and each status is in rank or price order.
std::vector<Row> orderedRows(const Plan& plan, const RowSet& rows, SortOrder order);

struct ValueCount {
    std::string text;
    Row count = 0;
    Row example = 0;
};

/// A text column's values in the market, by how many of `rows` have each.
std::vector<ValueCount> commonValues(const OfferTable& table, FieldId id, const RowSet& rows, std::size_t most);

} // namespace muster
