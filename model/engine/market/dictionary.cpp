#include "engine/market/dictionary.h"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <memory_resource>
#include <optional>

namespace muster {
namespace {

// The set holds codes but is searched by text.
struct ByText {
    using is_transparent = void;
    const std::vector<std::string_view>* texts;

    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
    std::size_t operator()(Code code) const { return (*this)((*texts)[code]); }
};

struct SameText {
    using is_transparent = void;
    const std::vector<std::string_view>* texts;

    bool operator()(Code left, Code right) const { return left == right; }
    bool operator()(Code code, std::string_view text) const { return (*texts)[code] == text; }
};

/// Most texts are short. Packed into the key, they are found with one memory access in place of three.
std::optional<std::uint64_t> packed(std::string_view text)
{
    if (text.empty() || text.size() > sizeof(std::uint64_t) || text.front() == '\0') return std::nullopt;
    std::uint64_t key = 0;
    for (const char byte : text) key = key << 8 | static_cast<unsigned char>(byte);
    return key;
}

struct Spread {
    std::size_t operator()(std::uint64_t key) const
    {
        key = (key ^ key >> 32) * 0x9E3779B97F4A7C15;
        return key ^ key >> 32;
    }
};

} // namespace

struct Dictionary::Index {
    explicit Index(const std::vector<std::string_view>* texts) : codes(0, ByText{texts}, SameText{texts}) {}

    tsl::robin_set<Code, ByText, SameText, std::allocator<Code>, true> codes;
    tsl::robin_map<std::uint64_t, Code, Spread> shortCodes;
    std::pmr::monotonic_buffer_resource bytes;
};

Dictionary::Dictionary() : m_texts(1), m_index(std::make_unique<Index>(&m_texts)) {}

Dictionary::~Dictionary() = default;

Code Dictionary::intern(std::string_view text)
{
    if (const Code known = find(text); known != 0 || text.empty()) return known;
    auto* const stored = static_cast<char*>(m_index->bytes.allocate(text.size(), 1));
    std::ranges::copy(text, stored);
    m_texts.emplace_back(stored, text.size());
    if (const auto key = packed(text))
        m_index->shortCodes.emplace(*key, size() - 1);
    else
        m_index->codes.insert(size() - 1);
    return size() - 1;
}

Code Dictionary::find(std::string_view text) const
{
    if (const auto key = packed(text)) {
        const auto found = m_index->shortCodes.find(*key);
        return found == m_index->shortCodes.end() ? 0 : found->second;
    }
    const auto found = m_index->codes.find(text);
    return found == m_index->codes.end() ? 0 : *found;
}

} // namespace muster
