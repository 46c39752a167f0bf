#pragma once

#include "formats/launch/launch.h"
#include "formats/launch/launcher.h"

namespace muster {

/// Picks that a launcher asks for as one.
struct Pool {
    /// Into the plan's picks.
    std::vector<std::size_t> places;
    /// The dearest of them.
    Row row = 0;
    double count = 0;
    /// Valid in Kubernetes, dstack and SkyPilot.
    std::string name;
    /// Until its work is done, with the start and any restarts.
    double hours = 0;
    double diskGb = 0;
    /// In a list of jobs, those on each instance.
    std::string jobs;
    /// "3 x g6.2xlarge (1x L4), spot, AWS us-east-1, for 6 h".
    std::string title;
};

Pool poolOf(const Plan& plan, std::vector<std::size_t> places, std::string name);

/// One pool for each kind of machine in each place; in a list of jobs, for each pick.
std::vector<Pool> poolsOf(const Plan& plan, const Launcher& launcher, std::vector<std::string>& notes);

/// The same for every export of a plan, and another for a top-up or any other change to what is launched.
std::string planName(const Plan& plan);
/// "muster-" and a digest.
std::string nameFor(const std::string& identity);

/// Whether a launcher can ask for this very thing: a type in a region, as against a marketplace's offer.
bool namesItsPlace(const Plan& plan, Row row);

/// The disk to ask for, with a note where the launcher's least is more than the plan priced.
double diskFor(const Pool& pool, double leastGb, std::string_view provider, std::vector<std::string>& notes);

/// Adds the note unless it is there.
void noteOnce(std::vector<std::string>& notes, const std::string& note);

} // namespace muster
