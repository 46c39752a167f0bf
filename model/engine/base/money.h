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

} // namespace muster
