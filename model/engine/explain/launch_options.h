#pragma once

#include "engine/base/deadline.h"
#include "engine/plan/plan.h"

namespace muster {

/// Which tools can rent a plan.
struct LaunchOptions {
    /// The plan has real machines to rent. Otherwise the rest is empty.
    bool applies = false;
    /// Those that can rent the whole fleet.
    std::vector<Launcher> able;

    /// The best fleet that some launcher can rent.
    struct Nearest {
        Launcher launcher = Launcher::Any;
        /// What is to pay.
        double total = 0;
        /// Every launcher's search ended with a proof.
        bool isProven = false;
        /// One of the plan's own picks that it cannot rent, and why; the reason is empty where there is none.
        Row barredPick = 0;
        std::string obstacle;
    };
    /// Only where none is able, and one has a fleet.
    std::optional<Nearest> nearest;
};

LaunchOptions launchOptions(const Plan& plan, const Deadline& deadline);

/// Every pick that needs launching, and a cluster as one.
bool rentsWholeFleet(const Reach& reach, const Plan& plan);
/// Owned and purchased machines are there already.
bool needsLaunching(const Plan& plan, Row row);
/// The whole fleet is several instances that work as one: a cluster, or a training run.
bool isCluster(const Plan& plan);
/// How many instances of the line start together and reach each other: 1, or the nodes of a job or of the cluster.
double nodesTogether(const Plan& plan, const Line& line);

} // namespace muster
