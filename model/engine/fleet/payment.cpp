#include "engine/fleet/payment.h"

#include "engine/fleet/plan.h"

namespace muster {

Payment paymentOf(const Plan& plan)
{
    const Accounts& accounts = plan.snapshot().accounts;
    Payment payment{.listCost = plan.cost + plan.bill.discount, .discount = plan.bill.discount, .toPay = plan.cost};
    payment.creditUsedBy.resize(accounts.list.size());
    for (std::size_t place = 0; place < plan.picks.size(); ++place)
        if (const int account = plan.snapshot().terms.accountOf(plan.picks[place].row); account >= 0)
            payment.creditUsedBy[account] += plan.billOf(place).total() * plan.picks[place].count;
    double worth = 0;
    for (std::size_t index = 0; index < accounts.list.size(); ++index) {
        double& used = payment.creditUsedBy[index];
        used = std::min(used, accounts.list[index].credit);
        payment.creditUsed += used;
        worth += used * accounts.list[index].creditWorth;
    }
    if (payment.creditUsed > 0) payment.toPay = nanoDollars(std::max(0.0, plan.cost - payment.creditUsed)) / 1e9;
    payment.tax = payment.toPay * accounts.tax;
    payment.value = payment.toPay + worth;
    return payment;
}

} // namespace muster
