#include "formats/io/json_reading.h"

#include "engine/base/limits.h"

#include <QJsonDocument>

namespace muster {
namespace {

/// A parsed document takes many times the memory of its text, so its lists are measured first.
void checkListSizes(std::string_view text)
{
    constexpr std::size_t deepest = 1024;
    if (text.size() < 2 * limits::offers) return;
    std::vector<std::size_t> items{0};
    std::size_t values = 0;
    for (const char *at = text.data(), *end = at + text.size(); at < end && items.size() < deepest; ++at) {
        if (*at == '"') {
            for (++at; at < end && *at != '"'; ++at) at += *at == '\\' && at + 1 < end ? 1 : 0;
            if (at == end) return;
        } else if (*at == '[' || *at == '{') {
            items.push_back(1);
        } else if ((*at == ']' || *at == '}') && items.size() > 1) {
            items.pop_back();
        } else if (*at == ',') {
            if (++items.back() > limits::offers) checkMarketSize(items.back(), 1);
            if (++values > limits::cells) checkMarketSize(1, values);
        }
    }
}

} // namespace

JsonValue JsonValue::operator[](std::string_view key) const
{
    simdjson::dom::element member;
    return m_element && m_element->at_key(key).get(member) == simdjson::SUCCESS ? JsonValue(member, key) : JsonValue();
}

std::vector<JsonValue> JsonValue::children() const
{
    std::vector<JsonValue> values;
    if (!m_element) return values;
    if (simdjson::dom::array items; m_element->get(items) == simdjson::SUCCESS)
        for (const simdjson::dom::element item : items) values.emplace_back(item, m_key);
    if (simdjson::dom::object members; m_element->get(members) == simdjson::SUCCESS)
        for (const auto member : members) values.emplace_back(member.value, member.key);
    return values;
}

double JsonValue::number() const
{
    if (!m_element || m_element->is_null()) return unknown;
    if (m_element->is_number()) return m_element->get_double().value_unsafe();
    const std::string written = text();
    if (m_element->is_string() && meansUnknown(written)) return unknown;
    if (const auto value = parseNumber(written)) return *value;
    throw BadValue(std::string(m_key), inQuotes(simdjson::minify(*m_element)) + " is not a number");
}

std::string JsonValue::text() const
{
    if (!m_element) return {};
    if (m_element->is_string()) return std::string(m_element->get_string().value_unsafe());
    if (m_element->is_int64()) return std::to_string(m_element->get_int64().value_unsafe());
    if (m_element->is_number()) return exactNumber(number());
    return m_element->is_bool() ? simdjson::minify(*m_element) : "";
}

std::optional<bool> JsonValue::flag() const
{
    const std::string word = folded(text());
    if (word == "true" || word == "1") return true;
    return word == "false" || word == "0" ? std::optional(false) : std::nullopt;
}

JsonValue JsonParser::tryParse(std::string_view text)
{
    checkListSizes(text);
    simdjson::dom::element root;
    return !text.empty() && m_parser.parse(text.data(), text.size()).get(root) == simdjson::SUCCESS ? JsonValue(root)
                                                                                                    : JsonValue();
}

JsonValue JsonParser::parse(std::string_view text)
{
    const JsonValue root = tryParse(text);
    if (!root.isNull()) return root;
    // simdjson does not say where a fault is, and Qt takes too long to find it in a large text.
    constexpr std::size_t mostSearched = 64 << 20;
    if (text.size() > mostSearched) refuse("it is not valid JSON; it may be cut off");
    QJsonParseError error;
    QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), static_cast<qsizetype>(text.size())), &error);
    if (error.error == QJsonParseError::NoError)
        refuse("it is not JSON that can be read: it holds a number that is too large");
    refuse("it is not valid JSON: line {}: {}", 1 + std::ranges::count(text.substr(0, error.offset), '\n'),
           error.errorString().toStdString());
}

bool startsLikeJson(std::string_view text) { return trimmed(text).starts_with('{') || trimmed(text).starts_with('['); }

std::string errorTextOf(const JsonValue& reply)
{
    for (const std::string_view key : {"msg", "message", "detail", "error"})
        if (!reply[key].text().empty() && !reply[key].flag()) return reply[key].text();
    return {};
}

} // namespace muster
