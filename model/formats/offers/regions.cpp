#include "formats/offers/regions.h"

#include "engine/base/text.h"
#include "engine/market/countries.h"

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

/// For names that spell their country out: "oslo-norway-1", "Czechia, CZ, EU" or "EU-RO-1".
std::string_view fromName(std::string_view provider, std::string_view region)
{
    const std::vector<std::string_view> words = split(region, provider == "vast" ? "," : "-_");
    if (words.empty()) return {};
    if (provider == "vast") return words.size() < 2 ? "" : countryCode(trimmed(words[words.size() - 2]));
    if (provider == "runpod") {
        const bool startsWithContinent =
            words.size() > 1 &&
            (words[0] == "eu" || words[0] == "eur" || words[0] == "ap" || words[0] == "oc" || words[0] == "sea");
        return countryCode(words[startsWithContinent ? 1 : 0]);
    }
    if (words[0] == "us") return "US";
    const std::string_view name = words[words.size() == 3 ? 1 : 0];
    return name.size() > 2 || name == "uk" ? countryCode(name) : "";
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
    return std::string(table == tables.end() ? fromName(provider, name) : fromTable(table->second, name));
}

} // namespace muster
