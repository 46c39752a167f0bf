#include "charts/row_chart.h"
#include "engine/base/text.h"
#include "present/words/offer_text.h"
#include "present/words/time_wording.h"
#include "state/document/translated.h"
#include "widgets/tokens.h"

#include <numeric>
#include <queue>

namespace muster {
namespace {

/// Machines that run the same jobs at the same times.
struct Lane {
    /// Into the plan.
    const Line* line = nullptr;
    double endHours = 0;
    /// For each entry of the line's jobs, a track on which no other entry runs at that time.
    std::vector<int> tracks;
    int trackCount = 0;
};

Lane laneOf(const Line& line)
{
    Lane lane{&line};
    using Busy = std::pair<double, int>;
    std::priority_queue<Busy, std::vector<Busy>, std::greater<>> busy;
    for (const JobCount& each : line.load.jobs) {
        int track = lane.trackCount;
        if (!busy.empty() && busy.top().first <= each.startHours + leastRealAmount) {
            track = busy.top().second;
            busy.pop();
        }
        busy.emplace(each.endHours, track);
        lane.tracks.push_back(track);
        lane.trackCount = std::max(lane.trackCount, track + 1);
        lane.endHours = std::max(lane.endHours, each.endHours);
    }
    return lane;
}

/// Those that finish last come first, since they decide the finish.
std::vector<Lane> lanesOf(const Plan& plan)
{
    std::vector<Lane> lanes;
    for (const std::vector<Line>* lines : {&plan.busyRunning, &plan.lines})
        for (const Line& line : *lines)
            if (!line.load.jobs.empty()) lanes.push_back(laneOf(line));
    std::ranges::stable_sort(lanes, std::greater(), &Lane::endHours);
    return lanes;
}

/// Its first row adds up all machines. Each other row is one line of the fleet.
class TimelineChart : public RowChart {
public:
    TimelineChart(const Workspace& workspace, OfferView& view)
        : RowChart("timeline", tr("Each machine's jobs over time"), view, 15), m_workspace(workspace)
    {
        allowZoom();
        setToolTip(tr("Hold Ctrl and turn the wheel to zoom"));
        connect(&workspace.planner(), &Planner::planChanged, this, &ChartView::refresh);
    }

protected:
    void load() override
    {
        const PlanPtr plan = m_workspace.plan();
        compute([plan](const std::stop_token&) { return lanesOf(*plan); },
                [this, plan](std::vector<Lane> lanes) { showLanes(plan, std::move(lanes)); });
    }

    void paintOverlay(QPainter& painter) override
    {
        RowChart::paintOverlay(painter);
        const double x = pixelAt(m_plan->policy().traits().deadlineHours);
        if (x <= plot().left() || x >= plot().right()) return;
        painter.setPen(QPen(colours().secondary, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, plot().top()), QPointF(x, plot().bottom()));
        painter.drawText(QRectF(0, 0, x + scaled(space::wide), plot().top()), Qt::AlignRight | Qt::AlignVCenter,
                         tr("Deadline"));
    }

    void paintRow(QPainter& painter, std::size_t index, const QRectF& box) override
    {
        const QRectF inside = box.adjusted(0, scaled(1), 0, -scaled(1));
        if (index == 0) return paintMachinesAtWork(painter, inside);

        const Lane& lane = m_lanes[index - 1];
        painter.fillRect(QRectF(inside.topLeft(), QPointF(pixelAt(lane.endHours), inside.bottom())), colours().track);
        if (inside.height() / lane.trackCount >= scaled(3))
            paintBlocks(painter, lane, inside);
        else
            paintJobsAtWork(painter, lane, inside);
    }

    QString describe(std::size_t index, double value) const override
    {
        constexpr int mostNames = 6;
        const double hour = value * m_hoursPerUnit;
        if (index == 0) {
            double machines = 0;
            for (const Lane& lane : m_lanes) machines += lane.endHours > hour ? lane.line->count : 0;
            return tr("After %1: %2 at work").arg(qs(hoursText(hour)), qs(counted(machines, "machine")));
        }

        const Line& line = *m_lanes[index - 1].line;
        QStringList lines{tr("%1, %2").arg(labelOf(line), qs(originOf(*m_plan, line.row)))};
        double others = 0;
        for (const JobCount& each : line.load.jobs) {
            if (each.startHours > hour || each.endHours <= hour) continue;
            if (lines.size() > mostNames)
                others += each.count;
            else
                lines << tr("%1, from %2 to %3")
                             .arg(jobLabel(each), qs(hoursText(each.startHours)), qs(hoursText(each.endHours)));
        }
        if (others > 0) lines << tr("and %1 more").arg(qs(groupedNumber(others)));
        return lines.join(u'\n');
    }

private:
    double pixelAt(double hours) const { return xOf(hours / m_hoursPerUnit); }

    QString labelOf(const Line& line) const
    {
        const Phrase hardware = hardwareOf(*m_plan, line.row);
        // Room is short, and one card goes without saying.
        const std::string name = m_plan->snapshot().owned.contains(line.row)       ? nameOf(*m_plan, line.row)
                                 : m_plan->table.number(field::Gpus, line.row) > 1 ? hardware.whole()
                                                                                   : hardware.text;
        return qs(groupedNumber(line.count) + " \u00d7 " + name);
    }

