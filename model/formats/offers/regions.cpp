#include "formats/offers/regions.h"

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/market/countries.h"
#include "formats/offers/catalog_clouds.h"

#include <map>

namespace muster {
namespace {

std::string_view fromTable(std::string_view entries, std::string_view region)
{
    const auto isDigit = [](char each) { return each >= '0' && each <= '9'; };
    std::string_view best;
    for (const std::string_view entry : split(entries, " ")) {
        const std::string_view start = entry.substr(0, entry.size() - 3);
        // After a whole name, more digits make another region, and an AWS local zone can lie abroad.
        const bool fits = isDigit(start.back()) ? region == start : region.starts_with(start);
        if (fits && entry.size() > best.size()) best = entry;
    }
    return best.empty() ? best : best.substr(best.size() - 2);
}

std::string_view fromName(Regions style, std::string_view region)
{
    const std::vector<std::string_view> words = split(region, style == Regions::Addresses ? "," : "-_");
    if (words.empty()) return {};
    switch (style) {
    case Regions::Addresses: return words.size() < 2 ? "" : countryCode(trimmed(words[words.size() - 2]));
    case Regions::StartWithCode: return countryCode(words[0]);
    case Regions::DataCentres: {
        const bool startsWithContinent =
            words.size() > 1 &&
            (words[0] == "eu" || words[0] == "eur" || words[0] == "ap" || words[0] == "oc" || words[0] == "sea");
        return countryCode(words[startsWithContinent ? 1 : 0]);
    }
    case Regions::NameTheCountry: break;
    }
    if (words[0] == "us") return "US";
    if (const std::string_view whole = countryCode(region); region.size() > 2 && !whole.empty()) return whole;
    // From the end, since a city or state may share a country's name. Two letters may be a continent, as in af-south1.
    for (auto word = words.rbegin(); word != words.rend(); ++word)
        if ((word->size() > 2 || *word == "uk") && !countryCode(*word).empty()) return countryCode(*word);
    return {};
}

} // namespace

std::string regionCountry(std::string_view provider, std::string_view region)
{
    static const std::map<std::string_view, std::string_view> tables = {
#include "region_countries.inc"
    };
    const std::string name = folded(region);
    const auto table = tables.find(provider);
    const bool isLocalZone = provider == "aws" && split(name, "-").size() > 4;
    if (isLocalZone) return {};
    return std::string(table == tables.end() ? fromName(catalogCloud(provider).regions, name)
                                             : fromTable(table->second, replaced(name, ' ', '-')));
}

std::string placeCountry(std::string_view provider, std::string_view place)
{
    const std::vector<std::string_view> parts = split(place, ",");
    if (parts.size() < 2) return regionCountry(provider, trimmed(place));
    const std::string last = folded(trimmed(parts.back()));
    // These are also states of the USA, as in "San Jose, CA".
    constexpr std::string_view states =
        "al ar az ca co de ga id il in ky la ma md me mn mo ms mt nc ne pa sc sd tn va georgia";
    return isAmong(last, states) ? "" : std::string(countryCode(last));
}

} // namespace muster
