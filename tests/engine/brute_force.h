#pragma once

#include <optional>
#include <string>
#include <vector>

namespace muster::test {

/// A small random request, and its answer by trying every fleet. It shares no code with the engine,
/// and counts in whole cents and half GPUs, so it has no rounding.
struct SmallCase {
    struct Offer {
        int cents;
        int halfGpus;
        /// 0 is no limit.
        int stock;
        /// 0 is none.
        int host;
        int machine;
        /// A bit for each card; 0 where it lists none.
        unsigned cards;
        int country;
        int watts;
        int score;
    };
    enum class Sum { Unit, Watts, Score };
    struct Rule {
        /// -1 counts all, and -2 each country apart.
        int country;
        Sum sum;
        std::optional<int> atLeast;
        std::optional<int> atMost;
        bool isPercent;
    };

    explicit SmallCase(unsigned seed);

    std::vector<Offer> offers;
    /// Offers of which one instance runs.
    std::vector<std::size_t> running;
    std::vector<Rule> rules;
    int need = 1;
    bool countsGpus = false;
    bool wantsMost = false;
    int maxPerHost = 0;
    std::optional<int> budgetCents;

    /// The seed shuffles the rows.
    std::string offersCsv(unsigned seed = 0) const;
    std::string runningCsv() const;
    std::string policyToml() const;

    using Counts = std::vector<int>;
    bool isValid(const Counts& counts) const;
    int cents(const Counts& counts) const;
    int halfUnits(const Counts& counts) const;
    /// Among fleets that hold `required`, if given.
    std::optional<Counts> best(std::optional<std::size_t> required = std::nullopt) const;

private:
    std::string line(std::size_t index) const;
    bool keeps(const Rule& rule, int country, const Counts& counts) const;
    bool hasClash(const Counts& counts) const;
    int runningOf(std::size_t index) const;
};

} // namespace muster::test
