#pragma once

#include "engine/market/market.h"

namespace muster {

/// A query on one field that a form can edit: a range of numbers or versions, or a list of texts.
struct SimpleClause {
    FieldId field = field::Price;
    /// An empty end is open.
    std::string low;
    std::string high;
    bool lowIsStrict = false;
    bool highIsStrict = false;
    std::vector<std::string> values;
    bool listIsNegated = false;
    bool keepsUnknown = false;

    /// The end then includes its value.
    void setEnd(bool isLow, const std::string& value)
    {
        (isLow ? low : high) = value;
        (isLow ? lowIsStrict : highIsStrict) = false;
    }
};

/// Empty where the query has another shape, or a fault.
std::optional<SimpleClause> simpleClause(std::string_view query, const Market& market);

/// With no end and no value it reads `field = any`.
std::string queryText(const SimpleClause& clause, const Market& market);

} // namespace muster
