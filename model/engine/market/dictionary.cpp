#include "engine/market/dictionary.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <memory_resource>

namespace muster {
namespace {

// The set holds codes but is searched by text.
struct ByText {
    using is_transparent = void;
    const std::vector<std::string_view>* texts;
    std::size_t operator()(std::string_view text) const { return absl::Hash<std::string_view>()(text); }
    std::size_t operator()(Code code) const { return (*this)((*texts)[code]); }
};

struct SameText {
    using is_transparent = void;
    const std::vector<std::string_view>* texts;
    bool operator()(Code left, Code right) const { return left == right; }
    bool operator()(Code code, std::string_view text) const { return (*texts)[code] == text; }
};

/// Most texts are short. Packed into the key, they are found with one memory access in place of three.
bool isShort(std::string_view text) { return text.size() <= sizeof(std::uint64_t) && text.back() != '\0'; }

/// The pieces overlap, because a loop over the bytes would mispredict its end.
std::uint64_t packed(std::string_view text)
{
    const auto byte = [&](std::size_t place) { return std::uint64_t{static_cast<unsigned char>(text[place])}; };
    const auto four = [&](std::size_t at) {
        return byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16 | byte(at + 3) << 24;
    };
    const std::size_t last = text.size() - 1;
    if (last >= 3) return four(0) | four(last - 3) << 8 * (last - 3);
    return byte(0) | byte(last / 2) << 8 * (last / 2) | byte(last) << 8 * last;
}

} // namespace

struct Dictionary::Index {
    explicit Index(const std::vector<std::string_view>* texts) : codes(0, ByText{texts}, SameText{texts}) {}

    absl::flat_hash_set<Code, ByText, SameText> codes;
    absl::flat_hash_map<std::uint64_t, Code> shortCodes;
    std::pmr::monotonic_buffer_resource bytes;
};

Dictionary::Dictionary() : m_texts(1), m_index(std::make_unique<Index>(&m_texts)) {}

Dictionary::~Dictionary() = default;

void Dictionary::reserve(std::size_t texts)
{
    m_texts.reserve(texts + 1);
    m_index->shortCodes.reserve(texts);
}

Code Dictionary::intern(std::string_view text)
{
    if (text.empty()) return 0;
    const auto store = [&] {
        auto* const stored = static_cast<char*>(m_index->bytes.allocate(text.size(), 1));
        std::ranges::copy(text, stored);
        m_texts.emplace_back(stored, text.size());
        return size() - 1;
    };
    if (!isShort(text)) return *m_index->codes.lazy_emplace(text, [&](const auto& add) { add(store()); });
    const std::uint64_t key = packed(text);
    return m_index->shortCodes.lazy_emplace(key, [&](const auto& add) { add(key, store()); })->second;
}

// Unless it is inlined, g++ 12 takes the table's prefetch for a call with no effect, and drops it.
[[gnu::flatten]] void Dictionary::prefetch(std::string_view text) const
{
    if (text.empty()) return;
    if (isShort(text))
        m_index->shortCodes.prefetch(packed(text));
    else
        m_index->codes.prefetch(text);
}

Code Dictionary::find(std::string_view text) const
{
    if (text.empty()) return 0;
    if (isShort(text)) {
        const auto found = m_index->shortCodes.find(packed(text));
        return found == m_index->shortCodes.end() ? 0 : found->second;
    }
    const auto found = m_index->codes.find(text);
    return found == m_index->codes.end() ? 0 : *found;
}

} // namespace muster
