#pragma once

#include "formats/io/skipped_rows.h"

#include <simdjson.h>

namespace muster {

/// A value in a parsed document. Whatever is missing reads as null, so lookups chain.
class JsonValue {
public:
    JsonValue() = default;
    explicit JsonValue(simdjson::dom::element element, std::string_view key = {}) : m_element(element), m_key(key) {}

    JsonValue operator[](std::string_view key) const;
    bool isNull() const { return !m_element || m_element->is_null(); }
    bool isArray() const { return m_element && m_element->is_array(); }
    bool isObject() const { return m_element && m_element->is_object(); }
    std::string_view key() const { return m_key; }
    /// An array's items or an object's members; none for anything else.
    std::vector<JsonValue> children() const;

    /// Unknown for null; a number in quotes counts. Throws BadValue for anything else.
    double number() const;
    /// Numbers and flags as written; empty for null, arrays and objects.
    std::string text() const;
    std::optional<bool> flag() const;

private:
    std::optional<simdjson::dom::element> m_element;
    std::string_view m_key;
};

class JsonParser {
public:
    /// The value lives until the next call. Refuses broken JSON, naming the line.
    JsonValue parse(std::string_view text);
    /// Null for broken JSON. Both refuse a list past the limit on offers.
    JsonValue tryParse(std::string_view text);

private:
    simdjson::dom::parser m_parser;
};

bool startsLikeJson(std::string_view text);
/// What an API says went wrong, under any of the usual keys.
std::string errorTextOf(const JsonValue& reply);

/// Reads one offer with `read`, or counts it as skipped.
template <typename Reader>
void readOrSkip(MarketBuilder& builder, SkippedRows& skipped, std::string_view noun, std::size_t number, Reader read)
{
    try {
        read();
    } catch (const BadValue& fault) {
        builder.discardRow();
        skipped.add(fmt::format("{} {}", noun, number), fault);
    }
}

} // namespace muster
