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
    static constexpr int allCountries = -1;
    static constexpr int eachCountry = -2;
    struct Rule {
        /// One of them, or one of the two above.
        int country;
        Sum sum;
        std::optional<int> atLeast;
        std::optional<int> atMost;
        bool isPercent;
        bool isOfFleet = false;
        /// So many countries each reach `atLeast`, or have an instance.
        int groups = 0;
    };
    enum class Same { Nothing, Country, CountryAndSize, Host };

    /// Odd seeds also draw `same`, groups, shares of the fleet, and running instances that break a constraint.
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
    Same same = Same::Nothing;
    /// Excluded, or -1.
    int bannedCountry = -1;
    bool countsOnlyMatching = false;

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

    /// Equal for the offers that can be in one fleet.
    int partOf(std::size_t index) const;

private:
    int doubled(const Rule& rule, const Offer& offer) const;
    bool isSpread(const Rule& rule, const Counts& counts) const;
    bool isAlike(const Counts& counts) const;
    int countedOf(std::size_t index) const;
    std::string line(std::size_t index) const;
    bool keeps(const Rule& rule, int country, const Counts& counts) const;
    bool hasClash(const Counts& counts) const;
    int runningOf(std::size_t index) const;
};

} // namespace muster::test
