#include "engine/optimiser/branching.h"

#include <map>
#include <utility>

namespace muster {
namespace {

/// With more sizes than this in one sum, counting each gains nothing.
constexpr std::size_t mostSizesCounted = 12;

/// Branching on one offer hardly moves the bound, since its near twin takes its place. So counters
/// are branched on first: one for each kind of offer in the costly sums together ("8-GPU spot offers
/// in the EU"), then one for each size in each sum.
class Tree {
public:
    Tree(const Program& program, const std::vector<int>& variables, const BranchingPlan& plan, const Deadline& deadline)
        : m_program(program), m_variables(variables), m_plan(plan), m_deadline(deadline)
    {
        std::map<int, Sizes> sums;
        for (int place = 0; place < std::ssize(variables); ++place)
            for (const Program::Term& term : program.termsOf(variables[place]))
                sums[term.sum][term.amount].push_back(place);

        std::vector<GlpkProblem::Entries> entries(variables.size());
        countKinds(sums, entries);
        for (const auto& [sum, sizes] : sums) addSum(program.sums[sum], sizes, entries);
        for (int sum = 0; sum < std::ssize(program.sums); ++sum)
            if ((program.sums[sum].lower > 0 || program.sums[sum].upper < 0) && !sums.contains(sum))
                m_isHopeless = true;
        for (std::size_t place = 0; place < variables.size(); ++place) {
            const Program::Variable& variable = program.variables[variables[place]];
            glp_set_col_kind(m_problem.get(), m_problem.addColumn(variable.cost, variable.most, entries[place]),
                             GLP_IV);
        }
    }

    Branching search(const std::optional<Counts>& start)
    {
        if (m_isHopeless) return {.bound = unlimited, .isComplete = true};
        if (glp_get_num_rows(m_problem.get()) == 0) m_problem.addRow(-unlimited, unlimited);
        if (start) m_start = columnValues(*start);
        glp_scale_prob(m_problem.get(), GLP_SF_EQ | GLP_SF_2N);
        const GlpkProblem::Outcome root = m_problem.solveRelaxed(GLP_DUALP, m_deadline);
        if (root == GlpkProblem::Outcome::Infeasible) return {.bound = unlimited, .isComplete = true};
        if (root == GlpkProblem::Outcome::Unfinished) return {};
        m_bound = glp_get_obj_val(m_problem.get());

        const glp_iocp settings = options();
        Branching result{.bound = m_bound, .isComplete = glp_intopt(m_problem.get(), &settings) == 0};
        const int status = glp_mip_status(m_problem.get());
        if (status == GLP_OPT || status == GLP_FEAS) result.best = solution();
        result.bound = !result.isComplete ? m_bound : result.best ? costOf(m_program, *result.best) : unlimited;
        return result;
    }

private:
    /// The places, in `m_variables`, of the variables that put each amount into a sum.
    using Sizes = std::map<double, std::vector<int>, std::greater<>>;

    static bool hasFewSizes(const Sizes& sizes) { return sizes.size() > 1 && sizes.size() <= mostSizesCounted; }

    void addCounter(const std::vector<int>& places, GlpkProblem::Entries countsIn,
                    std::vector<GlpkProblem::Entries>& entries)
    {
        const int row = m_problem.addRow(0, 0);
        for (const int place : places) entries[place].emplace_back(row, 1);
        countsIn.emplace_back(row, -1);
        glp_set_col_kind(m_problem.get(), m_problem.addColumn(0, mostOf(places), countsIn), GLP_IV);
        m_counters.push_back(places);
    }

    void countKinds(const std::map<int, Sizes>& sums, std::vector<GlpkProblem::Entries>& entries)
    {
        std::map<GlpkProblem::Entries, std::vector<int>> kinds;
        for (int place = 0; place < std::ssize(m_variables); ++place) {
            GlpkProblem::Entries kind;
            for (const Program::Term& term : m_program.termsOf(m_variables[place]))
                if (hasFewSizes(sums.at(term.sum)) && std::ranges::binary_search(m_plan.costlySums, term.sum))
                    kind.emplace_back(term.sum, term.amount);
            kinds[kind].push_back(place);
        }
        for (const auto& kind : kinds)
            if (kind.second.size() > 1) addCounter(kind.second, {}, entries);
    }

