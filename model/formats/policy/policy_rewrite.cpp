#include "formats/policy/policy_rewrite.h"

#include "engine/base/error.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/toml_text.h"
#include "formats/policy/toml_values.h"

#include <algorithm>

namespace muster {
namespace {

bool isSame(const toml::node& left, const toml::node& right)
{
    if (left.is_number() && right.is_number()) return left.value<double>() == right.value<double>();
    return left.visit([&](const auto& value) {
        const auto* other = right.as<std::remove_cvref_t<decltype(value)>>();
        return other && value == *other;
    });
}

/// Above 0 where one item of a list may be the other after an edit, and so should keep its comments.
int likeness(const toml::node& left, const toml::node& right)
{
    constexpr int ofEquals = 100;
    if (isSame(left, right)) return ofEquals;
    if (left.is_table() && right.is_table()) {
        int equal = 0;
        bool hasSameKeys = left.as_table()->size() == right.as_table()->size();
        for (const auto& member : *left.as_table()) {
            const toml::node* other = right.as_table()->get(member.first);
            equal += other && isSame(member.second, *other) ? 1 : 0;
            hasSameKeys = hasSameKeys && other;
        }
        return 2 * equal + (hasSameKeys ? 1 : 0);
    }
    const auto firstWord = [](const toml::node& node) {
        const std::string_view text = node.value_or(std::string_view());
        return text.substr(0, text.find_first_of(" <>=!"));
    };
    return firstWord(left) == firstWord(right) ? 1 : 0;
}

/// The places, in order, of the items that are most alike; last comes the end of both lists.
std::vector<std::pair<std::size_t, std::size_t>> paired(const toml::array& before, const toml::array& after)
{
    std::vector<std::vector<int>> best(before.size() + 1, std::vector<int>(after.size() + 1));
    for (std::size_t from = before.size(); from-- > 0;)
        for (std::size_t to = after.size(); to-- > 0;)
            best[from][to] = std::max(
                {best[from + 1][to], best[from][to + 1], best[from + 1][to + 1] + likeness(before[from], after[to])});
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t from = 0, to = 0; from < before.size() && to < after.size();) {
        if (best[from][to] == best[from + 1][to])
            ++from;
        else if (best[from][to] == best[from][to + 1])
            ++to;
        else
            pairs.emplace_back(from++, to++);
    }
    pairs.emplace_back(before.size(), after.size());
    return pairs;
}

/// Makes in the user's text the changes that lead from one tree to that of `wanted`.
class Rewriter {
public:
    Rewriter(const std::string& text, const TomlText& wanted) : m_text(text), m_wanted(wanted) {}

    std::string changedFrom(const toml::table& before) &&
    {
        changeTable({}, before, m_wanted.root());
        return m_text.text();
    }

private:
    void change(const toml::path& path, const toml::node* before, const toml::node& after)
    {
        if (before && isSame(*before, after)) return;
        const toml::node* written = m_text.find(path);
        const toml::array noItems;
        const toml::table noMembers;
        const toml::array& items = before && before->is_array() ? *before->as_array() : noItems;
        if (!written)
            m_text.insert(path, after, m_wanted);
        else if (written->is_table() && after.is_table())
            changeTable(path, before && before->is_table() ? *before->as_table() : noMembers, *after.as_table());
        else if (written->is_array() && after.is_array() && written->as_array()->size() == items.size())
            changeList(path, items, *after.as_array());
        else
            m_text.replace(path, after, m_wanted);
    }

    // Adding comes before removing, since a table of dotted keys or a list of sections goes with its last member.

    void changeTable(const toml::path& path, const toml::table& before, const toml::table& after)
    {
        for (const auto& [key, value] : inWrittenOrder(after)) change(path + key->str(), before.get(*key), *value);
        for (const auto& member : before)
            if (!after.contains(member.first)) drop(path + member.first.str(), member.second);
    }

    void changeList(const toml::path& path, const toml::array& before, const toml::array& after)
    {
        const auto at = [&](std::size_t place) { return path + fmt::format("[{}]", place); };
        std::size_t from = 0;
        std::size_t to = 0;
        for (const auto& [kept, place] : paired(before, after)) {
            for (; to < place; ++to) m_text.insert(at(to), after[to], m_wanted);
            for (; from < kept; ++from) m_text.remove(at(to));
            if (kept < before.size()) change(at(to), &before[kept], after[place]);
            ++from;
            ++to;
        }
    }

    /// Defaults that the user spelt out stay, and so does their section.
    void drop(const toml::path& path, const toml::node& before)
    {
        if (before.is_table() && m_text.find(path)) changeTable(path, *before.as_table(), {});
        const toml::node* left = m_text.find(path);
        if (left && (!left->is_table() || left->as_table()->empty())) m_text.remove(path);
    }

    TomlText m_text;
    const TomlText& m_wanted;
};

std::optional<std::string> plainSpelling(const std::string& text)
{
    try {
        return policyToml(parsePolicy(text));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

std::string changedToml(const std::string& text, const std::string& before, const std::string& after)
{
    const TomlText wanted(after);
    return Rewriter(text, wanted).changedFrom(TomlText(before).root());
}

std::string rewrittenPolicy(const std::string& text, const Policy& policy)
{
    std::string plain = policyToml(policy);
    const std::optional<std::string> before = text.empty() ? std::nullopt : plainSpelling(text);
    if (!before) return plain;
    if (before == plain) return text;
    // First only what the policy changed. Where the user's own spellings clash with that, they give way too.
    for (const std::string& start : {*before, text}) {
        try {
            std::string changed = changedToml(text, start, plain);
            if (plainSpelling(changed) == plain) return changed;
        } catch (const InputError&) {
            // The layout cannot take the change, and the policy matters more.
        }
    }
    return plain;
}

} // namespace muster
