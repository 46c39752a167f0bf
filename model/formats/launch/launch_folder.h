#pragma once

#include "formats/launch/pools.h"

namespace muster {

/// One file of a launch, with the shell's commands for it.
struct LaunchStep {
    Pool pool;
    std::string fileName;
    std::string document;
    std::string start;
    std::string stop;
};

struct Launch {
    const Launcher& launcher;
    /// What `launch.sh` runs.
    std::string_view program;
    std::vector<LaunchStep> steps;
    std::vector<std::string> notes;
    /// Commands that must succeed before anything is asked.
    std::vector<std::string> checks;
};

/// A file for each step, `launch.sh` and for a list of jobs `jobs.csv`; and all the documents as one text.
Exported packaged(const Plan& plan, const Launch& launch);

/// "Rent 4 instances with dstack: $96.00 for 6 h."
std::string launchSummary(const Plan& plan, const std::vector<Pool>& pools, std::string_view how);
/// Which jobs each pool's instances run, and those on machines that are not launched.
ExportedFile jobsFile(const Plan& plan, const std::vector<Pool>& pools);

/// In US dollars, whatever the user's currency.
std::string usd(double amount);
std::string usdRate(double rate);
/// One word for the shell, whatever the text holds.
std::string shellWord(std::string_view text);
/// A line of comment for the shell or YAML, which no text can break out of.
std::string commentLine(std::string_view text);

} // namespace muster