    void addSum(const Program::Sum& sum, const Sizes& sizes, std::vector<GlpkProblem::Entries>& entries)
    {
        double least = 0;
        double most = 0;
        for (const auto& [amount, places] : sizes) (amount > 0 ? most : least) += amount * mostOf(places);
        if (least >= sum.lower && most <= sum.upper) return;

        const int row = m_problem.addRow(sum.lower, sum.upper);
        for (const auto& [amount, places] : sizes) {
            // Where only a minimum binds, one large offer can do no more than meet it.
            const double useful = least == 0 && most <= sum.upper ? std::min(amount, sum.lower) : amount;
            if (hasFewSizes(sizes) && places.size() > 1)
                addCounter(places, {{row, useful}}, entries);
            else
                for (const int place : places) entries[place].emplace_back(row, useful);
        }
    }

    double mostOf(const std::vector<int>& places) const
    {
        double most = 0;
        for (const int place : places) most += m_program.variables[m_variables[place]].most;
        return most;
    }

    int firstOfferColumn() const { return 1 + static_cast<int>(m_counters.size()); }

    std::vector<double> columnValues(const Counts& counts) const
    {
        std::vector<double> values(firstOfferColumn() + m_variables.size());
        for (const auto& [variable, count] : counts)
            values[firstOfferColumn() + (std::ranges::lower_bound(m_variables, variable) - m_variables.begin())] =
                count;
        for (std::size_t counter = 0; counter < m_counters.size(); ++counter)
            for (const int place : m_counters[counter]) values[1 + counter] += values[firstOfferColumn() + place];
        return values;
    }

    Counts solution() const
    {
        Counts counts;
        for (int place = 0; place < std::ssize(m_variables); ++place)
            if (const double count = std::rint(glp_mip_col_val(m_problem.get(), firstOfferColumn() + place)); count > 0)
                counts.emplace_back(m_variables[place], count);
        return counts;
    }

    glp_iocp options()
    {
        glp_iocp options;
        glp_init_iocp(&options);
        options.msg_lev = GLP_MSG_OFF;
        options.br_tech = GLP_BR_DTH;
        options.bt_tech = GLP_BT_BPH;
        options.mir_cuts = GLP_ON;
        options.tol_obj = 1e-11;
        options.tol_int = 1e-8;
        options.flip = GLP_ON;
        options.cb_info = this;
        options.cb_func = [](glp_tree* tree, void* self) { static_cast<Tree*>(self)->steer(tree); };
        return options;
    }

    void steer(glp_tree* tree)
    {
        const int reason = glp_ios_reason(tree);
        if (reason == GLP_ISELECT) {
            ++m_nodes;
            m_bound = std::max(m_bound, glp_ios_node_bound(tree, glp_ios_best_node(tree)));
        }
        if (reason == GLP_IHEUR && !m_start.empty()) glp_ios_heur_sol(tree, std::exchange(m_start, {}).data());
        if (reason == GLP_IBRANCH) branchOnCounter(tree);
        const bool isGoodEnough =
            glp_mip_status(m_problem.get()) == GLP_FEAS && glp_mip_obj_val(m_problem.get()) <= m_plan.goodEnough;
        if (isGoodEnough || m_nodes > m_plan.nodes || m_deadline.isStopped() || m_deadline.hasPassed())
            glp_ios_terminate(tree);
    }

    void branchOnCounter(glp_tree* tree) const
    {
        for (int column = 1; column < firstOfferColumn(); ++column) {
            if (glp_ios_can_branch(tree, column) == 0) continue;
            const double value = glp_get_col_prim(m_problem.get(), column);
            glp_ios_branch_upon(tree, column, value - std::floor(value) < 0.5 ? GLP_DN_BRNCH : GLP_UP_BRNCH);
            return;
        }
    }

    const Program& m_program;
    const std::vector<int>& m_variables;
    BranchingPlan m_plan;
    const Deadline& m_deadline;
    GlpkProblem m_problem;
    std::vector<std::vector<int>> m_counters;
    std::vector<double> m_start;
    bool m_isHopeless = false;
    double m_bound = -unlimited;
    int m_nodes = 0;
};

} // namespace

Branching branch(const Program& program, const std::vector<int>& variables, const std::optional<Counts>& start,
                 const BranchingPlan& plan, const Deadline& deadline)
{
    return Tree(program, variables, plan, deadline).search(start);
}

} // namespace muster
