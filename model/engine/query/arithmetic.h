#pragma once

#include "engine/market/offer_table.h"
#include "engine/query/query.h"

namespace muster {

/// One step of a formula in postfix order: a sign joins the two values before it, and any other step is a value.
struct FormulaStep {
    char sign = 0;
    /// The value is this number, times the field's value where there is a field.
    double number = 1;
    std::optional<FieldId> field;
};

using Formula = std::vector<FormulaStep>;

/// Numeric fields and numbers joined by + - * / and brackets. Throws QueryError.
Formula parseFormula(const Literal& left, const Market& market);

/// Unknown where an operand is, or a divisor is zero. A result that only binary rounding keeps from one of `targets`
/// is that target, so that 0.3 - 0.1 - 0.2 is 0.
Column calculated(const Formula& formula, const OfferTable& table, const std::vector<double>& targets);

} // namespace muster
