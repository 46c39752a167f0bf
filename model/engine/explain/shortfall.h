#pragma once

#include "engine/explain/rule_prices.h"

#include <variant>

namespace muster {

/// An edit that gives a valid fleet. Each has been planned, so none is a guess.
struct Remedy {
    std::string name;
    /// A number, a version, or nothing for "remove it".
    std::variant<std::monostate, double, std::string> to;
    /// As a sentence: "Raise the budget to $9,540.00".
    std::string change;
    Policy policy;
    double cost = 0;
    bool isEstimate = false;
};

/// Why there is no valid fleet, and the ways out.
struct Shortfall {
    /// Together these allow no fleet, and without any one of them the others do. Empty where the
    /// offers are too few whatever the policy.
    std::vector<std::string> conflict;
    /// The smallest change to each constraint, rule or limit that is enough by itself.
    std::vector<Remedy> relaxations;
    /// Where assuming the figures that some offers lack is enough.
    std::optional<Remedy> assumed;
    std::optional<Remedy> smallerNeed;
    /// Where no single change is enough, several removed at once.
    std::optional<Remedy> combined;

    std::vector<Remedy> remedies() const;
};

Shortfall explainShortfall(const Plan& plan, const std::stop_token& stop = {});

/// The checks that alone keep offers out, most offers first.
std::vector<const Check*> soleObstacles(const Ranking& ranking, std::size_t most);

/// The policy with one constraint widened just enough to admit the offer, or else switched off.
Policy relaxedToAdmit(const Ranking& ranking, std::size_t constraint, Row row);

} // namespace muster
