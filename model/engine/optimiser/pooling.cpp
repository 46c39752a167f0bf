#include "engine/optimiser/pooling.h"

#include <map>
#include <set>

namespace muster {
namespace {

/// By sum: a cap that costs little and tells offers apart, as one on each host or on watts does.
std::vector<bool> fineCaps(const Program& program)
{
    constexpr int mostInSmallGroup = 32;
    constexpr std::size_t mostCoarseSizes = 12;
    std::vector<int> members(program.sums.size());
    std::vector<std::set<double>> sizes(program.sums.size());
    for (const auto [sum, amount] : program.terms) {
        ++members[sum];
        if (sizes[sum].size() <= mostCoarseSizes) sizes[sum].insert(amount);
    }
    std::vector<bool> isFine(program.sums.size());
    for (std::size_t sum = 0; sum < isFine.size(); ++sum)
        isFine[sum] = program.sums[sum].lower == -unlimited && !program.sums[sum].isCostly &&
                      (members[sum] <= mostInSmallGroup || sizes[sum].size() > mostCoarseSizes);
    return isFine;
}

} // namespace

Pooled::Pooled(const Program& narrow)
    : program{.sums = narrow.sums, .costScale = narrow.costScale, .hasWholeCosts = narrow.hasWholeCosts}
{
    const std::vector<bool> isFineCap = fineCaps(narrow);
    std::map<std::vector<std::pair<int, double>>, std::size_t> pools;
    std::vector<std::pair<int, double>> terms;
    for (int index = 0; index < narrow.size(); ++index) {
        const Program::Variable& variable = narrow.variables[index];
        const bool isOffer = index < narrow.firstHelper;
        const bool isFree = isOffer && variable.cost == 0;
        terms.clear();
        // The first term is the need, by which the search counts.
        for (const auto [sum, amount] : narrow.termsOf(index))
            if (terms.empty() || !isFree || !isFineCap[sum] || amount < 0) terms.emplace_back(sum, amount);
        if (isFree) {
            const auto [pool, isNew] = pools.try_emplace(terms, program.variables.size());
            if (!isNew) {
                program.variables[pool->second].most += variable.most;
                program.variables[pool->second].relaxed += variable.relaxed;
                members[pool->second].push_back(index);
                continue;
            }
        }
        members.push_back({index});
        program.variables.push_back(variable);
        program.firstHelper += isOffer ? 1 : 0;
        for (const auto& [sum, amount] : terms) program.terms.push_back({sum, amount});
        program.termStarts.push_back(program.terms.size());
    }
}

} // namespace muster
