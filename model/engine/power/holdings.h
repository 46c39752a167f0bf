#pragma once

#include "engine/power/placement.h"

namespace muster {

/// What a plan does with one row of the owned machines or of the running instances.
struct Holding {
    Row row = 0;
    /// How many the row stands for, and how many of those are in the fleet.
    double count = 1;
    double used = 0;
    double allocatedWatts = 0;
    std::vector<JobCount> jobs;
    /// For an idle machine: a rule whose upper limit it would pass.
    std::optional<std::size_t> keptOutBy;
};

/// What it does with one row of the jobs.
struct JobPlaces {
    double placed = 0;
    double onOwned = 0;
    double allocatedWatts = 0;
    /// Into the power plan's, each once.
    std::vector<std::size_t> machines;
    /// Why the others have no place.
    std::string reason;
};

/// A rule that caps the watts of all the machines that it counts.
struct PowerLimit {
    std::size_t rule = 0;
    double watts = 0;
    double used = 0;
    /// It counts what jobs are allocated, in place of all that the machines have.
    bool countsAllocated = false;
    double keptIdle = 0;
};

/// Of the owned machines. Watts are of those that state them.
struct OwnedTotals {
    double machines = 0;
    double usedMachines = 0;
    double gpus = 0;
    double usedGpus = 0;
    double watts = 0;
    double usedWatts = 0;
    double allocatedWatts = 0;
    double unmetered = 0;
    /// For an hour; unknown where a machine in use does not state its watts.
    double electricity = 0;
};

struct Holdings {
    PowerPlan power;
    /// In the order of their tables.
    std::vector<Holding> owned;
    std::vector<Holding> running;
    std::vector<JobPlaces> jobs;
    OwnedTotals totals;
    std::optional<PowerLimit> limit;

    const Plan& plan() const { return *power.plan; }
    /// What the row's machines in use cost in electricity for an hour.
    double electricityOf(const Holding& machine) const;
    /// The owned machines, idle ones too, as one bar each.
    std::vector<PoweredMachine> ownedBars() const;
    /// What the limit counts of the owned machines, by each value of a text field; the largest first.
    std::vector<std::pair<std::string, double>> wattsBy(FieldId id) const;

    double jobCount() const;
    double jobsOnOwned() const;
    double runningCount() const;
    /// Over the whole fleet, of the machines that state their watts.
    double fleetWatts() const;
    double fleetAllocatedWatts() const;
};

/// `ownedNames` are the ids of the inventory that the plan was made with.
Holdings holdingsOf(const PlanPtr& plan, const std::vector<std::string>& ownedNames, const Workload& workload,
                    const std::stop_token& stop = {});

/// The place of the policy's first rule that caps watts.
std::optional<std::size_t> powerRuleOf(const Policy& policy);
/// Changes that rule, or adds one for the owned machines. With no watts, the limit is removed.
void setPowerLimit(Policy& policy, std::optional<double> watts);

} // namespace muster
