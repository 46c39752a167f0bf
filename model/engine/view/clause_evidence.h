#pragma once

#include "engine/view/histogram.h"

namespace muster {

struct ValueCount {
    std::string text;
    Row count = 0;
    Row example = 0;
};

/// What a constraint's editor draws, from the offers that pass all the other constraints.
struct ClauseEvidence {
    FieldId field = field::Price;
    std::optional<Histogram> histogram;
    std::vector<ValueCount> values;
    /// For each value, whether the clause names it, in any spelling.
    std::vector<bool> isNamed;
    Row failing = 0;
    Row failingOnly = 0;

    static ClauseEvidence of(const Plan& plan, std::size_t constraint);
};

} // namespace muster
