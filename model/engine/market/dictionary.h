#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace muster {

/// Stands for a text in one dictionary. 0 is the empty text, which means unknown.
using Code = std::uint32_t;

/// Stores each distinct text of a column once.
class Dictionary {
public:
    Dictionary();
    ~Dictionary();
    Dictionary(const Dictionary&) = delete;
    Dictionary& operator=(const Dictionary&) = delete;

    void reserve(std::size_t texts);
    Code intern(std::string_view text);
    /// 0 where the text is absent.
    Code find(std::string_view text) const;
    std::string_view text(Code code) const { return m_texts[code]; }
    Code size() const { return static_cast<Code>(m_texts.size()); }

private:
    struct Index;
    std::vector<std::string_view> m_texts;
    std::unique_ptr<Index> m_index;
};

} // namespace muster
