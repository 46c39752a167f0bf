#pragma once

#include "engine/market/offer_table.h"
#include "engine/policy/policy.h"

namespace muster {

/// BOINC's fractions of time that a host is on, computing, and computing on its GPU.
struct Uptime {
    double on = unknown;
    double active = unknown;
    double gpuActive = unknown;

    /// A missing factor is 1.
    double availability(bool usesGpu) const;
};

void defineEffectiveSpeed(OfferTable& table, const Policy& policy);

/// The `classes - 1` speeds that start each class above the slowest; none for no speeds.
std::vector<double> classBoundaries(std::vector<double> speeds, int classes);

/// How many boundaries lie at or below the speed.
int sizeClassOf(double speed, const std::vector<double>& boundaries);

/// Defines `size_class` by the speeds of `population`, and gives the boundaries.
std::vector<double> defineSizeClasses(OfferTable& table, const RowSet& population, int classes);

} // namespace muster
