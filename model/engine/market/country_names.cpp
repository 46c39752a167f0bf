#include "engine/market/country_names.h"

#include <map>
#include <utility>
#include <vector>

namespace muster {

std::string_view countryName(std::string_view code)
{
    static const auto names = [] {
        const std::vector<std::pair<std::string_view, std::string_view>> spellings = {
#include "country_names.inc"
        };
        // A country's first spelling in the table serves, but for these.
        std::map<std::string_view, std::string_view> byCode = {{"AE", "United Arab Emirates"},
                                                               {"CZ", "Czechia"},
                                                               {"GB", "United Kingdom"},
                                                               {"KR", "South Korea"},
                                                               {"US", "United States"}};
        for (const auto& [name, itsCode] : spellings) byCode.emplace(itsCode, name);
        return byCode;
    }();
    const auto found = names.find(code);
    return found == names.end() ? code : found->second;
}

} // namespace muster
