#include "engine/jobs/fractional_packing.h"

#include "engine/jobs/pricing.h"
#include "engine/optimiser/glpk_problem.h"

namespace muster {
namespace {

constexpr int firstEffort = 400'000;
constexpr int greatestEffort = 409'600'000;
/// Credit of no worth is still not to be wasted.
constexpr double leastWorth = 0.001;

class Master {
public:
    explicit Master(const Stowage& stowage) : m_stowage(stowage), m_bins(stowage.bins()), m_problem(m_bins.problem())
    {
        for (const Bin& bin : m_bins.all()) m_fine = std::max(m_fine, 20 * bin.costs.back());
        // Placing a job twice converges faster, and is harmless unless it could help to meet a minimum.
        const bool isExact = std::ranges::any_of(
            m_problem.sets, [](const LimitSet& set) { return set.lower > 0 || set.type == LimitType::Share; });
        for (const double left : stowage.left())
            m_solver.addColumn(m_fine, unlimited, {{m_solver.addRow(left, isExact ? left : unlimited), 1}});
        for (int index = budgetLimit.set + 1; index < std::ssize(m_problem.sets); ++index) {
            const LimitSet& set = m_problem.sets[index];
            if (set.type == LimitType::Share)
                m_totals[index] = m_solver.addColumn(0, unlimited, {{rowFor({index, Limit::whole}), -1}});
            if (set.lower > 0 && set.type != LimitType::Spread) rowFor({index});
        }
        for (const double spent : m_bins.costsByCredit(stowage.patterns())) {
            const Credit& credit = m_problem.credits[m_credits.size()];
            const double left = std::max(0.0, credit.amount - spent);
            const CreditRow& added = m_credits.emplace_back(
                CreditRow{m_solver.addRow(-unlimited, left), left, std::max(credit.worth, leastWorth)});
            m_solver.addColumn(1 - added.worth, unlimited, {{added.row, -1}});
        }
    }

    bool add(const Pattern& pattern)
    {
        if (pattern.counts.empty() || m_stowage.stockLeft(pattern.bin) < 1 || m_columns.contains(pattern)) return false;
        GlpkProblem::Entries entries;
        for (const auto& [shape, count] : pattern.counts) entries.emplace_back(1 + shape, count);
        m_bins.forEachTerm(pattern, [&](Limit limit, double amount) {
            if (m_problem.setOf(limit).type != LimitType::Spread) entries.emplace_back(rowFor(limit), amount);
        });
        if (const double stock = m_stowage.stockLeft(pattern.bin); stock < unlimited) {
            if (!m_stockRows.contains(pattern.bin)) m_stockRows[pattern.bin] = m_solver.addRow(-unlimited, stock);
            entries.emplace_back(m_stockRows[pattern.bin], 1);
        }
        const double cost = m_bins.costOf(pattern);
        const int credit = m_bins.all()[pattern.bin].credit;
        if (credit >= 0) entries.emplace_back(m_credits[credit].row, cost);
        m_columns[pattern] = m_solver.addColumn(cost * (credit < 0 ? 1 : m_credits[credit].worth), unlimited, entries);
        return true;
    }

    FractionalPacking run(double closeness, int rounds, const Deadline& deadline)
    {
        FractionalPacking found;
        double bound = 0;
        for (int effort = firstEffort; m_solver.solveRelaxed(GLP_PRIMAL, deadline) == GlpkProblem::Outcome::Solved;) {
            m_values.resize(1 + glp_get_num_cols(m_solver.get()));
            for (int column = 1; column < std::ssize(m_values); ++column)
                m_values[column] = glp_get_col_prim(m_solver.get(), column);
            if (--rounds < 0) break;
            const double cost = glp_get_obj_val(m_solver.get());
            const ShadowPrices prices = shadowPrices();
            const Priced priced = priceInstances(m_stowage, prices, effort, deadline);
            double ownBound = priced.bound;
            double trueBound = priced.bound;
            for (std::size_t credit = 0; credit < m_credits.size(); ++credit) {
                ownBound -= (prices.weights[credit] - m_credits[credit].worth) * m_credits[credit].left;
                trueBound -= (prices.weights[credit] - m_problem.credits[credit].worth) * m_credits[credit].left;
            }
            bound = std::max(bound, ownBound);
            found.bound = std::max(found.bound, trueBound);
            if (cost - bound <= closeness * cost) break;
            const auto added = std::ranges::count_if(priced.patterns, [&](const Pattern& each) { return add(each); });
            if (added == 0 && (priced.isExhaustive || effort == greatestEffort)) break;
            if (added < 3) effort = std::min(greatestEffort, 4 * effort);
        }
        for (const auto& [pattern, column] : m_columns)
            found.patterns[pattern] = column < std::ssize(m_values) ? m_values[column] : 0;
        return found;
    }

private:
    struct LimitRow {
        int row;
        double lower;
        double upper;
    };

