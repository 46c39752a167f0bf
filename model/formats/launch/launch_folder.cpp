#include "formats/launch/launch_folder.h"

#include "engine/base/text.h"
#include "engine/view/timetable.h"
#include "formats/io/csv_writing.h"
#include "formats/launch/machine_script.h"
#include "present/table/table.h"
#include "present/words/bill_wording.h"

#include <map>
#include <set>

namespace muster {
namespace {

using PoolNames = std::map<const Line*, std::string>;

bool followsTimetable(const Launch& launch)
{
    return std::ranges::any_of(launch.steps, [](const LaunchStep& step) {
        return std::ranges::any_of(step.groups, [](const Group& group) { return group.level > 0; });
    });
}

std::string launchScript(const Plan& plan, const FleetWork& work, const Launch& launch, const Exported& exported)
{
    std::vector<std::string> said = {exported.summary};
    std::string groups;
    for (const LaunchStep& step : launch.steps) {
        said.push_back(fmt::format("  {}: {}", step.pool.name, step.pool.title));
        for (const Group& group : step.groups)
            groups += fmt::format("    group {} {} {:.0f} {:.0f} {:.0f} {:.6f} {} {} {}\n", group.name, step.pool.name,
                                  group.first, group.count, group.diskGb, group.hourly, group.level, step.place,
                                  step.launchTemplate);
    }
    std::ranges::copy(work.shown(), std::back_inserter(said));
    for (const std::string& note : exported.notes) said.push_back("Note: " + note);
    std::string lines;
    for (const std::string& line : said) lines += "    " + shellWord(line) + "\n";
    std::string timetable;
    double startHours = 0;
    if (followsTimetable(launch)) {
        startHours = plan.ranking->levels->all.back().runs.startHours;
        for (const Shift& shift : shiftsOf(*plan.ranking->levels))
            timetable += fmt::format("{:.0f}:{} ", shift.fromHour, shift.reached);
        timetable += fmt::format("{:.0f}:0", std::ceil(plan.ranking->levels->hours));
    }
    return fmt::format(R"(#!/usr/bin/env bash
# Planned by Muster. Run it to launch. "launch.sh status" shows what runs, and "launch.sh stop [NAME...]" ends it.
program={}
journal={}.journal
{}plan=(
{})
# HOUR:LEVEL for each change of a curve.
timetable=({})
start_seconds={:.0f}

# group NAME FILE FIRST_INSTANCE INSTANCES DISK_GB DOLLARS_AN_HOUR LEVEL PLACE TEMPLATE
list_groups() {{
{}}}

{}
{})",
                       launch.program, planName(plan, work), shellFlag("destroys_itself", launch.destroysItself), lines,
                       timetable, 3600 * startHours, groups, launch.functions, bashResource("launch_functions"));
}

/// Which jobs each instance runs, on machines that are not launched too.
ExportedFile jobsFile(const Plan& plan, const FleetWork& work, const PoolNames& names)
{
    std::vector<std::vector<Cell>> rows;
    for (const Crew& crew : work.crews()) {
        const Line& line = *crew.line;
        std::string name = plan.snapshot().owned.contains(line.row) ? "owned" : "left out";
        if (plan.snapshot().isRunning(line.row)) name = "running";
        if (names.contains(&line)) name = names.at(&line);
        for (const JobCount& each : line.load.jobs) {
            const Job& job = plan.snapshot().jobs[each.job];
            rows.push_back({name, plan.market().label(line.row), line.count, job.name, each.count,
                            job.hoursOr(plan.policy().hours), each.startHours, crew.first});
        }
    }
    return {"jobs.csv", csvText(Table::of({"group", "offer", "instances", "job", "count_on_each", "hours",
                                           "starts_after_hours", "first_instance"},
                                          std::move(rows)))};
}

/// How many instances of each pool are on in each stretch of hours.
ExportedFile timetableFile(const Plan& plan, const std::vector<Pool>& pools)
{
    std::vector<std::string> headings = {"from_hour", "to_hour"};
    for (const Pool& pool : pools) headings.push_back(pool.name);
    std::vector<std::vector<Cell>> rows;
    for (const Shift& shift : shiftsOf(*plan.ranking->levels)) {
        rows.push_back({shift.fromHour, shift.toHour});
        for (const Pool& pool : pools) {
            double count = 0;
            for (const std::size_t place : pool.places)
                if (const Line& line = plan.lines[place]; !line.load.use.runs || line.load.level < shift.reached)
                    count += line.count;
            rows.back().emplace_back(count);
        }
    }
    return {"timetable.csv", csvText(Table::of(std::move(headings), std::move(rows)))};
}

} // namespace