    QString jobLabel(const JobCount& each) const
    {
        return qs(briefJobName(m_plan->snapshot().jobs[each.job].name) +
                  (each.count > 1 ? " \u00d7 " + groupedNumber(each.count) : ""));
    }

    void paintBlocks(QPainter& painter, const Lane& lane, const QRectF& box) const
    {
        const double height = box.height() / lane.trackCount;
        const QColor colour = colours().of(OfferStatus::Eligible);
        for (std::size_t place = 0; place < lane.tracks.size(); ++place) {
            const JobCount& each = lane.line->load.jobs[place];
            const double left = pixelAt(each.startHours);
            const double length = pixelAt(each.endHours) - left;
            // Jobs that are too short for a gap run together, so that the lane stays solid.
            const double gap = length > scaled(4) ? 1 : 0;
            const QRectF block(left, box.top() + lane.tracks[place] * height, length - gap,
                               height - (lane.trackCount > 1 ? 1 : 0));
            const bool hasName = lane.trackCount == 1 && length > scaled(44);
            painter.fillRect(block, hasName ? mixed(colour, colours().surface, 0.55F) : colour);
            painter.setPen(colours().text);
            if (!hasName) continue;
            // The runs of a sweep differ at the ends of their names.
            const QRectF inside = block.adjusted(scaled(3), 0, 0, 0);
            drawLabel(painter, inside, Qt::AlignVCenter,
                      painter.fontMetrics().elidedText(jobLabel(each), each.count > 1 ? Qt::ElideRight : Qt::ElideLeft,
                                                       static_cast<int>(inside.width())));
        }
    }

    /// How many things are at work in each column of pixels, kept as the changes from one column to the next.
    class Profile {
    public:
        explicit Profile(const QRectF& box) : m_box(box), m_changes(static_cast<std::size_t>(box.width()) + 2) {}

        void add(double fromX, double toX, double count)
        {
            m_changes[static_cast<std::size_t>(std::lround(fromX - m_box.left()))] += count;
            m_changes[static_cast<std::size_t>(std::lround(toX - m_box.left()))] -= count;
        }

        void paint(QPainter& painter, const QColor& colour) const
        {
            std::vector<double> counts(m_changes.size());
            std::partial_sum(m_changes.begin(), m_changes.end(), counts.begin());
            const double most = std::ranges::max(counts);
            for (double x = m_box.left(); const double count : counts) {
                const double height = count > 0 ? std::max(1.0, m_box.height() * count / most) : 0;
                painter.fillRect(QRectF(x++, m_box.bottom() - height, 1, height), colour);
            }
        }

    private:
        QRectF m_box;
        std::vector<double> m_changes;
    };

    void paintJobsAtWork(QPainter& painter, const Lane& lane, const QRectF& box) const
    {
        Profile profile(box);
        for (const JobCount& each : lane.line->load.jobs)
            profile.add(pixelAt(each.startHours), pixelAt(each.endHours), each.count);
        profile.paint(painter, colours().of(OfferStatus::Eligible));
    }

    void paintMachinesAtWork(QPainter& painter, const QRectF& box) const
    {
        Profile profile(box);
        for (const Lane& lane : m_lanes) profile.add(pixelAt(0), pixelAt(lane.endHours), lane.line->count);
        profile.paint(painter, colours().shades[1]);
    }

    void showLanes(const PlanPtr& plan, std::vector<Lane> lanes)
    {
        m_plan = plan;
        m_lanes = std::move(lanes);
        if (m_lanes.empty()) {
            setRows(plan, {}, 0);
            return setCaption(tr("No machine has jobs."), true);
        }

        std::vector<Label> labels(1);
        double machines = 0;
        double jobs = 0;
        for (const Lane& lane : m_lanes) {
            labels.push_back({labelOf(*lane.line), lane.line->row});
            machines += lane.line->count;
            for (const JobCount& each : lane.line->load.jobs) jobs += lane.line->count * each.count / each.nodes;
        }
        labels.front().text = tr("All machines");

        // A deadline long after the finish would squeeze the jobs into a corner.
        const double finish = m_lanes.front().endHours;
        const double last =
            1.02 * std::max({finish, std::min(plan->policy().traits().deadlineHours, 1.5 * finish), 0.01});
        if (std::exchange(m_hoursPerUnit, last > 96 ? 24 : 1) != (last > 96 ? 24 : 1)) resetZoom();
        if (zoom() && zoom()->second - zoom()->first >= last / m_hoursPerUnit) resetZoom();
        setTitles(
            m_hoursPerUnit == 1 ? tr("Hours after each machine is ready") : tr("Days after each machine is ready"), {});
        setX(zoom().value_or(Range(0, last / m_hoursPerUnit)));
        const QString summary =
            tr("%1 on %2").arg(qs(counted(std::round(jobs), "job")), qs(counted(machines, "machine")));
        setCaption(summary);
        setRows(plan, std::move(labels), 0);
        setAccessibleDescription(tr("%1; the last ends after %2").arg(summary, qs(hoursText(finish))));
    }

    const Workspace& m_workspace;
    /// The one that the lanes point into.
    PlanPtr m_plan;
    std::vector<Lane> m_lanes;
    double m_hoursPerUnit = 1;
};

} // namespace

ChartPage timelineChart(const Workspace& workspace, OfferView& view)
{
    return (new TimelineChart(workspace, view))->page();
}

} // namespace muster
