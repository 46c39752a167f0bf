#include "engine/base/money.h"

#include "engine/base/text.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace muster {
namespace {

std::mutex currencyLock;
DisplayCurrency currentCurrency;

} // namespace

std::string DisplayCurrency::prefix() const
{
    // Only signs that no other currency is usually written with.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signs = {
        {{"USD", "$"}, {"EUR", "\u20ac"}, {"GBP", "\u00a3"}, {"INR", "\u20b9"}, {"KRW", "\u20a9"}}};
    for (const auto& [each, sign] : signs)
        if (each == code) return std::string(sign);
    return code + " ";
}

DisplayCurrency displayCurrency()
{
    const std::scoped_lock lock(currencyLock);
    return currentCurrency;
}

void setDisplayCurrency(DisplayCurrency currency)
{
    const std::scoped_lock lock(currencyLock);
    currentCurrency = std::move(currency);
}

double toDisplayCurrency(double usd) { return usd / displayCurrency().usdForOne; }

double fromDisplayCurrency(double amount) { return amount * displayCurrency().usdForOne; }

std::string inDisplayCurrency(std::string_view unit)
{
    const std::string prefix = displayCurrency().prefix();
    return replaced(unit, "$", trimmed(prefix));
}

std::string dollars(double value) { return dollarsBeside(value, value); }

std::string dollarsBeside(double value, double total)
{
    const DisplayCurrency currency = displayCurrency();
    const double size = std::fabs(value) / currency.usdForOne;
    if (size < 0.00005) return currency.prefix() + "0.00";
    const int decimals = std::max(size, std::fabs(total) / currency.usdForOne) < 0.0995 ? 4 : 2;
    const bool isHidden = decimals == 2 && size < 0.005;
    return fmt::format("{}{}{}{}", value < 0 ? "-" : "", isHidden ? "<" : "", currency.prefix(),
                       groupedNumber(isHidden ? 0.01 : size, decimals));
}

std::string dollarRate(double value)
{
    const DisplayCurrency currency = displayCurrency();
    const double size = std::fabs(value) / currency.usdForOne;
    const int decimals = size > 0 ? std::clamp(3 - static_cast<int>(std::floor(std::log10(size))), 2, 9) : 2;
    std::string text = groupedNumber(size, decimals);
    text.resize(std::max(text.find_last_not_of('0') + 1, text.find('.') + 3));
    return (value < 0 ? "-" : "") + currency.prefix() + text;
}

std::string signedDollars(double change, double total)
{
    const std::string amount = dollarsBeside(change, total);
    return amount.starts_with('-') ? amount : "+" + amount;
}

} // namespace muster
