#pragma once

#include "engine/explain/launch_options.h"
#include "formats/launch/fleet_work.h"

namespace muster {

/// Instances that start and end together, under one name.
struct Group {
    std::string name;
    /// The number of its first instance.
    double first = 0;
    double count = 0;
    double diskGb = 0;
    /// What all of them cost an hour, as planned.
    double hourly = 0;
    /// It is on while a curve reaches so many levels; 0 for throughout.
    std::size_t level = 0;
};

/// Picks that a launcher asks for with one file.
struct Pool {
    /// Into the plan's picks.
    std::vector<std::size_t> places;
    /// The dearest of them, as it is launched: on demand for a reserved twin.
    Row row = 0;
    double count = 0;
    /// Those that are held throughout, which under a curve are fewer.
    double least = 0;
    /// Valid in Kubernetes, dstack and SkyPilot.
    std::string name;
    /// Until its work is done, with the start and any restarts.
    double hours = 0;
    /// The most of its picks.
    double diskGb = 0;
    /// How many of them form a cluster or run one job; otherwise 1.
    double nodes = 1;
    /// "3 x g6.2xlarge (1x L4), spot, AWS us-east-1, for 6 h".
    std::string title;
};

Pool poolOf(const Plan& plan, std::vector<std::size_t> places, std::string name);
/// One pool for each kind of machine in each place, or several where one script for all would be too long.
std::vector<Pool> poolsOf(const Plan& plan, const FleetWork& work, Launcher launcher, std::vector<std::string>& notes);
std::vector<const Crew*> crewsOf(const FleetWork& work, const std::vector<std::size_t>& places);

/// How finely a pool is launched. Nodes that work together always stay in one group.
enum class Grouping { WholePool, ByLine, ByInstance };
std::vector<Group> groupsOf(const Plan& plan, const FleetWork& work, const Pool& pool, Grouping grouping);
/// For a launcher in which a group stops as one: by instance where each has its own command to finish.
Grouping usualGrouping(const Plan& plan, const FleetWork& work);
/// Of one instance, with its disk and traffic.
double hourlyCostOf(const Line& line);

/// The same for every export of a plan, and another for a top-up or any other change to what is launched.
std::string planName(const Plan& plan, const FleetWork& work);
/// "muster-" and a digest.
std::string nameFor(const std::string& identity);
/// What tells apart two launches of the same picks. Empty without a command.
std::string workIdentity(const FleetWork& work);

/// The disk to ask for, with a note where that is more than the plan priced.
double diskFor(const Plan& plan, Row row, double pricedGb, Launcher launcher, std::vector<std::string>& notes);

} // namespace muster
