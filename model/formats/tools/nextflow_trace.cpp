#include "formats/io/recorded_time.h"
#include "formats/tools/printed_amounts.h"
#include "formats/tools/printed_table.h"
#include "formats/tools/readers.h"

#include <array>

namespace muster {
namespace {

bool hasTraceHeadings(const PrintedTable& table)
{
    if (table.isAligned()) return false;
    if (table.has("realtime")) return table.has("task_id native_id hash %cpu peak_rss");
    return table.has("duration") && table.has("task_id") && table.has("native_id hash");
}

/// With `trace.raw`, times are milliseconds and sizes are bytes, and neither has a unit.
bool isRawFigure(std::string_view text) { return text.empty() || (text.back() >= '0' && text.back() <= '9'); }

/// 693ms, 2.5s or 1h 2m 3s.
double traceSeconds(std::string_view text)
{
    static constexpr auto units =
        std::to_array<PrintedUnit>({{"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}});
    if (isRawFigure(text)) return printedCount(text) / 1000;
    double seconds = 0;
    for (const std::string_view part : split(text, " ")) seconds += printedAmount(part, units);
    return seconds;
}

double traceBytes(std::string_view text)
{
    static constexpr auto units = std::to_array<PrintedUnit>(
        {{"B", 1}, {"KB", 0x1p10}, {"MB", 0x1p20}, {"GB", 0x1p30}, {"TB", 0x1p40}, {"PB", 0x1p50}});
    return isRawFigure(text) ? printedCount(text) : printedAmount(text, units);
}

/// Unix time, or unknown.
double traceTime(std::string_view text)
{
    if (text.empty() || text.find_first_of("-/: ") == std::string_view::npos) return printedCount(text) / 1000;
    const std::int64_t time = recordedTime(text);
    return time == 0 ? unknown : static_cast<double>(time);
}

class TraceReader {
public:
    TraceReader(const PrintedTable& table, ToolRows& rows) : m_table(table), m_rows(rows) {}

    void read(const PrintedTable::Line& line)
    {
        // `duration` runs from the submission, and so includes the wait in the queue.
        const double duration = traceSeconds(line[m_duration]);
        const double seconds = knownOr(traceSeconds(line[m_realtime]), duration);
        if (!isKnown(seconds)) {
            m_rows.remark("task", "never ran, and so left out");
            return;
        }
        ListedJob job{.name = std::string(line[m_name]), .hours = seconds / 3600};
        if (job.name.empty() || job.name == "-") job.name = "task";
        readSizes(line, job);
        const double start = knownOr(traceTime(line[m_start]), traceTime(line[m_submit]) + duration - seconds);
        if (start > 0 && start < latestTime)
            job.startTime = static_cast<std::int64_t>(start);
        else if (!isOneOf(line[m_start], {"", "-"}) || !isOneOf(line[m_submit], {"", "-"}))
            m_rows.remark("task", "the start cannot be told, and is not kept");
        m_rows.addJob(job);
    }

private:
    /// The year 9999.
    static constexpr double latestTime = 2.5e11;

    /// The default trace has only what a task used, and not what it asked for.
    void readSizes(const PrintedTable::Line& line, ListedJob& job)
    {
        static constexpr auto percent = std::to_array<PrintedUnit>({{"", 0.01}, {"%", 0.01}});
        job.vcpus = printedCount(line[m_cpus]);
        if (!isKnown(job.vcpus)) {
            job.vcpus = std::fmax(1, exactCeil(printedAmount(line[m_cpuUse], percent)));
            m_rows.remark("task", "no cpus are recorded, so the CPU use, rounded up, stands for them");
        }
        job.ramGb = traceBytes(line[m_memory]) / bytesPerGb;
        if (!isKnown(job.ramGb)) {
            job.ramGb = traceBytes(line[m_memoryUse]) / bytesPerGb;
            m_rows.remark("task", isKnown(job.ramGb) ? "no memory is recorded, so the peak use stands for it"
                                                     : "neither memory nor its use is recorded");
        }
        job.diskGb = traceBytes(line[m_disk]) / bytesPerGb;
        job.gpus = printedCount(line[m_gpus]);
    }

    const PrintedTable& m_table;
    ToolRows& m_rows;
    std::size_t m_name = m_table.column("name process task_id hash");
    std::size_t m_realtime = m_table.column("realtime");
    std::size_t m_duration = m_table.column("duration");
    std::size_t m_start = m_table.column("start");
    std::size_t m_submit = m_table.column("submit");
    std::size_t m_cpus = m_table.column("cpus");
    std::size_t m_cpuUse = m_table.column("%cpu");
    std::size_t m_memory = m_table.column("memory");
    std::size_t m_memoryUse = m_table.column("peak_rss rss");
    std::size_t m_disk = m_table.column("disk");
    std::size_t m_gpus = m_table.column("accelerator");
};

} // namespace

bool isNextflowTrace(std::string_view head) { return PrintedTable::find(head, hasTraceHeadings).has_value(); }

void readNextflowTrace(std::string_view text, ToolRows& rows)
{
    const std::optional<PrintedTable> table = PrintedTable::find(text, hasTraceHeadings);
    if (!table) return;
    TraceReader reader(*table, rows);
    table->forEachLine([&](const PrintedTable::Line& line) { reader.read(line); });
    rows.warn("a trace does not say which task waits for which, so any may start at any time");
}

} // namespace muster
