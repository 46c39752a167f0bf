#include "engine/optimiser/program.h"

#include "engine/base/error.h"
#include "engine/base/granule.h"
#include "engine/base/limits.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace muster {
namespace {

/// What the eligible offers put into need, the budget or a rule.
struct Amounts {
    double leastPositive = unlimited;
    bool hasNegative = false;
};

struct Survey {
    std::vector<Amounts> ofLimit;
    bool hasNegative = false;
    /// Some optimum holds no more instances than this.
    double mostInstances = unlimited;
};

Survey surveyed(const FleetModel& model, Objective objective)
{
    Survey survey{std::vector<Amounts>(model.firstHost())};
    const Ranking& ranking = model.ranking();
    (ranking.snapshot().offers - ranking.rejected - ranking.tail).forEach([&](Row row) {
        model.forEachTerm(row, [&](LimitId limit, double amount) {
            if (limit >= model.firstHost()) return;
            Amounts& amounts = survey.ofLimit[limit];
            if (amount > 0) amounts.leastPositive = std::min(amounts.leastPositive, amount);
            if (amount < 0) amounts.hasNegative = survey.hasNegative = true;
        });
    });
    if (survey.hasNegative || objective == Objective::MostUnits) return survey;
    // In a fleet with nothing to spare, every instance is needed for some minimum.
    survey.mostInstances = 0;
    for (LimitId limit = 0; limit < model.firstHost(); ++limit)
        if (model.lower(limit) > 0)
            survey.mostInstances += std::ceil(model.lower(limit) / survey.ofLimit[limit].leastPositive);
    survey.mostInstances =
        std::min(survey.mostInstances, model.upper(needLimit) / survey.ofLimit[needLimit].leastPositive);
    return survey;
}

/// Offers that count alike in need and every rule differ only in price, host and machine. Each
/// other instance of a fleet can block one host and one machine, so once there are twice as many
/// cheaper ones as instances, all apart, one of them can always stand in for a dearer one.
class Dominance {
public:
    Dominance(const FleetModel& model, double mostInstances) : m_model(model), m_enough(2 * mostInstances) {}

    /// Offers must come by rising price.
    bool isDominated(Row row, const std::string& signature, bool isPlentiful)
    {
        Kind& kind = m_kinds.try_emplace(signature, Kind{static_cast<std::uint64_t>(m_kinds.size())}).first->second;
        if (kind.isCovered) return true;
        const bool canFill = m_enough < static_cast<double>(m_model.candidates().size());
        if (!isPlentiful && canFill && claimApart(kind, row)) ++kind.apart;
        kind.isCovered = isPlentiful || (canFill && kind.apart > m_enough);
        return false;
    }

private:
    struct Kind {
        std::uint64_t number = 0;
        double apart = 0;
        bool isCovered = false;
    };

    bool claimApart(const Kind& kind, Row row)
    {
        const Snapshot& snapshot = m_model.ranking().snapshot();
        const auto claim = [&](int group, std::uint64_t side) {
            return group == Groups::none ||
                   m_claimed.insert(kind.number << 33 | side << 32 | static_cast<std::uint32_t>(group)).second;
        };
        return claim(snapshot.hosts.of(row), 0) && claim(snapshot.machines.of(row), 1);
    }

    const FleetModel& m_model;
    double m_enough;
    absl::flat_hash_map<std::string, Kind> m_kinds;
    absl::flat_hash_set<std::uint64_t> m_claimed;
};

class ProgramBuilder {
public:
    ProgramBuilder(const FleetModel& model, Objective objective, bool reduces)
        : m_model(model), m_objective(objective), m_reduces(reduces), m_survey(surveyed(model, objective)),
          m_dominance(model, m_survey.mostInstances), m_sumOfLimit(model.limitCount(), -1)
    {
        // A limit that an empty fleet breaks must be there even if no offer counts in it.
        for (LimitId limit = 0; limit < model.firstHost(); ++limit)
            if (limit == needLimit || model.isBelow(limit, 0) || model.isAbove(limit, 0)) sumFor(limit);
    }

    void add(Row row, bool isKept)
    {
        m_terms.clear();
        m_model.forEachTerm(row, [&](LimitId limit, double amount) { m_terms.push_back({limit, amount}); });
        const double most = mostUseful(row, isKept);
        if (most < 1 || (m_reduces && isDominated(row) && !isKept)) return;
        for (const Program::Term& term : m_terms)
            if (term.amount != 0) m_program.terms.push_back({sumFor(term.sum), term.amount});
        m_program.termStarts.push_back(m_program.terms.size());
        m_program.variables.push_back(
            {row, m_objective == Objective::LeastCost ? m_model.prices().number(row) : -m_model.units().number(row),
             most});
    }

