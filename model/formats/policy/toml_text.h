#pragma once

#include <toml++/toml.h>

#include <map>

namespace muster {

/// TOML as its writer laid it out. Each edit touches as little as it can, and then reads the text again.
/// An edit that would leave no valid TOML is refused.
class TomlText {
public:
    explicit TomlText(std::string text);

    const std::string& text() const { return m_text; }
    const toml::table& root() const { return m_root; }
    /// Null where there is none. It lasts until the next edit.
    const toml::node* find(const toml::path& path) const;

    /// The path ends in a key or a place in a list, and `value` is a node of `source`.
    void insert(const toml::path& path, const toml::node& value, const TomlText& source);
    void replace(const toml::path& path, const toml::node& value, const TomlText& source);
    void remove(const toml::path& path);

private:
    struct Span {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    void read();
    void splice(Span span, std::string_view text);

    std::size_t offsetOf(toml::source_position position) const;
    Span spanOf(const toml::node& node) const;
    Span spanOf(const toml::key& key, const toml::node& value) const;
    std::string_view slice(Span span) const;
    std::size_t lineStart(std::size_t offset) const;
    std::size_t nextLine(std::size_t offset) const;
    std::size_t aboveComments(std::size_t line) const;
    bool startsLine(std::size_t offset) const;
    std::optional<std::size_t> commaAfter(std::size_t offset) const;
    std::string_view commentAfter(std::size_t offset) const;
    bool hasHeader(const toml::node& node) const;
    std::size_t endOf(const toml::node& node) const;
    std::size_t placeForSection(const toml::node& after) const;
    std::vector<Span> itemsOf(const toml::node& list) const;
    std::optional<Span> lastStatement(const toml::table& table) const;

    std::string inlineText(const toml::node& node) const;
    std::string sectionText(const std::string& name, const toml::node& node, bool isItem, const TomlText& target) const;
    std::string valueText(const toml::node& node, const TomlText& target) const;
    std::string commentFor(const toml::node& item) const;

    void insertKey(const toml::path& path, const toml::node& value, const TomlText& source);
    void insertItem(const toml::node& list, std::size_t place, const std::string& item, const std::string& comment);
    void removeItem(const toml::node& list, std::size_t place);
    void removeSection(const toml::path& path);

    std::string m_text;
    std::string m_newline;
    toml::table m_root;
    std::vector<std::size_t> m_lines;
    /// The remark beside each text in a list, which follows the text into another list.
    std::map<std::string, std::string> m_comments;
};

} // namespace muster
