#pragma once

#include "engine/ranking/ranking.h"
#include "engine/ranking/speed.h"

#include <map>

namespace muster {

/// One of BOINC's rows: a host running one version of an app.
struct CensusRow {
    double elapsedAverage = unknown;
    double elapsedSamples = unknown;
    double credit = unknown;
    Uptime uptime;
    std::string_view planClass;

    /// Unknown where the census does not count the row.
    double effectiveSpeed() const;
};

struct CensusApp {
    std::vector<double> speeds;
    /// As the rows state it.
    std::optional<int> classes;
    bool isDeprecated = false;
};

using Census = std::map<std::string, CensusApp, std::less<>>;

bool isGpuPlanClass(std::string_view planClass);

/// The text of BOINC's `size_census_<app>` file.
std::string censusFile(const std::vector<double>& boundaries);

struct SizeClassSummary {
    /// The least speed in the class; 0 for the slowest.
    double from = 0;
    Row count = 0;
    double throughput = 0;
    /// Unknown for BOINC's rows.
    double cost = 0;
};

struct SpeedDistribution {
    std::vector<double> speeds;
    std::vector<SizeClassSummary> classes;
    /// Offers that pass, but whose speed is unknown.
    Row unclassed = 0;
};

/// Of the offers that pass step 2.
SpeedDistribution speedDistribution(const Ranking& ranking);
SpeedDistribution speedDistribution(const CensusApp& app, int classes);

} // namespace muster
