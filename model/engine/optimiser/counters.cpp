#include "engine/optimiser/counters.h"

#include <map>
#include <numeric>
#include <set>

namespace muster {
namespace {

/// With more sizes than this in one sum, counting each gains nothing.
constexpr std::size_t mostSizesCounted = 12;
/// The sizes whose common divisors matter are those of the most promising offers.
constexpr std::size_t mostSizesDivided = 6;

using Amounts = std::vector<std::pair<int, double>>;

struct Sizes {
    /// Variables and what each puts into the sum, the most promising first.
    Amounts amounts;
    std::map<double, std::vector<int>, std::greater<>> variablesBySize;
};

class Counters {
public:
    explicit Counters(const Program& program) : m_program(program), m_sizes(program.sums.size())
    {
        std::vector<int> order(program.firstHelper);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int index) {
            const Program::Variable& variable = program.variables[index];
            return std::pair(std::fmax(0, variable.reducedCost), -variable.relaxed);
        });
        for (const int variable : order)
            for (const Program::Term& term : program.termsOf(variable)) {
                m_sizes[term.sum].amounts.emplace_back(variable, term.amount);
                m_sizes[term.sum].variablesBySize[term.amount].push_back(variable);
            }
    }

    std::vector<Counter> all() &&
    {
        for (int helper = m_program.firstHelper; helper < m_program.size(); ++helper)
            if (m_program.variables[helper].isWhole) m_counters.push_back({{{helper, 1}}});
        for (std::size_t sum = 0; sum < m_sizes.size(); ++sum) countMultiples(m_sizes[sum], m_program.sums[sum]);
        for (const Sizes& sizes : m_sizes) countUnitsInMoney(sizes);
        countKinds();
        for (int sum = 0; sum < std::ssize(m_sizes); ++sum)
            for (const auto& size : m_sizes[sum].variablesBySize)
                if (isCountedBySize(sum)) count(size.second);
        countTwins();
        return std::move(m_counters);
    }

private:
    bool isCountedBySize(int sum) const
    {
        const std::size_t sizes = m_sizes[sum].variablesBySize.size();
        return m_program.sums[sum].isCostly && sizes > 1 && sizes <= mostSizesCounted;
    }

    void count(const std::vector<int>& variables)
    {
        if (variables.size() < 2) return;
        Counter& counter = m_counters.emplace_back();
        for (const int variable : variables) counter.weights.emplace_back(variable, 1);
    }

    /// "How many whole eights of vCPUs in this zone": the fractional fleet fills a cap of 500 with 62.5 of them.
    void countMultiples(const Sizes& sizes, const Program::Sum& sum)
    {
        const auto isWhole = [](const auto& each) {
            return each.second > 0 && each.second < 1e15 && each.second == std::floor(each.second);
        };
        if (sizes.variablesBySize.size() < 2 || !sum.isPlain || !std::ranges::all_of(sizes.amounts, isWhole) ||
            m_program.variables[sizes.amounts.front().first].relaxed <= 0)
            return;
        std::set<std::int64_t> leading;
        for (const auto& each : sizes.amounts)
            if (leading.size() < mostSizesDivided) leading.insert(static_cast<std::int64_t>(each.second));
        std::set<std::int64_t> divisors;
        for (const std::int64_t first : leading)
            for (const std::int64_t second : leading) divisors.insert(std::gcd(first, second));
        divisors.erase(1);
        for (const std::int64_t divisor : divisors) {
            const auto step = static_cast<double>(divisor);
            Counter& counter = m_counters.emplace_back();
            if (sum.upper < unlimited) counter.most = exactFloor(sum.upper / step);
            for (const auto& [variable, size] : sizes.amounts)
                if (size >= step) counter.weights.emplace_back(variable, std::floor(size / step));
        }
    }

    /// "How many GPUs from this provider": the fractional fleet uses up a credit with 37.4 of them.
    void countUnitsInMoney(const Sizes& sizes)
    {
        const auto isWhole = [](double amount) { return amount < 1e15 && amount == std::floor(amount); };
        if (std::ssize(sizes.amounts) == m_program.firstHelper ||
            std::ranges::all_of(sizes.amounts, isWhole, &Amounts::value_type::second))
            return;
        std::map<double, std::vector<int>> byUnits;
        for (const auto& each : sizes.amounts)
            byUnits[m_program.termsOf(each.first).front().amount].push_back(each.first);
        Counter counter;
        for (const auto& [units, variables] : byUnits)
            for (const int variable : variables)
                counter.weights.emplace_back(variable, std::round(units / byUnits.begin()->first));
        if (counter.weights.size() > 1 && byUnits.begin()->first > 0) m_counters.push_back(std::move(counter));
        for (const auto& each : byUnits)
            if (byUnits.size() > 1 && byUnits.size() <= mostSizesCounted) count(each.second);
    }

    /// Each kind of offer in the costly sums together: "8-GPU spot offers in the EU".
    void countKinds()
    {
        std::map<Amounts, std::vector<int>> kinds;
        for (int variable = 0; variable < m_program.firstHelper; ++variable) {
            Amounts kind;
            for (const Program::Term& term : m_program.termsOf(variable))
                if (isCountedBySize(term.sum)) kind.emplace_back(term.sum, term.amount);
            kinds[kind].push_back(variable);
        }
        for (const auto& kind : kinds) count(kind.second);
    }

    /// One type at one price, in several zones.
    void countTwins()
    {
        std::map<std::pair<double, double>, std::vector<int>> twins;
        for (int variable = 0; variable < m_program.firstHelper; ++variable)
            twins[{m_program.variables[variable].cost, m_program.termsOf(variable).front().amount}].push_back(variable);
        for (const auto& each : twins) count(each.second);
    }

    const Program& m_program;
    std::vector<Sizes> m_sizes;
    std::vector<Counter> m_counters;
};

} // namespace

std::vector<Counter> countersFor(const Program& program) { return Counters(program).all(); }

} // namespace muster
