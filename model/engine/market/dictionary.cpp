#include "engine/market/dictionary.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <memory_resource>

namespace muster {

struct Dictionary::Index {
    absl::flat_hash_map<std::string_view, Code> codes;
    std::pmr::monotonic_buffer_resource bytes;
};

Dictionary::Dictionary() : m_texts(1), m_index(std::make_unique<Index>()) {}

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
        add(m_texts.back(), size() - 1);
    };
    return m_index->codes.lazy_emplace(text, store)->second;
}

Code Dictionary::find(std::string_view text) const
{
    const auto found = m_index->codes.find(text);
    return found == m_index->codes.end() ? 0 : found->second;
}

} // namespace muster
