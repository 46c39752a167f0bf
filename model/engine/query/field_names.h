#pragma once

#include "engine/query/arithmetic.h"

namespace muster {

/// A comparison in our field names and units.
struct Resolved {
    /// Empty for a Vast.ai field that this market lacks, which is unknown for every offer, and for arithmetic.
    std::optional<FieldId> field;
    Comparison comparison;
    /// Empty unless the left side is arithmetic.
    Formula formula;
};

/// The market's own columns win over Vast.ai's names and over arithmetic. Throws QueryError for an unknown field.
Resolved resolved(Comparison comparison, const Market& market);

/// A numeric field in a formula, by our name or by Vast.ai's and in its unit. Throws QueryError.
FormulaStep operandNamed(const Literal& name, const Market& market);

/// For a setting that names a field; refuses an unknown name, suggesting the nearest.
FieldId namedField(std::string_view name, const Market& market, std::string_view setting);

/// Also reads $0.45 and 95%. Throws QueryError.
double numberIn(const Literal& literal);

} // namespace muster
