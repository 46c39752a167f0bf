#pragma once

#include <vector>

namespace muster {

struct Plan;

/// From list prices to what is left to pay for the picks, all in US dollars.
struct Payment {
    /// `listCost` less `discount` is the plan's cost.
    double listCost = 0;
    double discount = 0;
    double creditUsed = 0;
    /// Before tax.
    double toPay = 0;
    double tax = 0;
    /// What the plan minimises: `toPay`, and what the credit used would have been worth if kept.
    double value = 0;
    /// In the order of the accounts.
    std::vector<double> creditUsedBy;

    double total() const { return toPay + tax; }
};

Payment paymentOf(const Plan& plan);

} // namespace muster
