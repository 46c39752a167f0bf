#include "engine/market/dictionary.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <memory_resource>

namespace muster {

/// The set holds codes and is searched by their texts, which makes it a fifth of a map's size.
struct Dictionary::Index {
    struct ByText {
        using is_transparent = void;
        const Dictionary* dictionary;

        std::size_t operator()(std::string_view text) const
        {
            return absl::Hash<absl::string_view>()({text.data(), text.size()});
        }
        std::size_t operator()(Code code) const { return (*this)(dictionary->text(code)); }
        bool operator()(Code code, std::string_view text) const { return dictionary->text(code) == text; }
        bool operator()(Code one, Code other) const { return one == other; }
    };

    explicit Index(const Dictionary* dictionary) : codes(0, ByText{dictionary}, ByText{dictionary}) {}

    absl::flat_hash_set<Code, ByText, ByText> codes;
    std::pmr::monotonic_buffer_resource bytes;
    Code last = 0;
};

Dictionary::Dictionary() : m_texts(1), m_index(std::make_unique<Index>(this)) {}

Dictionary::~Dictionary() = default;

void Dictionary::reserve(std::size_t texts)
{
    m_texts.reserve(texts + 1);
    m_index->codes.reserve(texts);
}

Code Dictionary::intern(std::string_view text)
{
    if (text.empty()) return 0;
    const auto store = [&](const auto& add) {
        auto* const stored = static_cast<char*>(m_index->bytes.allocate(text.size(), 1));
        std::ranges::copy(text, stored);
        m_texts.emplace_back(stored, text.size());
        add(size() - 1);
    };
    // A catalog's rows mostly repeat the one above.
    if (text != m_texts[m_index->last]) m_index->last = *m_index->codes.lazy_emplace(text, store);
    return m_index->last;
}

Code Dictionary::find(std::string_view text) const
{
    const auto found = m_index->codes.find(text);
    return found == m_index->codes.end() ? 0 : *found;
}

} // namespace muster