    struct CreditRow {
        int row;
        double left;
        double worth;
    };

    int rowFor(Limit limit)
    {
        if (const auto found = m_limitRows.find(limit); found != m_limitRows.end()) return found->second.row;
        const LimitSet& set = m_problem.setOf(limit);
        const double used = m_stowage.sum(limit);
        const bool isShare = set.type == LimitType::Share;
        const bool isTotal = limit.group == Limit::whole;
        const double lower = (!isShare ? set.lower : isTotal || set.upper == unlimited ? 0 : -unlimited) - used;
        const double upper = (!isShare                           ? set.upperOf(limit.group)
                              : isTotal || set.upper < unlimited ? 0
                                                                 : unlimited) -
                             used;
        const int row = m_solver.addRow(lower, upper);
        m_limitRows[limit] = {row, lower, upper};
        if (isShare && !isTotal) {
            const std::array columns = {0, m_totals.at(limit.set)};
            const std::array shares = {0.0, set.upper < unlimited ? -set.upper : -set.lower};
            glp_set_mat_row(m_solver.get(), row, 1, columns.data(), shares.data());
        }
        if (!isTotal && lower > -unlimited) m_solver.addColumn(m_fine, unlimited, {{row, 1}});
        if (isShare && !isTotal && upper < unlimited) m_solver.addColumn(m_fine, unlimited, {{row, -1}});
        return row;
    }

    ShadowPrices shadowPrices() const
    {
        const auto priceOf = [&](int row) { return glp_get_row_dual(m_solver.get(), row); };
        ShadowPrices prices;
        for (const double left : m_stowage.left()) {
            prices.jobs.push_back(priceOf(1 + static_cast<int>(prices.jobs.size())));
            prices.worth += prices.jobs.back() * left;
        }
        for (const auto& [limit, each] : m_limitRows) {
            const double side = priceOf(each.row) > 0 ? each.lower : each.upper;
            if (!std::isfinite(side)) continue;
            prices.limits[limit] = priceOf(each.row);
            prices.worth += priceOf(each.row) * side;
        }
        for (const auto& [bin, row] : m_stockRows) prices.stock[bin] = std::min(0.0, priceOf(row));
        for (const CreditRow& credit : m_credits)
            prices.weights.push_back(std::clamp(credit.worth - priceOf(credit.row), credit.worth, 1.0));
        return prices;
    }

    const Stowage& m_stowage;
    const Bins& m_bins;
    const Problem& m_problem;
    GlpkProblem m_solver;
    /// For a job without a place, or a limit that is missed.
    double m_fine = 1;
    std::map<Limit, LimitRow> m_limitRows;
    std::map<int, int> m_stockRows;
    std::vector<CreditRow> m_credits;
    /// By set: the column of a share's total.
    std::map<int, int> m_totals;
    std::map<Pattern, int> m_columns;
    std::vector<double> m_values;
};

} // namespace

FractionalPacking packFractionally(const Stowage& stowage, const Patterns& start, double closeness, int rounds,
                                   const Deadline& deadline)
{
    Master master(stowage);
    for (const auto& each : start) master.add(stowage.trimmed(each.first));
    return master.run(closeness, rounds, deadline);
}

} // namespace muster
