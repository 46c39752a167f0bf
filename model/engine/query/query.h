#pragma once

#include "engine/base/error.h"

#include <string>
#include <vector>

namespace muster {

/// Bytes of the query's text.
struct Span {
    std::size_t start = 0;
    std::size_t length = 0;
};

class QueryError : public InputError {
public:
    QueryError(Span span, const std::string& message) : InputError(message), m_span(span) {}
    Span span() const { return m_span; }

private:
    Span m_span;
};

enum class Operator { In, NotIn, Less, LessOrEqual, Greater, GreaterOrEqual, Contains, Like, IsUnknown, IsKnown };

struct Literal {
    std::string text;
    bool isQuoted = false;
    Span span;
};

/// `=` and `!=` are `In` and `NotIn` with one value.
struct Comparison {
    /// The whole left side. Only a market can tell whether `ram/core` is a name or arithmetic.
    Literal field;
    Operator op = Operator::In;
    std::vector<Literal> values;
};

/// A parsed query. Field names are looked up only when it meets a market.
struct Query {
    /// `Nothing` is no condition at all: an empty text, or `field=any`.
    enum class Kind { Nothing, Compare, And, Or, Not };
    Kind kind = Kind::Nothing;
    Comparison comparison;
    std::vector<Query> parts;
};

inline bool isArithmeticSign(char letter) { return letter == '+' || letter == '-' || letter == '*' || letter == '/'; }

/// Throws QueryError.
Query parseQuery(std::string_view text);
/// Refuses a query that does not parse. `place` starts the message.
void checkSyntax(std::string_view query, std::string_view place);

/// The value as a query spells it, in quotes where it needs them.
std::string queryValue(std::string_view value);

} // namespace muster
