#pragma once

#include "engine/ranking/ranking.h"

#include <unordered_map>

namespace muster {

struct Pick {
    Row row = 0;
    double count = 1;

    bool operator==(const Pick&) const = default;
};

/// In rank order, each offer once.
using Fleet = std::vector<Pick>;

std::vector<Row> rowsOf(const Fleet& fleet);
double totalOf(const Fleet& fleet, const Column& column);
/// The running instances, followed by the picks.
Fleet runningFleet(const Snapshot& snapshot, const Fleet& picks = {});

/// Need, the budget, each rule or group of a rule, each host and each card, numbered in that order.
using LimitId = int;
inline constexpr LimitId needLimit = 0;
inline constexpr LimitId budgetLimit = 1;

/// What a valid fleet is: bounded sums over the picks, less what already runs. Both pickers, the
/// validity check and the spares read this one list. Keeps a reference to the ranking.
class FleetModel {
public:
    explicit FleetModel(const Ranking& ranking);

    const Ranking& ranking() const { return *m_ranking; }
    /// By rising price per unit.
    const std::vector<Row>& candidates() const { return m_reordered ? *m_reordered : m_ranking->ranked; }
    const Column& prices() const { return *m_prices; }
    const Column& units() const { return *m_units; }
    double runningUnits() const { return m_runningUnits; }
    double stock(Row row) const;
    std::vector<Row> usedUpOffers() const;
    const std::vector<std::string>& warnings() const { return m_warnings; }

    LimitId limitCount() const { return static_cast<LimitId>(m_upper.size()); }
    /// Limits from here on are hosts and cards, in which every instance counts 1.
    LimitId firstHost() const { return static_cast<LimitId>(m_lower.size()); }
    double lower(LimitId limit) const { return limit < firstHost() ? m_lower[limit] : -unlimited; }
    double upper(LimitId limit) const { return m_upper[limit]; }
    bool isAbove(LimitId limit, double sum) const { return sum > upper(limit) + slack(limit, sum); }
    bool isBelow(LimitId limit, double sum) const { return sum < lower(limit) - slack(limit, sum); }
    /// The first limit of the ranking's rule at this place; one past the last for `rules.size()`.
    LimitId ruleStart(std::size_t place) const { return place < m_rules.size() ? m_rules[place].first : firstHost(); }
    /// As `explain` names it, or a sentence for what is no setting.
    std::string title(LimitId limit) const;

    /// Calls `visit(limit, amount)` for each limit that one instance of the offer counts in.
    template <typename Visitor>
    void forEachTerm(Row row, Visitor visit) const
    {
        visit(needLimit, m_units->number(row));
        if (m_upper[budgetLimit] < unlimited) visit(budgetLimit, m_prices->number(row));
        for (const RuleTerms& rule : m_rules) {
            if (!rule.counted->contains(row)) continue;
            const int group = rule.groups ? rule.groups->of(row) : 0;
            if (group != Groups::none) visit(rule.first + group, rule.amounts->number(row));
        }
        const Snapshot& snapshot = m_ranking->snapshot();
        if (m_firstCard > firstHost() && snapshot.hosts.of(row) != Groups::none)
            visit(firstHost() + snapshot.hosts.of(row), 1.0);
        for (const int card : snapshot.cards.of(row)) visit(m_firstCard + card, 1.0);
    }

    /// Leaves what must still hold once one instance of the offer is taken.
    void commit(Row row);
    void requireUnits(double least) { m_lower[needLimit] = least; }
    void dropBudget() { m_upper[budgetLimit] = unlimited; }
    /// Chooses by the listed hourly price, blind to the rest of the bill.
    void useListedPrices();

private:
    struct RuleTerms {
        const RowSet* counted;
        const Column* amounts;
        std::shared_ptr<const Groups> groups;
        LimitId first;
    };

    static double slack(LimitId limit, double sum)
    {
        return roundingSlack(sum) + (limit == budgetLimit ? halfNanoDollar : 0);
    }
    void addLimits(int count, double lower, double upper);
    void countRunning();
    void useStockOfRunning();

    const Ranking* m_ranking;
    const Column* m_prices;
    const Column* m_units;
    const Column* m_stock;
    std::shared_ptr<const std::vector<Row>> m_reordered;
    std::vector<RuleTerms> m_rules;
    std::vector<double> m_lower;
    std::vector<double> m_upper;
    LimitId m_firstCard = 0;
    std::unordered_map<Row, double> m_stockUsed;
    double m_runningUnits = 0;
    std::vector<std::string> m_warnings;
};

[[noreturn]] void refuseUnbounded(const FleetModel& model, Row row);

} // namespace muster