    Program finish() &&
    {
        roundSums();
        scaleCosts();
        return std::move(m_program);
    }

private:
    int sumFor(LimitId limit)
    {
        if (m_sumOfLimit[limit] < 0) {
            m_sumOfLimit[limit] = static_cast<int>(m_program.sums.size());
            m_program.sums.push_back(
                {m_model.lower(limit), m_model.upper(limit) + (limit == budgetLimit ? halfNanoDollar : 0)});
        }
        return m_sumOfLimit[limit];
    }

    double mostUseful(Row row, bool isKept) const
    {
        double allowed = m_model.stock(row);
        double useful = 0;
        for (const auto [limit, amount] : m_terms) {
            if (limit >= m_model.firstHost()) allowed = std::min(allowed, m_model.upper(limit));
            if (limit >= m_model.firstHost() || amount <= 0) continue;
            useful = std::max(useful, std::ceil(m_model.lower(limit) / amount));
            if (!m_survey.ofLimit[limit].hasNegative && m_model.upper(limit) < unlimited)
                allowed = std::min(allowed, exactFloor((m_model.upper(limit) + halfNanoDollar) / amount));
        }
        if (m_objective == Objective::MostUnits && allowed == unlimited) refuseUnbounded(m_model, row);
        const bool onlyAdds = m_objective == Objective::LeastCost && !m_survey.hasNegative && !isKept;
        return std::min({allowed, onlyAdds ? useful : unlimited, limits::magnitude});
    }

    bool isDominated(Row row)
    {
        m_signature.clear();
        bool isPlentiful = m_model.stock(row) >= m_survey.mostInstances;
        for (const auto [limit, amount] : m_terms) {
            if (limit >= m_model.firstHost()) {
                isPlentiful = false;
            } else if (limit != budgetLimit) {
                const auto bytes = std::bit_cast<std::array<char, 16>>(std::array{static_cast<double>(limit), amount});
                m_signature.append(bytes.data(), bytes.size());
            }
        }
        return m_dominance.isDominated(row, m_signature, isPlentiful);
    }

    /// A sum of multiples of 8 that must reach 37 must reach 40, and the solver proves far more from that.
    void roundSums()
    {
        std::vector<Granule> granules(m_program.sums.size());
        for (const Program::Term& term : m_program.terms) granules[term.sum].add(term.amount);
        for (Program::Term& term : m_program.terms)
            if (const double step = granules[term.sum].step(); step > 0 && step != 1)
                term.amount = std::rint(term.amount / step);
        for (std::size_t index = 0; index < granules.size(); ++index) {
            const double step = granules[index].step();
            Program::Sum& sum = m_program.sums[index];
            if (step > 0 && sum.lower > -unlimited) sum.lower = exactCeil(sum.lower / step);
            if (step > 0 && sum.upper < unlimited) sum.upper = exactFloor(sum.upper / step);
        }
    }

    /// Whole costs let the solver discard whatever cannot save a whole step. Other costs are brought
    /// to a size at which its fixed tolerances lie below a billionth of a pick's price.
    void scaleCosts()
    {
        Granule granule;
        double typical = 0;
        for (const Program::Variable& variable : m_program.variables) {
            granule.add(variable.cost);
            if (typical == 0) typical = std::fabs(variable.cost);
        }
        m_program.hasWholeCosts = granule.step() > 0 && typical / granule.step() < 1e6;
        m_program.costScale = m_program.hasWholeCosts ? granule.step() : typical > 0 ? typical / 1000 : 1;
        for (Program::Variable& variable : m_program.variables) {
            variable.cost /= m_program.costScale;
            if (m_program.hasWholeCosts) variable.cost = std::rint(variable.cost);
        }
    }

    const FleetModel& m_model;
    Objective m_objective;
    bool m_reduces;
    Survey m_survey;
    Dominance m_dominance;
    std::vector<int> m_sumOfLimit;
    /// The offer in hand, with limits in place of sums.
    std::vector<Program::Term> m_terms;
    std::string m_signature;
    Program m_program;
};

} // namespace

double Program::toBeat(double cost) const
{
    if (cost == unlimited) return cost;
    return cost - std::max(hasWholeCosts ? 0.99 : halfNanoDollar / costScale, 1e-11 * std::fabs(cost));
}

double costOf(const Program& program, const Counts& counts)
{
    double total = 0;
    for (const auto& [variable, count] : counts) total += program.variables[variable].cost * count;
    return total;
}

Program buildProgram(const FleetModel& model, Objective objective, const Fleet& kept, bool reduces,
                     const std::stop_token& stop)
{
    RowSet keptRows(model.ranking().table.size());
    for (const Pick& pick : kept) keptRows.insert(pick.row);
    ProgramBuilder builder(model, objective, reduces);
    for (const Row row : model.candidates()) {
        throwIfStopped(stop);
        builder.add(row, keptRows.contains(row));
    }
    return std::move(builder).finish();
}

} // namespace muster
