#include "formats/power/workload_file.h"

#include "engine/base/limits.h"
#include "formats/io/csv_table.h"
#include "formats/io/json_reading.h"
#include "formats/io/recorded_time.h"

namespace muster {
namespace {

constexpr std::string_view classPrefix = "watts_";

Workload fromCsv(std::string_view text)
{
    CsvTable table(text, {{"name"}});
    Workload workload;
    table.forEachRow([&](const CsvRecord& row) {
        std::map<std::string, double> classes;
        for (std::size_t column = 0; column < table.keys().size(); ++column)
            if (table.keys()[column].starts_with(classPrefix))
                classes[table.keys()[column].substr(classPrefix.size())] = table.number(row, column);
        workload.push_back(checkedJob(
            unguarded(row[table.column("name")]), unguarded(row[table.column("where")]),
            [&](std::string_view key) { return table.number(row, table.column(key)); }, classes));
        workload.back().command = unguarded(row[table.column("command")]);
        workload.back().startTime = recordedTime(row[table.column("start")]);
        if (workload.size() > static_cast<std::size_t>(limits::jobs))
            refuse("it has more than the limit of {}", counted(limits::jobs, "job"));
    });
    table.skipped().refuseIfAny();
    return workload;
}

Workload fromElectron(std::string_view text)
{
    JsonParser parser;
    const JsonValue tasks = parser.parse(text);
    if (!tasks.isArray()) refuse("a workload in JSON is an array of jobs");
    Workload workload;
    for (const JsonValue& task : tasks.children()) {
        try {
            std::map<std::string, double> classes;
            for (const JsonValue& each : task["class_to_watts"].children())
                classes[std::string(each.key())] = each.number();
            workload.push_back(checkedJob(
                task["name"].text(), "",
                [&](std::string_view key) {
                    if (key == "ram_gb") return task["ram"].number() / 1024;
                    return task[key == "count" ? "inst" : key == "vcpus" ? "cpu" : key].number();
                },
                classes));
        } catch (const BadValue& fault) {
            refuse("job {}, {}: {}", workload.size() + 1, fault.column(), fault.what());
        }
    }
    return workload;
}

} // namespace

Workload parseWorkload(std::string_view text)
{
    Workload workload = startsLikeJson(text) ? fromElectron(text) : fromCsv(text);
    if (std::accumulate(workload.begin(), workload.end(), 0.0,
                        [](double sum, const Job& job) { return sum + job.count; }) > limits::jobs)
        refuse("it has more than the limit of {}", counted(limits::jobs, "job"));
    return workload;
}

Sheet workloadSheet(const Workload& workload)
{
    Sheet sheet{{"name", "count", "hours", "gpus", "vram_gb", "vcpus", "ram_gb", "disk_gb", "command", "where", "nodes",
                 "watts", "size_class", "start"}};
    const auto stated = [](double value) { return value == 0 ? "" : exactNumber(value); };
    for (const Job& job : workload) {
        sheet.rows.push_back({job.name, exactNumber(job.count), job.takesNoTime ? "0" : stated(job.hours),
                              stated(job.gpus), stated(job.vramGb), stated(job.vcpus), stated(job.ramGb),
                              stated(job.diskGb), job.command, job.where, job.nodes > 1 ? exactNumber(job.nodes) : "",
                              stated(job.watts), job.sizeClass ? std::to_string(*job.sizeClass) : "",
                              recordedTimeText(job.startTime)});
        sheet.rows.back().resize(sheet.keys.size());
        for (const auto& [powerClass, watts] : job.classWatts) {
            const std::size_t column = sheet.columnFor(std::string(classPrefix) + powerClass);
            sheet.rows.back()[column] = exactNumber(watts);
        }
    }
    return sheet;
}

} // namespace muster
