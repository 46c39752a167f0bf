#include "engine/market/currencies.h"

#include "engine/base/text.h"

#include <map>

namespace muster {
namespace {

constexpr std::string_view isoCodes =
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF "
    "CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK "
    "HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL "
    "MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON "
    "RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH "
    "UGX USD UYU UZS VED VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG";

} // namespace

std::string currencyCode(std::string_view text)
{
    static const std::map<std::string, std::string, std::less<>> spellings = [] {
        std::map<std::string, std::string, std::less<>> known = {
            {"$", "USD"},        {"us$", "USD"},     {"\u20ac", "EUR"},  {"euro", "EUR"},   {"euros", "EUR"},
            {"\u00a3", "GBP"},   {"\u20b9", "INR"},  {"\u20a9", "KRW"},  {"\u20bd", "RUB"}, {"\u20ba", "TRY"},
            {"\u20aa", "ILS"},   {"\u20ab", "VND"},  {"\u20b4", "UAH"},  {"\u20a6", "NGN"}, {"\u20b1", "PHP"},
            {"\u0e3f", "THB"},   {"z\u0142", "PLN"}, {"k\u010d", "CZK"}, {"rmb", "CNY"},    {"yuan", "CNY"},
            {"\u5143", "CNY"},   {"yen", "JPY"},     {"\u5186", "JPY"},  {"c$", "CAD"},     {"ca$", "CAD"},
            {"a$", "AUD"},       {"au$", "AUD"},     {"nz$", "NZD"},     {"hk$", "HKD"},    {"s$", "SGD"},
            {"nt$", "TWD"},      {"r$", "BRL"},      {"mx$", "MXN"},     {"kr", "kr"},      {"\u00a5", "\u00a5"},
            {"\uffe5", "\u00a5"}};
        for (const std::string_view code : split(isoCodes, " ")) known.emplace(folded(code), code);
        return known;
    }();
    // "Euro (EUR)", "EUR/h" and "kr." name one too, but a sentence that starts with "all" or "try" does not.
    const std::string name = folded(text);
    const std::vector<std::string_view> words = split(name, " ()/.");
    std::string code;
    for (const std::string_view word : words) {
        const auto found = spellings.find(word);
        const bool isWord = words.size() > 1 && contains(" all top try cup pen mad ", fmt::format(" {} ", word));
        if (found != spellings.end() && !isWord && (code.empty() || code == "USD")) code = found->second;
    }
    return code;
}

std::vector<std::string> currencyCodes()
{
    const std::vector<std::string_view> codes = split(isoCodes, " ");
    return {codes.begin(), codes.end()};
}

} // namespace muster
