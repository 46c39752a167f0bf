#include "engine/optimiser/program.h"

#include "engine/base/common_step.h"

namespace muster {

double Program::costOf(const Counts& counts) const
{
    double total = 0;
    for (const auto& [variable, count] : counts) total += variables[variable].cost * count;
    return total;
}

double Program::toBeat(double cost) const
{
    if (cost == unlimited) return cost;
    return cost - std::max(hasWholeCosts ? 0.99 : halfNanoDollar / costScale, 1e-11 * std::fabs(cost));
}

Counts Program::countsOf(const Fleet& fleet) const
{
    absl::flat_hash_map<Row, double> countOfRow;
    for (const Pick& pick : fleet) countOfRow[pick.row] = pick.count;
    Counts counts;
    std::vector<double> totals(sums.size());
    for (int variable = 0; variable < firstHelper && counts.size() < fleet.size(); ++variable) {
        const auto found = countOfRow.find(variables[variable].row);
        if (found == countOfRow.end()) continue;
        counts.emplace_back(variable, found->second);
        for (const Term& term : termsOf(variable)) totals[term.sum] += term.amount * found->second;
    }
    for (int helper = firstHelper; helper < size(); ++helper) {
        const Term& term = termsOf(helper).front();
        const Sum& sum = sums[term.sum];
        const double bound = sum.lower > -unlimited ? sum.lower : sum.upper;
        const double value = std::min(variables[helper].most, (totals[term.sum] - bound) / -term.amount);
        if (const double count = variables[helper].isWhole ? exactFloor(value) : value; count > 0)
            counts.emplace_back(helper, count);
    }
    return counts;
}

Fleet Program::fleetOf(const Counts& counts) const
{
    Fleet fleet;
    for (const auto& [variable, count] : counts)
        if (variable < firstHelper) fleet.push_back({variables[variable].row, count});
    return fleet;
}

void Program::roundSums()
{
    std::vector<CommonStep> commonSteps(sums.size());
    std::vector<double> steps(sums.size(), 1);
    for (int variable = 0; variable < size(); ++variable)
        for (const Term& term : termsOf(variable)) {
            commonSteps[term.sum].add(term.amount);
            if (!variables[variable].isWhole) steps[term.sum] = 0;
        }
    for (std::size_t index = 0; index < sums.size(); ++index) {
        const double step = steps[index] *= commonSteps[index].step();
        Sum& sum = sums[index];
        if (step > 0 && sum.lower > -unlimited) sum.lower = exactCeil(sum.lower / step);
        if (step > 0 && sum.upper < unlimited) sum.upper = exactFloor(sum.upper / step);
    }
    for (Term& term : terms)
        if (const double step = steps[term.sum]; step > 0 && step != 1) term.amount = std::rint(term.amount / step);
}

} // namespace muster
