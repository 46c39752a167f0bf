#include "engine/jobs/exact_packing.h"

#include "engine/optimiser/optimiser.h"

namespace muster {
namespace {

constexpr std::size_t mostPatterns = 20'000;

bool addFillings(std::span<const Item> items, const Space& space, Pattern& pattern, Patterns& all)
{
    for (std::size_t place = 0; place < items.size(); ++place) {
        const Item& item = items[place];
        for (double count = std::min(item.most, space.roomFor(item)); count >= 1; --count) {
            pattern.counts.emplace_back(item.shape, count);
            all[pattern];
            if (all.size() > mostPatterns ||
                !addFillings(items.subspan(place + 1), space.with(item, count), pattern, all))
                return false;
            pattern.counts.pop_back();
        }
    }
    return true;
}

/// Patterns as variables, under the fleet's own limits, each offer's stock, and a count to meet for each shape.
class PatternProblem {
public:
    PatternProblem(const Bins& bins, const Patterns& choices) : m_bins(bins)
    {
        for (const auto& each : choices) m_patterns.push_back(&each.first);
        std::ranges::stable_sort(m_patterns, {}, [&](const Pattern* pattern) { return bins.costOf(*pattern); });
        const auto size = static_cast<Row>(m_patterns.size());
        m_problem.allowed = &m_problem.keep(RowSet::all(size));
        m_problem.variables = m_problem.keep(m_problem.allowed->rows());
        m_problem.budget() = bins.problem().budget();
        m_problem.budget().amounts = {column<double>([&](const Pattern& pattern) { return bins.costOf(pattern); })};
        m_problem.credits = bins.problem().credits;
        m_problem.creditOf = column<int>([&](const Pattern& pattern) { return binOf(pattern).credit; });
        for (int set = budgetLimit.set + 1; set < std::ssize(bins.problem().sets); ++set) addSet(set);
        addStock();
        LimitSet jobs{
            .lower = 0, .upper = 0, .amountsOf = [this](Row row) { return std::span(m_patterns[row]->counts); }};
        for (int shape = 0; shape < std::ssize(bins.shapes()); ++shape)
            jobs.startingSums[shape] = -bins.shapes()[shape].job.count;
        m_problem.sets.push_back(std::move(jobs));
    }

    PackedExactly solve(const Patterns& start, Search search) const
    {
        search.start.clear();
        for (Row row = 0; row < m_patterns.size(); ++row)
            if (start.contains(*m_patterns[row])) search.start.push_back({row, start.at(*m_patterns[row])});
        PackedExactly packed{optimise(m_problem, search)};
        for (const Pick& pick : packed.solution.picks) packed.patterns[*m_patterns[pick.row]] = pick.count;
        return packed;
    }

private:
    const Bin& binOf(const Pattern& pattern) const { return m_bins.all()[pattern.bin]; }

    template <typename Value, typename Reader>
    const std::vector<Value>& column(Reader read)
    {
        std::vector<Value> values;
        for (const Pattern* pattern : m_patterns) values.push_back(read(*pattern));
        return m_problem.keep(std::move(values));
    }

    void addSet(int index)
    {
        const LimitSet& source = m_bins.problem().sets[index];
        const bool countsRunning = m_bins.problem().sumsAllocatedWatts({index});
        LimitSet set = source;
        set.amounts = {column<double>([&](const Pattern& pattern) {
            double found = 0;
            m_bins.forEachTerm(pattern,
                               [&](Limit limit, double amount) { found = limit.set == index ? amount : found; });
            return found;
        })};
        set.counted = &m_problem.keep(RowSet::where(m_problem.allowed->size(), [&](Row row) {
            const Bin& bin = binOf(*m_patterns[row]);
            return (!bin.isRunning || countsRunning) && (!source.counted || source.counted->contains(bin.row));
        }));
        if (!source.groupOf.empty())
            set.groupOf = column<int>([&](const Pattern& pattern) {
                return binOf(pattern).isRunning && !countsRunning ? -1 : source.groupOf[binOf(pattern).row];
            });
        if (source.slotsOf)
            set.slotsOf = [this, &source](Row row) { return source.slotsOf(binOf(*m_patterns[row]).row); };
        m_problem.sets.push_back(std::move(set));
    }

    void addStock()
    {
        LimitSet stock{.type = LimitType::Slots, .upper = 0};
        stock.groupOf = column<int>([&](const Pattern& pattern) {
            if (binOf(pattern).stock == unlimited) return -1;
            stock.upper = std::max(stock.upper, stock.raised[pattern.bin] = binOf(pattern).stock);
            return pattern.bin;
        });
        m_problem.sets.push_back(std::move(stock));
    }

    const Bins& m_bins;
    std::vector<const Pattern*> m_patterns;
    Problem m_problem;
};

} // namespace

std::optional<Patterns> allPatterns(const Bins& bins)
{
    Patterns all;
    for (int index = 0; index < bins.size(); ++index) {
        const Bin& bin = bins.all()[index];
        std::vector<Item> items;
        for (int shape = 0; shape < std::ssize(bins.shapes()); ++shape)
            if (const auto item = bins.itemFor(bin, shape)) items.push_back(*item);
        Pattern pattern{index};
        if (!addFillings(items, {bin.room}, pattern, all)) return std::nullopt;
    }
    return all;
}

PackedExactly packFrom(const Bins& bins, const Patterns& choices, const Patterns& start, Search search)
{
    return PatternProblem(bins, choices).solve(start, std::move(search));
}

} // namespace muster
