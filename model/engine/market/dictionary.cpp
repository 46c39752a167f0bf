#include "engine/market/dictionary.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <memory_resource>

namespace muster {
namespace {

// The set holds codes but is searched by text, which keeps a million ids in 24 MB.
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

} // namespace

struct Dictionary::Index {
    explicit Index(const std::vector<std::string_view>* texts) : codes(0, ByText{texts}, SameText{texts}) {}

    tsl::robin_set<Code, ByText, SameText, std::allocator<Code>, true> codes;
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
    m_index->codes.insert(size() - 1);
    return size() - 1;
}

Code Dictionary::find(std::string_view text) const
{
    const auto found = m_index->codes.find(text);
    return found == m_index->codes.end() ? 0 : *found;
}

} // namespace muster
