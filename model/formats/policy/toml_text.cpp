#include "formats/policy/toml_text.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "formats/policy/toml_values.h"

#include <algorithm>
#include <functional>

namespace muster {
namespace {

/// Written under `[name]` or `[[name]]`, or with dotted keys, rather than as one value.
bool isSection(const toml::node& node)
{
    if (const toml::array* list = node.as_array()) return !list->empty() && isSection(list->front());
    return node.is_table() && !node.as_table()->is_inline();
}

void forEachChild(const toml::node& node, const std::function<void(const toml::node&)>& visit)
{
    if (const toml::table* table = node.as_table())
        for (const auto& member : *table) visit(member.second);
    if (const toml::array* list = node.as_array())
        for (const toml::node& item : *list) visit(item);
}

void forEachNode(const toml::node& node, const std::function<void(const toml::node&)>& visit)
{
    forEachChild(node, [&](const toml::node& child) {
        visit(child);
        forEachNode(child, visit);
    });
}

bool isKey(const toml::path_component& step) { return step.type() == toml::path_component_type::key; }

const toml::path_component& lastOf(const toml::path& path) { return path[path.size() - 1]; }

/// As a header has it, without places in lists.
std::string sectionName(const toml::path& path)
{
    std::vector<std::string> keys;
    for (const toml::path_component& step : path)
        if (isKey(step)) keys.push_back(step.key());
    return joined(keys, ".");
}

} // namespace

TomlText::TomlText(std::string text) : m_text(std::move(text)), m_newline(contains(m_text, "\r\n") ? "\r\n" : "\n")
{
    if (!m_text.ends_with('\n')) m_text += m_newline;
    read();
    forEachNode(m_root, [&](const toml::node& node) {
        if (node.is_string() && startsLine(spanOf(node).begin))
            m_comments[node.value_or(std::string())] = commentAfter(spanOf(node).end);
    });
}

void TomlText::read()
{
    try {
        m_root = toml::parse(m_text);
    } catch (const toml::parse_error& error) {
        refuse("{}", error.description());
    }
    m_lines = {m_text.starts_with("\ufeff") ? 3U : 0U};
    while (m_lines.back() < m_text.size()) m_lines.push_back(nextLine(m_lines.back()));
}

void TomlText::splice(Span span, std::string_view text)
{
    m_text.replace(span.begin, span.end - span.begin, replaced(text, "\n", m_newline));
}

const toml::node* TomlText::find(const toml::path& path) const
{
    return path.empty() ? &m_root : m_root.at_path(path).node();
}

std::size_t TomlText::offsetOf(toml::source_position position) const
{
    // Columns count characters, not bytes.
    std::size_t offset = m_lines.at(position.line - 1);
    for (toml::source_index column = 1; column < position.column && offset < m_text.size(); ++column)
        for (++offset; (m_text[offset] & 0xC0) == 0x80;) ++offset;
    return offset;
}

TomlText::Span TomlText::spanOf(const toml::node& node) const
{
    return {offsetOf(node.source().begin), offsetOf(node.source().end)};
}

TomlText::Span TomlText::spanOf(const toml::key& key, const toml::node& value) const
{
    return {offsetOf(key.source().begin), spanOf(value).end};
}

std::string_view TomlText::slice(Span span) const
{
    return std::string_view(m_text).substr(span.begin, span.end - span.begin);
}

std::size_t TomlText::lineStart(std::size_t offset) const
{
    return *std::prev(std::ranges::upper_bound(m_lines, offset));
}

std::size_t TomlText::nextLine(std::size_t offset) const
{
    return std::min(m_text.find('\n', offset), m_text.size() - 1) + 1;
}

/// Comments directly above a line belong to it, unless they open the file.
std::size_t TomlText::aboveComments(std::size_t line) const
{
    for (std::size_t top = line; top > m_lines.front(); top = lineStart(top - 1))
        if (!trimmed(slice({lineStart(top - 1), top})).starts_with('#')) return top;
    return line;
}

bool TomlText::startsLine(std::size_t offset) const { return trimmed(slice({lineStart(offset), offset})).empty(); }

std::optional<std::size_t> TomlText::commaAfter(std::size_t offset) const
{
    for (;; offset = nextLine(offset)) {
        offset = m_text.find_first_not_of(" \t\r\n", offset);
        if (offset == std::string::npos || m_text[offset] != '#') break;
    }
    return offset != std::string::npos && m_text[offset] == ',' ? std::optional(offset) : std::nullopt;
}

std::string_view TomlText::commentAfter(std::size_t offset) const
{
    const std::string_view rest = trimmed(slice({m_text.find_first_not_of(" \t,", offset), nextLine(offset)}));
    return rest.starts_with('#') ? rest : "";
}

/// A table that only a child's header names has that header's position.
bool TomlText::hasHeader(const toml::node& node) const
{
    if (&node == &m_root || !node.is_table() || m_text[offsetOf(node.source().begin)] != '[') return false;
    bool isOwn = true;
    forEachNode(node, [&](const toml::node& inner) { isOwn = isOwn && node.source().begin < inner.source().begin; });
    return isOwn;
}

/// The start of the line after all that a section holds.
std::size_t TomlText::endOf(const toml::node& node) const
{
    if (!isSection(node)) return nextLine(spanOf(node).end);
    std::size_t end = nextLine(offsetOf(node.source().begin));
    forEachChild(node, [&](const toml::node& child) { end = std::max(end, endOf(child)); });
    return end;
}

/// Where a header takes no keys from another section.
std::size_t TomlText::placeForSection(const toml::node& after) const
{
    const std::size_t end = endOf(after);
    std::size_t place = m_text.size();
    forEachNode(m_root, [&](const toml::node& node) {
        if (node.is_table() && offsetOf(node.source().begin) >= end && hasHeader(node))
            place = std::min(place, aboveComments(lineStart(offsetOf(node.source().begin))));
    });
    while (place > end && trimmed(slice({lineStart(place - 1), place})).empty()) place = lineStart(place - 1);
    return place;
}

/// Of a list or an inline table.
std::vector<TomlText::Span> TomlText::itemsOf(const toml::node& list) const
{
    std::vector<Span> items;
    if (list.is_table())
        for (const auto& [key, value] : inWrittenOrder(*list.as_table())) items.push_back(spanOf(*key, *value));
    else
        forEachChild(list, [&](const toml::node& item) { items.push_back(spanOf(item)); });
    return items;
}

std::optional<TomlText::Span> TomlText::lastStatement(const toml::table& table) const
{
    std::optional<Span> last;
    for (const auto& [key, value] : inWrittenOrder(table))
        if (!isSection(*value)) last = spanOf(*key, *value);
    return last;
}

std::string TomlText::inlineText(const toml::node& node) const
{
    if (node.is_value()) return std::string(slice(spanOf(node)));
    std::vector<std::string> items;
    if (node.is_array()) {
        forEachChild(node, [&](const toml::node& item) { items.push_back(inlineText(item)); });
        return "[" + joined(items, ", ") + "]";
    }
    for (const auto& [key, value] : inWrittenOrder(*node.as_table()))
        items.push_back(std::string(key->str()) + " = " + inlineText(*value));
    return "{" + joined(items, ", ") + "}";
}

std::string TomlText::commentFor(const toml::node& item) const
{
    const auto found = item.is_string() ? m_comments.find(item.value_or(std::string())) : m_comments.end();
    return found == m_comments.end() || found->second.empty() ? "" : " " + found->second;
}

std::string TomlText::valueText(const toml::node& node, const TomlText& target) const
{
    if (!node.is_array() || node.source().begin.line == node.source().end.line) return inlineText(node);
    std::string items;
    forEachChild(node, [&](const toml::node& item) {
        items += "    " + inlineText(item) + "," + target.commentFor(item) + "\n";
    });
    return "[\n" + items + "]";
}

std::string TomlText::sectionText(const std::string& name, const toml::node& node, bool isItem,
                                  const TomlText& target) const
{
    std::string sections;
    if (node.is_array()) {
        forEachChild(node, [&](const toml::node& item) { sections += sectionText(name, item, true, target); });
        return sections;
    }
    std::string lines;
    for (const auto& [key, value] : inWrittenOrder(*node.as_table())) {
        if (isSection(*value))
            sections += sectionText(name + "." + std::string(key->str()), *value, false, target);
        else
            lines += fmt::format("{} = {}\n", key->str(), valueText(*value, target));
    }
    if (isItem) return "\n[[" + name + "]]\n" + lines + sections;
    return lines.empty() && !sections.empty() ? sections : "\n[" + name + "]\n" + lines + sections;
}

void TomlText::insert(const toml::path& path, const toml::node& value, const TomlText& source)
{
    const toml::node& parent = *find(path.parent());
    if (isKey(lastOf(path))) {
        insertKey(path, value, source);
    } else if (const std::size_t place = lastOf(path).index(); !isSection(parent)) {
        insertItem(parent, place, source.inlineText(value), commentFor(value));
    } else {
        const std::string section = source.sectionText(sectionName(path), value, true, *this);
        const toml::array& list = *parent.as_array();
        const std::size_t at =
            place > 0 ? placeForSection(list[place - 1]) : aboveComments(lineStart(offsetOf(list[0].source().begin)));
        splice({at, at}, place > 0 ? section : section.substr(1) + "\n");
    }
    read();
}

void TomlText::insertKey(const toml::path& path, const toml::node& value, const TomlText& source)
{
    const toml::table& table = *find(path.parent())->as_table();
    const std::string start = lastOf(path).key() + " = ";
    if (table.is_inline()) {
        insertItem(table, table.size(), start + source.inlineText(value), {});
        return;
    }
    std::string lines = start + source.valueText(value, *this) + "\n";
    std::size_t at = m_lines.front();
    if (isSection(value)) {
        lines = source.sectionText(sectionName(path), value, false, *this);
        at = &table == &m_root ? m_text.size() : placeForSection(table);
    } else if (const std::optional<Span> last = lastStatement(table)) {
        // What precedes its neighbour's key is the indent, and the table's name where keys are dotted.
        lines.insert(0, slice({lineStart(last->begin), last->begin}));
        at = nextLine(last->end);
    } else if (hasHeader(table)) {
        at = nextLine(offsetOf(table.source().begin));
    } else if (&table == &m_root) {
        while (m_text[at] == '#') at = nextLine(at);
    } else {
        lines.insert(0, "\n[" + sectionName(path.parent()) + "]\n");
        at = placeForSection(table);
    }
    splice({at, at}, lines);
}

void TomlText::insertItem(const toml::node& list, std::size_t place, const std::string& item,
                          const std::string& comment)
{
    const std::vector<Span> items = itemsOf(list);
    if (items.empty()) {
        const std::size_t inside = spanOf(list).begin + 1;
        splice({inside, inside}, item);
        return;
    }
    const Span neighbour = items[std::min(place, items.size() - 1)];
    const bool hasOwnLine = startsLine(neighbour.begin);
    const std::string indent(slice({lineStart(neighbour.begin), neighbour.begin}));
    if (place < items.size()) {
        const std::size_t at = hasOwnLine ? aboveComments(lineStart(neighbour.begin)) : neighbour.begin;
        splice({at, at}, hasOwnLine ? indent + item + "," + comment + "\n" : item + ", ");
        return;
    }
    const std::optional<std::size_t> comma = commaAfter(neighbour.end);
    const std::size_t below = nextLine(comma.value_or(neighbour.end));
    if (!hasOwnLine || spanOf(list).end < below) {
        splice({neighbour.end, neighbour.end}, ", " + item);
        return;
    }
    splice({below, below}, indent + item + (comma ? "," : "") + comment + "\n");
    if (!comma) splice({neighbour.end, neighbour.end}, ",");
}

void TomlText::replace(const toml::path& path, const toml::node& value, const TomlText& source)
{
    if (isSection(*find(path))) refuse("a section cannot be replaced by a value");
    splice(spanOf(*find(path)), source.inlineText(value));
    read();
}

void TomlText::remove(const toml::path& path)
{
    const toml::node& node = *find(path);
    if (isSection(node)) {
        removeSection(path);
        return;
    }
    const toml::node& parent = *find(path.parent());
    if (!isSection(parent)) {
        std::size_t place = 0;
        forEachChild(parent,
                     [&](const toml::node& each) { place += each.source().begin < node.source().begin ? 1 : 0; });
        removeItem(parent, place);
    } else {
        const Span value = spanOf(node);
        const std::string_view comment = commentAfter(value.end);
        splice({lineStart(value.begin), nextLine(value.end)},
               comment.empty() ? "" : fmt::format("# {} is not set {}\n", lastOf(path).key(), comment));
    }
    read();
}

void TomlText::removeItem(const toml::node& list, std::size_t place)
{
    const std::vector<Span> items = itemsOf(list);
    Span item = items[place];
    const std::optional<std::size_t> comma = commaAfter(item.end);
    const std::optional<std::size_t> commaBefore =
        !comma && place > 0 ? commaAfter(items[place - 1].end) : std::nullopt;
    if (comma && *comma < nextLine(item.end))
        item.end = m_text.find_first_not_of(" \t", *comma + 1);
    else if (comma)
        splice({*comma, *comma + 1}, {});
    const std::string_view rest = trimmed(slice({item.end, nextLine(item.end)}));
    if (startsLine(item.begin) && (rest.empty() || rest.starts_with('#')))
        item = {lineStart(item.begin), nextLine(item.end)};
    else if (commaBefore && *commaBefore > lineStart(item.begin))
        item.begin = *commaBefore + 1;
    splice(item, {});
    if (commaBefore) splice({*commaBefore, *commaBefore + 1}, {});
}

/// An item of a list takes its comments with it; another section leaves them.
void TomlText::removeSection(const toml::path& path)
{
    const bool isItem = !isKey(lastOf(path));
    const auto inner = [&]() -> std::optional<std::string> {
        const toml::node* node = find(path);
        if (node && node->is_array()) return "[0]";
        if (!node) return std::nullopt;
        for (const auto& member : *node->as_table())
            if (!isItem || isSection(member.second)) return std::string(member.first.str());
        return std::nullopt;
    };
    while (const auto step = inner()) remove(path + *step);
    const toml::node* node = find(path);
    if (!node) return;
    const std::size_t header = lineStart(offsetOf(node->source().begin));
    if (!isItem && contains(slice({header, nextLine(header)}), "#")) return;
    Span span{isItem ? aboveComments(header) : header, endOf(*node)};
    const bool endsParagraph = span.end == m_text.size() || trimmed(slice({span.end, nextLine(span.end)})).empty();
    if (endsParagraph && span.begin > m_lines.front() &&
        trimmed(slice({lineStart(span.begin - 1), span.begin})).empty())
        span.begin = lineStart(span.begin - 1);
    splice(span, {});
    read();
}

} // namespace muster
