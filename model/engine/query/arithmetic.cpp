#include "engine/query/arithmetic.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/query/field_names.h"

namespace muster {
namespace {

constexpr std::string_view endsOperand = " \t\r\n()+-*/";

class FormulaParser {
public:
    FormulaParser(const Literal& left, const Market& market) : m_left(left), m_market(market), m_rest(left.text) {}

    Formula parse() &&
    {
        sum(0);
        if (!trimmed(m_rest).empty()) fail(fmt::format("A sign belongs before {}", inQuotes(trimmed(m_rest))));
        return std::move(m_formula);
    }

private:
    void sum(int depth)
    {
        product(depth);
        while (const char sign = take("+-")) {
            product(depth);
            m_formula.push_back({sign});
        }
    }

    void product(int depth)
    {
        factor(depth);
        while (const char sign = take("*/")) {
            factor(depth);
            m_formula.push_back({sign});
        }
    }

    void factor(int depth)
    {
        if (depth > limits::queryDepth)
            fail(fmt::format("The query nests deeper than the limit of {}", limits::queryDepth));
        if (take("-") != 0) {
            factor(depth + 1);
            m_formula.insert(m_formula.end(), {{.number = -1}, {'*'}});
        } else if (take("(") != 0) {
            sum(depth + 1);
            if (take(")") == 0) fail("A closing ) is missing");
        } else {
            m_formula.push_back(operand());
        }
    }

    /// The longest column name wins, so `ram/core*2` doubles a column `ram/core`.
    FormulaStep operand()
    {
        const auto endsAt = [&](std::size_t length) {
            return length == m_rest.size() || contains(endsOperand, m_rest.substr(length, 1));
        };
        std::size_t length = 0;
        for (const Column& column : m_market.columns())
            if (const std::string& key = column.field.key; m_rest.starts_with(key) && endsAt(key.size()))
                length = std::max(length, key.size());
        if (length == 0) {
            double number = 0;
            const auto read = fast_float::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), number);
            const auto digits = static_cast<std::size_t>(read.ptr - m_rest.data());
            if (read.ec == std::errc() && std::isfinite(number) && endsAt(digits)) {
                m_rest.remove_prefix(digits);
                return {.number = number};
            }
            length = std::min(m_rest.find_first_of(endsOperand), m_rest.size());
        }
        if (length == 0) fail("A number or a field is missing beside a sign");
        const Literal name{.text = std::string(m_rest.substr(0, length)), .span = m_left.span};
        m_rest.remove_prefix(length);
        return operandNamed(name, m_market);
    }

    /// 0 where none of the signs comes next.
    char take(std::string_view signs)
    {
        m_rest = trimmed(m_rest);
        const char next = !m_rest.empty() && contains(signs, m_rest.substr(0, 1)) ? m_rest.front() : '\0';
        m_rest.remove_prefix(next == 0 ? 0 : 1);
        return next;
    }

    [[noreturn]] void fail(const std::string& message) const { throw QueryError(m_left.span, message); }

    const Literal& m_left;
    const Market& m_market;
    std::string_view m_rest;
    Formula m_formula;
};

/// A number, and how far rounding may have moved it from what decimal arithmetic gives.
struct Rounded {
    double value;
    double error;
};

Rounded rounded(double value, double carried = 0)
{
    return {std::isfinite(value) ? value : unknown,
            carried + std::fabs(value) * std::numeric_limits<double>::epsilon()};
}

Rounded applied(char sign, Rounded left, Rounded right)
{
    const double crossed = left.error * std::fabs(right.value) + right.error * std::fabs(left.value);
    switch (sign) {
    case '+': return rounded(left.value + right.value, left.error + right.error);
    case '-': return rounded(left.value - right.value, left.error + right.error);
    case '*': return rounded(left.value * right.value, crossed + left.error * right.error);
    default:
        if (std::fabs(right.value) <= right.error) return rounded(unknown);
        return rounded(left.value / right.value, crossed / right.value / right.value);
    }
}

} // namespace

Formula parseFormula(const Literal& left, const Market& market) { return FormulaParser(left, market).parse(); }

Column calculated(const Formula& formula, const OfferTable& table, const std::vector<double>& targets)
{
    std::vector<const Column*> columns;
    for (const FormulaStep& step : formula) columns.push_back(step.field ? &table.column(*step.field) : nullptr);
    Column result{.field = {.kind = FieldKind::Number}, .numbers = std::vector<double>(table.size())};
    std::vector<Rounded> stack(formula.size());
    for (Row row = 0; row < table.size(); ++row) {
        std::size_t size = 0;
        for (std::size_t index = 0; index < formula.size(); ++index) {
            const FormulaStep& step = formula[index];
            if (step.sign == 0) {
                stack[size++] = rounded(step.number * (columns[index] ? columns[index]->number(row) : 1));
            } else {
                --size;
                stack[size - 1] = applied(step.sign, stack[size - 1], stack[size]);
            }
        }
        const auto near = std::ranges::find_if(
            targets, [&](double target) { return std::fabs(stack[0].value - target) <= stack[0].error; });
        result.numbers[row] = near == targets.end() ? stack[0].value : *near;
    }
    return result;
}

} // namespace muster
