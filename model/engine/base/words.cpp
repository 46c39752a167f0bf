#include "engine/base/words.h"

#include "engine/base/text.h"

#include <algorithm>

namespace muster {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> choices)
{
    return std::ranges::find(choices, word) != choices.end();
}

bool isAmong(std::string_view word, std::string_view list)
{
    for (std::size_t at = list.find(word); at != std::string_view::npos && !word.empty(); at = list.find(word, at + 1))
        if ((at == 0 || list[at - 1] == ' ') && (at + word.size() == list.size() || list[at + word.size()] == ' '))
            return true;
    return false;
}

std::string squeezed(std::string_view name)
{
    std::string key = folded(name);
    std::erase_if(key, [](char letter) { return contains(" _-.", {&letter, 1}); });
    return key;
}

} // namespace muster
