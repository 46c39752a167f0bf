#pragma once

#include "engine/demand/demand.h"
#include "engine/demand/rate.h"
#include "engine/policy/constraint.h"
#include "engine/policy/launch_settings.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace muster {

enum class Goal { Cheapest, Most, Soonest };
enum class Method { Optimal, CheapestFirst };
enum class TailBasis { Market, Bill };
enum class Rounding { Up, Down };
enum class CountRunning { All, Matching };
enum class ShareOf { Need, Fleet };
enum class JobOrder { Arrival, Ranked };

/// A plain number, or a percentage.
struct Amount {
    double value = 0;
    bool isPercent = false;

    std::string text() const;
    bool operator==(const Amount&) const = default;
};

/// A bounded sum over the fleet.
struct Rule {
    std::string name;
    std::string where;
    /// Empty for the fleet's unit.
    std::string sum;
    std::string by;
    std::optional<Amount> atLeast;
    std::optional<Amount> atMost;
    Rounding rounding = Rounding::Up;
    bool enabled = true;
    /// At least so many values of `by` reach `atLeast`, or without it have an instance. 0 asks for none.
    int groups = 0;
    /// What a percentage is of; see `Policy::shareOf`.
    std::optional<ShareOf> of;

    /// The keys that are set, each with its value as `set` takes it.
    std::vector<std::pair<std::string_view, std::string>> entries() const;
    /// Sets one key of `[[rule]]` from its text. Refuses an unknown key or a bad value.
    void set(std::string_view key, const std::string& text);
    /// The name, or a description where it has none.
    std::string title() const;
    bool operator==(const Rule&) const = default;
};

/// How interruptions are priced. Three defaults follow the kind of job; `Policy` gives the values in force.
struct Risk {
    bool isPriced = true;
    double restartMinutes = 10;
    Stated<std::optional<double>> statedSpotLifeHours;
    Stated<bool> statedCheckpoints;
    Stated<double> statedCheckpointMinutes;

    bool operator==(const Risk&) const = default;
};

/// Which marketplace machines are too cheap to trust.
struct Tail {
    double drop = 0;
    double belowMedian = 0;
    TailBasis basis = TailBasis::Market;
    /// Queries.
    std::vector<std::string> keep;

    bool cuts() const { return drop > 0 || belowMedian > 0; }
    bool operator==(const Tail&) const = default;
};

/// How jobs are given watts on owned machines.
struct PowerRules {
    std::optional<double> jobWatts;
    double threshold = 0.6;
    double margin = 0.7;
    int window = 20;
    JobOrder order = JobOrder::Arrival;

    double starvationFactor() const { return threshold / margin; }
    bool operator==(const PowerRules&) const = default;
};

/// What the user asks for, with the defaults of the window, the command line and the library alike. The settings table
/// gives each member's key, range and meaning.
struct Policy {
    Demand demand;
    /// What was stated for another kind of job. It has no effect, and is kept so that the policy saves whole.
    DemandKeys idleKeys;
    Speeds speeds;

    Goal goal = Goal::Cheapest;
    Method method = Method::Optimal;
    int maxPerHost = 1;
    std::optional<double> budget;
    std::optional<double> priceFactor;
    double timeLimit = 10;
    /// Field keys. Change them through `setSame`, since they decide whether GPUs are a cluster.
    std::vector<std::string> same;
    CountRunning countRunning = CountRunning::Matching;

    /// The names of the safeguards that are lifted.
    std::vector<std::string> allow;
    std::vector<Constraint> constraints;
    std::vector<Rule> rules;

    double hours = 1;
    Footprint footprint;
    Risk risk;
    Tail tail;
    LaunchSettings launch;

    std::string speedField = "tflops";
    int speedClasses = 1;
    PowerRules power;

    JobKind kind() const { return static_cast<JobKind>(demand.index()); }
    DemandTraits traits() const { return traitsOf(demand); }
    /// The key of the field that the need counts.
    std::string unitKey() const { return std::string(traits().unit); }
    /// The demand and the idle keys together, as a file states them.
    DemandKeys demandKeys() const;
    /// Changes those keys, and builds the demand from them anew.
    void editDemand(const std::function<void(DemandKeys&)>& edit);
    /// Asks for another need, amount or load, whichever the kind has.
    void resize(double size);
    void setSame(std::vector<std::string> fields);
    /// A cluster: the machines work on one job together, so they need a fast network, and a loss stops them all.
    bool worksAsOne() const;
    /// The fleet is one training run, on instances of one offer.
    bool trains() const { return speeds.model.trains(); }
    bool stopsAsOne() const { return worksAsOne() || trains(); }
    /// The most time between a model's output tokens. Nobody waits for a batch's.
    std::optional<double> tokenMs() const
    {
        return speeds.model.statedTokenMs.value_or(traits().duty.servesThroughout ? std::optional(50.0) : std::nullopt);
    }
    /// Of each instance, without a model's weights.
    double diskGb() const;
    /// With a model's weights.
    Footprint wholeFootprint() const;

    /// For spot offers that state none. Any node's loss stops a cluster, so it lasts less long than one machine.
    std::optional<double> spotLifeHours() const { return risk.statedSpotLifeHours.value_or(stopsAsOne() ? 3.0 : 6.0); }
    /// A scheduler runs an interrupted job again from its start.
    bool hasCheckpoints() const { return risk.statedCheckpoints.value_or(!traits().placesJobs); }
    double checkpointMinutes() const { return risk.statedCheckpointMinutes.value_or(stopsAsOne() ? 5 : 0); }
    BillBasis billBasis() const;

    ShareOf shareOf(const Rule& rule) const
    {
        return rule.of.value_or(!traits().isPlainAmount() && rule.groups == 0 ? ShareOf::Fleet : ShareOf::Need);
    }
    bool isShareOfFleet(const Rule& rule, const std::optional<Amount>& bound) const
    {
        return bound && bound->isPercent && shareOf(rule) == ShareOf::Fleet;
    }
    /// In units of the rule's sum, where a percentage is of `whole`; 0 and infinity where the rule has no such bound.
    double lowerBound(const Rule& rule, double whole) const;
    double upperBound(const Rule& rule, double whole) const;

    bool operator==(const Policy&) const = default;
};

/// Reads "25%" or "12"; empty for anything else.
std::optional<Amount> parseAmount(std::string_view text);

/// The key and text of each clause and rule in force.
std::vector<std::pair<std::string, std::string>> listedParts(const Policy& policy);

/// Refuses a policy that is wrong whatever the market.
void validate(const Policy& policy);

} // namespace muster
