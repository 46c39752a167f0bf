#include "state/models/fleet_model.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "formats/io/qt_text.h"
#include "present/answer/phrases.h"
#include "present/kinds/job_summary.h"
#include "present/words/display_text.h"
#include "present/words/query_wording.h"
#include "present/words/time_wording.h"
#include "state/models/shown_text.h"

#include <QStringList>

#include <algorithm>
#include <numeric>
#include <utility>

namespace muster {

namespace {

/// A line has room for only a few names, and a queue can have thousands.
QString firstJobsOf(const Plan& plan, const Load& load)
{
    constexpr std::size_t mostNames = 8;
    if (load.jobs.size() <= mostNames) return qs(jobsText(plan, load));
    return qs(jobsText(plan, {.jobs = {load.jobs.begin(), load.jobs.begin() + mostNames}}) + ", \u2026");
}

/// When the machines of a line run under a curve.
QString levelTextOf(const Plan& plan, const Line& line)
{
    if (plan.snapshot().purchased.contains(line.row)) return QObject::tr("Bought");
    if (plan.snapshot().committed.contains(line.row)) return QObject::tr("Reserved, and paid throughout");
    const Runs* runs = line.load.use.runs;
    if (!runs || runs->all.hours >= plan.hours()) return QObject::tr("On throughout");
    const double below = line.load.level == 0 ? 0 : plan.ranking->levels->all[line.load.level - 1].amount;
    return QObject::tr("Load over %1: on for %2 h").arg(qs(amountText(below)), qs(amountText(runs->all.hours)));
}

} // namespace

ShownPhrase FleetLine::titleOfEach() const
{
    return isSeveral && !title.aside.isEmpty() ? ShownPhrase{title.text, QObject::tr("%1 each").arg(title.aside)}
                                               : title;
}

QString FleetLine::spoken() const
{
    QStringList parts{ShownPhrase{count, titleOfEach().whole()}.whole().trimmed(), origin,
                      count.isEmpty() || total.isEmpty() ? total : QObject::tr("%1 in all").arg(total), more, load};
    parts.removeAll(QString());
    return parts.join(qs(", "));
}

FleetModel::FleetModel(const Planner& planner) : m_planner(planner), m_plan(planner.current())
{
    for (const auto changed : {&Planner::planChanged, &Planner::insightsChanged})
        connect(&planner, changed, this, &FleetModel::follow);
    list();
}

void FleetModel::follow()
{
    if (m_plan == m_planner.current() && m_spares == m_planner.insights().spares) return;
    beginResetModel();
    const PlanPtr before = std::exchange(m_plan, m_planner.current());
    if (before->picks != m_plan->picks) m_open.clear();
    m_spares = m_planner.insights().spares;
    list();
    endResetModel();
}

void FleetModel::list()
{
    const Plan& plan = *m_plan;
    std::vector<std::size_t> places(plan.picks.size());
    std::iota(places.begin(), places.end(), 0);
    std::vector<std::pair<double, QString>> keys(places.size());
    for (const std::size_t place : places) {
        const Pick& pick = plan.picks[place];
        if (m_order == Order::Total) keys[place].first = -plan.lines[place].cost();
        if (m_order == Order::Count) keys[place].first = -pick.count;
        if (m_order == Order::Offer) keys[place].second = qs(hardwareOf(plan, pick.row)).whole().toCaseFolded();
        if (m_order == Order::Provider) keys[place].second = qs(originOf(plan, pick.row)).toCaseFolded();
    }
    std::ranges::stable_sort(places, [&](std::size_t left, std::size_t right) { return keys[left] < keys[right]; });
    for (std::size_t index = 0; index < plan.busyRunning.size(); ++index) places.push_back(plan.picks.size() + index);

    m_entries.clear();
    for (const std::size_t place : places) {
        const int children = m_open.contains(place) ? static_cast<int>(childCount(place)) : 0;
        for (int child = -1; child < children; ++child) m_entries.push_back({place, child});
    }
}

const Load* FleetModel::loadOf(std::size_t place) const
{
    const Load& load =
        (isRunning(place) ? m_plan->busyRunning[place - m_plan->lines.size()] : m_plan->lines[place]).load;
    return load.jobs.empty() ? nullptr : &load;
}

std::size_t FleetModel::childCount(std::size_t place) const
{
    if (const Load* load = loadOf(place)) return load->jobs.size();
    return place < m_spares.size() && m_plan->hasFleet() ? m_spares[place].size() : 0;
}

Row FleetModel::offerOf(const Entry& entry) const
{
    if (isRunning(entry.place)) return m_plan->busyRunning[entry.place - m_plan->picks.size()].row;
    return entry.child < 0 || loadOf(entry.place) ? m_plan->picks[entry.place].row : m_spares[entry.place][entry.child];
}

int FleetModel::rowOf(Row offer) const
{
    const auto found = std::ranges::find_if(m_entries, [&](const Entry& entry) { return offerOf(entry) == offer; });
    return found == m_entries.end() ? -1 : static_cast<int>(found - m_entries.begin());
}

FleetLine FleetModel::childLine(const Entry& entry) const
{
    const Plan& plan = *m_plan;
    const Row offer = offerOf(entry);
    if (const Load* load = loadOf(entry.place)) {
        const JobCount& each = load->jobs[entry.child];
        const Job& job = plan.snapshot().jobs[each.job];
        QStringList needs{qs(hoursText(job.hoursOr(plan.policy().hours)))};
        if (each.startHours > 0) needs.front() += tr(" after %1").arg(qs(hoursText(each.startHours)));
        if (each.nodes > 1) needs << qs(counted(each.nodes, "node"));
        for (const auto& [amount, unit] :
             {std::pair{job.cardsTaken(plan.policy().traits().sharing.sharesGpus), "GPU"}, {job.vcpus, "vCPU"}})
            if (amount > 0) needs << qs(amountText(amount)) + u' ' + qs(unit) + qs(amount == 1 ? "" : "s");
        if (job.ramGb > 0) needs << tr("%1 GB of RAM").arg(qs(amountText(job.ramGb)));
        return {.offer = offer,
                .title = {qs(briefJobName(job.name)),
                          each.count > 1 ? qs("\u00d7 " + groupedNumber(each.count)) : QString()},
                .origin = needs.join(qs(", "))};
    }
    const QString origin = qs(originOf(plan, offer));
    const double extra = plan.table.number(field::Cost, offer) - plan.lines[entry.place].bill.total();
    return {.offer = offer,
            .title = qs(hardwareOf(plan, offer)),
            .total = std::fabs(extra) < halfNanoDollar ? tr("Same price") : qs(differenceText(extra, plan)),
            .origin = tr("Spare") + (origin.isEmpty() ? origin : qs(" \u00b7 ") + origin)};
}

FleetLine FleetModel::lineAt(int row) const
{
    const Entry& entry = m_entries[row];
    if (entry.child >= 0) return childLine(entry);
    const Plan& plan = *m_plan;
    const std::size_t place = entry.place;
    const Row offer = offerOf(entry);
    const double count = isRunning(place) ? plan.busyRunning[place - plan.picks.size()].count : plan.picks[place].count;
    FleetLine line{.offer = offer,
                   .count = qs(groupedNumber(count) + " \u00d7"),
                   .title = qs(hardwareOf(plan, offer)),
                   .total = tr("Running"),
                   .origin = qs(originOf(plan, offer)),
                   .canOpen = childCount(place) > 0,
                   .isOpen = m_open.contains(place)};
    line.isSeveral = count > 1;
    // The line below says that it is reserved or bought.
    if (plan.ranking->levels && plan.snapshot().committed.contains(offer) && !placeOf(plan, offer).text.empty())
        line.origin = qs(sellerOf(plan, offer).text + " \u00b7 " + placeOf(plan, offer).whole());
    if (!isRunning(place)) {
        const Bill bill = plan.lines[place].bill;
        const std::string total = plan.currency().amountBeside(count * bill.total(), plan.totals.cost);
        line.total = qs((bill.isEstimate && !total.starts_with('<') ? "~" : "") + total);
    }
    if (const Load* load = loadOf(place)) {
        const std::string full = fullnessText(plan, offer, *load);
        line.more = qs(counted(load->jobCount(), "job")) + (count > 1 ? tr(" each") : QString());
        line.load = qs(hoursText(load->use.hours)) + (full.empty() ? QString() : qs(", up to " + full)) + qs(": ") +
                    firstJobsOf(plan, *load);
    } else if (plan.ranking->levels) {
        line.load = levelTextOf(plan, plan.lines[place]);
    } else if (place < m_spares.size() && plan.hasFleet()) {
        line.more = line.canOpen ? qs(counted(static_cast<double>(childCount(place)), "spare")) : tr("No spare");
    }
    return line;
}

void FleetModel::setOpen(int row, bool isOpen)
{
    const Entry entry = m_entries[row];
    const auto children = static_cast<int>(childCount(entry.place));
    if (children == 0 || m_open.contains(entry.place) == isOpen) return;
    const int first = row - entry.child;
    if (isOpen) {
        beginInsertRows({}, first, first + children - 1);
        m_open.insert(entry.place);
        list();
        endInsertRows();
    } else {
        beginRemoveRows({}, first, first + children - 1);
        m_open.erase(entry.place);
        list();
        endRemoveRows();
    }
    Q_EMIT dataChanged(index(first - 1), index(first - 1));
}

void FleetModel::setOrder(Order order)
{
    beginResetModel();
    m_order = order;
    list();
    endResetModel();
}

int FleetModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant FleetModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) return {};
    if (role == Qt::DisplayRole || role == Qt::AccessibleTextRole) return lineAt(index.row()).spoken();
    if (role != Qt::ToolTipRole) return {};
    QString text = lineAt(index.row()).spoken();
    if (const Row offer = offerAt(index.row()); m_plan->policy().traits().countsWork)
        text += tr("\nEach does %1").arg(qs(summaryOf(*m_plan)->units(m_plan->table.number(field::Throughput, offer))));
    if (!m_plan->policy().traits().billsEachLine())
        text += tr("\nA spare could replace one of a line's machines, and keep every rule and the budget.");
    return toolTipOf(text);
}

} // namespace muster