Exported packaged(const Plan& plan, const FleetWork& work, Launch launch)
{
    std::vector<Pool> pools(launch.steps.size());
    std::ranges::transform(launch.steps, pools.begin(), &LaunchStep::pool);
    Exported result{.notes = std::move(launch.notes),
                    .summary = launchSummary(plan, pools, fmt::format("with {}", titleOf(launch.launcher)))};
    const bool isJson = launch.steps.front().files.front().name.ends_with(".json");
    std::vector<std::string> documents;
    for (const LaunchStep& step : launch.steps)
        for (const ExportedFile& file : step.files) {
            // The script launches a file of several groups under other names than its own.
            const bool keepsName = step.groups.size() == 1 && step.groups.front().name == step.pool.name;
            const std::string byHand = keepsName ? fmt::format(", or {} {}", launch.ending, step.pool.name) : "";
            const std::string comments =
                commentLine(step.pool.title) + commentLine("To end it: launch.sh stop" + byHand);
            documents.push_back(isJson ? file.bytes : comments + file.bytes);
            result.files.push_back({file.name, documents.back()});
        }
    if (followsTimetable(launch))
        result.notes.emplace_back(
            "The total counts on timetable.csv. Run \"launch.sh follow\" at its hour 0, and leave it running; "
            "plain launch.sh only starts what hour 0 needs.");
    else if (plan.ranking->levels &&
             std::ranges::any_of(pools, [](const Pool& pool) { return pool.least < pool.count; }))
        result.notes.push_back(
            fmt::format("{} adds machines as your work needs them, up to the peak. The total counts on timetable.csv.",
                        titleOf(launch.launcher)));
    addPlanFiles(plan, work, pools, result);
    result.files.push_back({std::string(launchScriptName), launchScript(plan, work, launch, result)});

    if (documents.size() > 1 && launch.launcher != Launcher::Karpenter)
        result.notesForOneFile.push_back(
            fmt::format("{} takes one document a file, and here are {}; --output FOLDER/ writes "
                        "them apart, with launch.sh.",
                        titleOf(launch.launcher), documents.size()));
    if (isJson) {
        result.bytes = joined(documents, "");
        return result;
    }
    result.bytes = commentLine("Planned by Muster. " + result.summary);
    for (const std::string& note : result.notes) result.bytes += commentLine(note);
    result.bytes += joined(documents, "---\n");
    return result;
}

std::string launchSummary(const Plan& plan, const std::vector<Pool>& pools, std::string_view how)
{
    double instances = 0;
    std::set<double> hours;
    std::set<std::size_t> places;
    for (const Pool& pool : pools) {
        instances += pool.count;
        for (const std::size_t place : pool.places)
            hours.insert(exactCeil(100 * plan.lines[place].bill.finishHours) / 100);
        places.insert(pool.places.begin(), pool.places.end());
    }
    double total = 0;
    for (const std::size_t place : places) total += plan.lines[place].cost();
    return fmt::format(
        "Rent {} {}: {}{} for {}{} h{}{}.", counted(instances, "instance"), how, plan.isEstimate() ? "about " : "",
        usd(total), hours.size() > 1 ? "up to " : "", shortNumber(*hours.rbegin()),
        places.size() < plan.picks.size() ? fmt::format(", of the plan's {}", usd(plan.totals.cost)) : "",
        beforeTerms(plan));
}

void addPlanFiles(const Plan& plan, const FleetWork& work, const std::vector<Pool>& pools, Exported& exported)
{
    PoolNames names;
    for (const Pool& pool : pools)
        for (const std::size_t place : pool.places) names[&plan.lines[place]] = pool.name;
    if (plan.policy().traits().placesJobs) exported.files.push_back(jobsFile(plan, work, names));
    if (plan.ranking->levels) exported.files.push_back(timetableFile(plan, pools));
    work.noteModel(exported.notes);
    if (!work.hasCommand()) return;

    if (std::ranges::any_of(pools, [&](const Pool& pool) { return plan.snapshot().spot.contains(pool.row); }))
        exported.notes.emplace_back(
            "Nothing replaces a spot machine that is lost; launch.sh status shows it, and you launch it again.");
    std::vector<const Crew*> others;
    std::vector<std::string> numbers;
    for (const Crew& crew : work.crews()) {
        // What runs already has its command, unless this plan gives it new work.
        const bool isAtWork = plan.snapshot().isRunning(crew.line->row) && plan.policy().traits().hasStatedDuration();
        if (names.contains(crew.line) || isAtWork) continue;
        others.push_back(&crew);
        numbers.push_back(
            fmt::format("{:.0f}{} ({})", crew.first,
                        crew.line->count > 1 ? fmt::format(" to {:.0f}", crew.first + crew.line->count - 1) : "",
                        printable(plan.market().label(crew.line->row))));
    }
    if (others.empty()) return;
    exported.notes.push_back(
        fmt::format("Some of the work is for machines that are not launched here. Copy by-hand.bash to each, and run "
                    "\"bash by-hand.bash NUMBER\" there: {}.",
                    joined(numbers, ", ")));
    const MachineScript script(
        work, {.before = "[[ $1 =~ ^(0|[1-9][0-9]*)$ ]] || { echo \"Give this machine's number.\" >&2; exit 2; }\n"
                         "MUSTER_FIRST=$(($1 - ${MUSTER_RANK:-0}))\n"});
    exported.files.push_back(
        {"by-hand.bash",
         commentLine("Planned by Muster. It runs the work of one machine, on the computer where you start it.") +
             script.textFor(others)});
}

std::string shellFlag(std::string_view name, bool isSet) { return fmt::format("{}={:d}\n", name, isSet); }

} // namespace muster
