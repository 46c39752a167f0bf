#include "engine/query/query.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"

#include <algorithm>
#include <array>

namespace muster {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view endsName = " \t\r\n()[],=!<>~\"'";

struct OperatorSpelling {
    std::string_view text;
    Operator op;
};

using enum Operator;
// Longer symbols come before their prefixes. The words, but for the last, are Vast.ai's.
constexpr std::array<OperatorSpelling, 9> symbols = {{{"==", In},
                                                      {"!=", NotIn},
                                                      {"<>", NotIn},
                                                      {"<=", LessOrEqual},
                                                      {">=", GreaterOrEqual},
                                                      {"=", In},
                                                      {"<", Less},
                                                      {">", Greater},
                                                      {"~", Contains}}};
constexpr std::array<OperatorSpelling, 11> words = {{{"eq", In},
                                                     {"in", In},
                                                     {"neq", NotIn},
                                                     {"noteq", NotIn},
                                                     {"nin", NotIn},
                                                     {"notin", NotIn},
                                                     {"lt", Less},
                                                     {"lte", LessOrEqual},
                                                     {"gt", Greater},
                                                     {"gte", GreaterOrEqual},
                                                     {"like", Like}}};
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> quotes = {
    {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}}};

bool startsOperator(std::string_view word)
{
    return word == "is" || word == "not" || std::ranges::count(words, word, &OperatorSpelling::text) > 0;
}

bool meansAny(std::string_view word) { return word == "any" || word == "*" || word == "?"; }
bool meansNull(std::string_view word) { return word == "none" || word == "null" || word == "unknown"; }

Query combined(Query::Kind kind, std::vector<Query> parts)
{
    const auto isNothing = [](const Query& part) { return part.kind == Query::Kind::Nothing; };
    if (kind == Query::Kind::Or && std::ranges::any_of(parts, isNothing)) return {};
    std::erase_if(parts, isNothing);
    if (parts.empty()) return {};
    if (parts.size() == 1 && kind != Query::Kind::Not) return std::move(parts.front());
    return {.kind = kind, .parts = std::move(parts)};
}

class Parser {
public:
    explicit Parser(std::string_view text) : m_text(text) {}

    Query parse()
    {
        if (m_text.size() > limits::queryBytes)
            fail("The query is longer than the limit of " + counted(limits::queryBytes, "byte"));
        if (atEnd()) return {};
        Query query = alternatives(0);
        if (!atEnd()) fail("This ) has no matching (");
        return query;
    }

private:
    Query alternatives(int depth)
    {
        std::vector<Query> parts;
        do parts.push_back(conjunction(depth));
        while (takeWord("or"));
        return combined(Query::Kind::Or, std::move(parts));
    }

    Query conjunction(int depth)
    {
        std::vector<Query> parts;
        do parts.push_back(term(depth));
        while (takeWord("and") || (!atEnd() && !rest().starts_with(')') && folded(nextName()) != "or"));
        return combined(Query::Kind::And, std::move(parts));
    }

    Query term(int depth)
    {
        if (depth > limits::queryDepth)
            fail(fmt::format("The query nests deeper than the limit of {}", limits::queryDepth));
        if (takeWord("not")) {
            std::vector<Query> parts;
            parts.push_back(term(depth + 1));
            return combined(Query::Kind::Not, std::move(parts));
        }
        if (const std::string_view left = takeLeftSide(); !left.empty()) return comparison(left);
        if (!take("(")) fail("A field's name belongs here, as in price < 2");
        Query inner = alternatives(depth + 1);
        if (!take(")")) fail("A closing ) is missing");
        return inner;
    }

    /// A name, or words joined by signs and brackets. Empty where a bracket opens a group of conditions.
    std::string_view takeLeftSide()
    {
        const std::size_t start = m_text.size() - rest().size();
        std::size_t end = start;
        int open = 0;
        int names = 0;
        for (bool wantsOperand = true;; end = m_at) {
            if (wantsOperand ? take("(") : open > 0 && take(")")) {
                open += wantsOperand ? 1 : -1;
                continue;
            }
            const std::string_view word = nextName();
            // A column's name can end in a sign, as in `gpus+ in [1, 2]`.
            if (word.empty() ||
                (wantsOperand ? names == 1 && startsOperator(folded(word)) : !isArithmeticSign(word[0])))
                break;
            m_at += word.size();
            wantsOperand = isArithmeticSign(word.back());
            ++names;
        }
        m_at = open == 0 ? end : start;
        return m_text.substr(start, m_at - start);
    }

