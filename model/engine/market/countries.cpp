#include "engine/market/countries.h"

#include "engine/base/text.h"
#include "engine/base/words.h"

#include <map>

namespace muster {
namespace {

struct NamedCodes {
    std::string_view name;
    std::string_view codes;
};

const std::vector<NamedCodes>& groups()
{
    static const std::vector<NamedCodes> table = {
#include "country_groups.inc"
    };
    return table;
}

} // namespace

std::string_view countryCode(std::string_view text)
{
    static const auto codesByName = [] {
        const std::vector<NamedCodes> names = {
#include "country_names.inc"
        };
        std::map<std::string, std::string_view> codes;
        for (const NamedCodes& entry : names) codes[squeezed(entry.name)] = entry.codes;
        for (const NamedCodes& group : groups())
            for (const std::string_view code : split(group.codes, " ")) codes[squeezed(code)] = code;
        return codes;
    }();
    const auto found = codesByName.find(squeezed(text));
    return found == codesByName.end() ? std::string_view() : found->second;
}

std::vector<std::string_view> countryGroup(std::string_view name)
{
    for (const NamedCodes& group : groups())
        if (squeezed(group.name) == squeezed(name)) return split(group.codes, " ");
    return {};
}

std::vector<std::string> countryGroupNames()
{
    std::vector<std::string> names;
    for (const NamedCodes& group : groups()) names.emplace_back(group.name);
    return names;
}

} // namespace muster
