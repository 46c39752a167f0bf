#pragma once

#include <string>
#include <string_view>

namespace muster {

/// The currency in which people read and type money. All figures are held, and written for programs, in US dollars.
struct DisplayCurrency {
    /// ISO 4217.
    std::string code = "USD";
    double usdForOne = 1;

    /// What stands before an amount: "$", or "CHF " where there is no sign of its own.
    std::string prefix() const;
    bool operator==(const DisplayCurrency&) const = default;
};

/// One for the whole program, as a locale is. Safe from any thread.
DisplayCurrency displayCurrency();
void setDisplayCurrency(DisplayCurrency currency);

double toDisplayCurrency(double usd);
double fromDisplayCurrency(double amount);
/// A unit or heading such as "$/h", with the currency's sign or code for the dollar sign.
std::string inDisplayCurrency(std::string_view unit);

/// Cents, or four decimals where cents would hide a small amount.
std::string dollars(double value);
/// With as many decimals as the total that it stands beside; "<$0.01" where those would hide it.
std::string dollarsBeside(double value, double total);
/// A price for an hour or a gigabyte, with cents and up to four significant digits: $2.10, $0.0765.
std::string dollarRate(double value);
/// "+$1.20" or "-$1.20".
std::string signedDollars(double change, double total = 0);

} // namespace muster