    Query comparison(std::string_view left)
    {
        Comparison result{.field = {.text = folded(left), .span = {m_at - left.size(), left.size()}}};
        const bool isNegated = takeWord("not");
        result.op = comparisonOperator(result.field, isNegated);
        const bool takesList = result.op == In || result.op == NotIn;
        if (takesList && take("[")) {
            result.values = list();
        } else if (result.op != IsUnknown && result.op != IsKnown) {
            const Literal only = value(" \t\r\n()[]");
            const std::string word = only.isQuoted ? "" : folded(only.text);
            if (result.op == In && meansAny(word)) return {};
            if (takesList && meansNull(word))
                result.op = result.op == In ? IsUnknown : IsKnown;
            else
                result.values = {only};
        }
        m_followsValue = !result.values.empty();
        const bool isNotLike = isNegated && result.op == Like;
        const Query query{.kind = Query::Kind::Compare, .comparison = std::move(result)};
        return isNotLike ? combined(Query::Kind::Not, {query}) : query;
    }

    Operator comparisonOperator(const Literal& field, bool isNegated)
    {
        if (isNegated) {
            if (takeWord("in") || takeWord("eq")) return NotIn;
            if (takeWord("like")) return Like;
            fail("Write \"not in\" or \"not like\"");
        }
        for (const auto& symbol : symbols)
            if (take(symbol.text)) return symbol.op;
        for (const auto& word : words)
            if (takeWord(word.text)) return word.op;
        if (takeWord("is")) {
            const bool negated = takeWord("not");
            if (takeWord("unknown")) return negated ? IsKnown : IsUnknown;
            if (takeWord("known")) return negated ? IsUnknown : IsKnown;
            fail("Write \"is unknown\" or \"is not unknown\"");
        }
        if (m_followsValue && isArithmeticSign(field.text.front()))
            throw QueryError(field.span, "Arithmetic goes on the left, as in ram_gb / vcpus >= 8");
        throw QueryError(field.span, fmt::format("{} needs an operator such as = or >={}", inQuotes(field.text),
                                                 m_followsValue ? "; a value with spaces goes in quotes" : ""));
    }

    std::vector<Literal> list()
    {
        std::vector<Literal> values;
        do values.push_back(value(",[]"));
        while (take(",") && !rest().starts_with(']'));
        if (!take("]")) fail("A closing ] is missing");
        return values;
    }

    Literal value(std::string_view endsValue)
    {
        for (const auto& quote : quotes)
            if (rest().starts_with(quote.first)) return quotedValue(quote.first, quote.second);
        const std::string_view word = trimmed(rest().substr(0, rest().find_first_of(endsValue)));
        const bool isBand = word.ends_with('%') && !word.starts_with('=');
        if (word.empty() || (contains("=<>", word.substr(0, 1)) && !isBand)) fail("A value belongs here");
        m_at += word.size();
        return {.text = std::string(word), .span = {m_at - word.size(), word.size()}};
    }

    Literal quotedValue(std::string_view opening, std::string_view closing)
    {
        Literal literal{.isQuoted = true, .span = {m_at, m_text.size() - m_at}};
        for (m_at += opening.size(); m_at < m_text.size(); ++m_at) {
            const std::string_view ahead = m_text.substr(m_at);
            if (ahead.starts_with(closing)) {
                m_at += closing.size();
                literal.span.length = m_at - literal.span.start;
                return literal;
            }
            if (ahead.starts_with("\\\\") || (ahead.starts_with('\\') && ahead.substr(1).starts_with(closing))) ++m_at;
            literal.text += m_text[m_at];
        }
        throw QueryError(literal.span, "A closing quote is missing");
    }

    std::string_view rest()
    {
        m_at = std::min(m_text.find_first_not_of(blanks, m_at), m_text.size());
        return m_text.substr(m_at);
    }

    bool atEnd() { return rest().empty(); }
    std::string_view nextName() { return rest().substr(0, rest().find_first_of(endsName)); }

    bool take(std::string_view symbol)
    {
        const bool found = rest().starts_with(symbol);
        m_at += found ? symbol.size() : 0;
        return found;
    }

    bool takeWord(std::string_view word)
    {
        const std::string_view name = nextName();
        const bool found = name.size() == word.size() && folded(name) == word;
        m_at += found ? word.size() : 0;
        return found;
    }

    [[noreturn]] void fail(const std::string& message) const
    {
        throw QueryError({m_at, std::min<std::size_t>(1, m_text.size() - m_at)}, message);
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    bool m_followsValue = false;
};

} // namespace

Query parseQuery(std::string_view text) { return Parser(text).parse(); }

void checkSyntax(std::string_view query, std::string_view place)
{
    try {
        parseQuery(query);
    } catch (const QueryError& error) {
        refuse("{} {}: {}", place, inQuotes(query), error.what());
    }
}

std::string queryValue(std::string_view value)
{
    const std::string word = folded(value);
    const bool isPlain =
        !word.empty() && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-+@/:") == std::string::npos;
    if (isPlain && !meansAny(word) && !meansNull(word)) return std::string(value);
    std::string text = "\"";
    for (const char letter : value) text.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    return text + '"';
}

} // namespace muster
