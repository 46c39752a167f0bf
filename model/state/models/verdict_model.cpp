#include "state/models/verdict_model.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "formats/io/qt_text.h"
#include "present/words/display_text.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"
#include "present/words/reasons.h"
#include "state/document/translated.h"
#include "state/models/shown_text.h"

#include <span>

namespace muster {
namespace {

constexpr std::size_t mostNamed = 8;

QString number(double value, int decimals = 0)
{
    return qs(isKnown(value) ? groupedNumber(value, decimals) : "\u2013");
}
QString unlessZero(double value, int decimals = 0) { return number(value == 0 ? unknown : value, decimals); }

QString namesAndRest(QStringList names, std::size_t all)
{
    if (std::cmp_less(names.size(), all)) names << tr("%1 more").arg(all - static_cast<std::size_t>(names.size()));
    return names.join(qs(", "));
}

QString jobsOn(const Holding& holding, const Workload& workload)
{
    QStringList names;
    for (const JobCount& each : std::span(holding.jobs).first(std::min(mostNamed, holding.jobs.size())))
        names << qs(printable(workload[each.job].name) +
                    (each.count > 1 ? " \u00d7 " + groupedNumber(each.count) : ""));
    return namesAndRest(names, holding.jobs.size());
}

QString whyRejected(const Reasons& reasons, const Plan& plan, Row row)
{
    QStringList texts;
    for (const Reason& reason : reasons.of(row))
        texts << (reason.check && reason.check->kind == CheckKind::Constraint
                      ? tr("Fails \u201c%1\u201d")
                            .arg(qs(sentenceOf(plan.policy().constraints[reason.check->index], plan.currency())))
                      : qs(withLabels(reason.text)));
    return qs(capitalised(printable(texts.join(qs("; ")).toStdString())));
}

QString whyIdle(const Holdings& holdings, const Holding& machine)
{
    const Plan& plan = holdings.plan();
    if (!plan.hasFleet()) return tr("No fleet fits the job; the Plan page says why");
    if (holdings.limit && machine.keptOutBy == holdings.limit->rule)
        return tr("Would exceed %1 W").arg(number(holdings.limit->watts));
    if (machine.keptOutBy)
        return tr("Would break \u201c%1\u201d")
            .arg(qs(printable(sentenceOf(plan.policy().rules[*machine.keptOutBy], plan.currency()))));
    return plan.status == PlanStatus::Optimal ? tr("No fleet with it is better")
                                              : tr("The fleet found does without it");
}

void addOwned(Verdicts& verdicts, const Holdings& holdings)
{
    const Plan& plan = holdings.plan();
    const Reasons reasons(*plan.ranking);
    for (const Holding& each : holdings.owned) {
        const QStringList figures = {unlessZero(each.allocatedWatts),
                                     unlessZero(plan.currency().fromUsd(holdings.electricityOf(each)), 3)};
        if (each.used > 0)
            verdicts.lines.push_back(
                {figures, OfferStatus::Picked,
                 each.count > 1 ? tr("%1 of %2 used").arg(number(each.used), number(each.count)) : tr("Used"),
                 jobsOn(each, holdings.power.workload)});
        else if (const OfferStatus status = plan.statusOf(each.row); status == OfferStatus::Eligible)
            verdicts.lines.push_back({figures, status, tr("Idle"), whyIdle(holdings, each)});
        else
            verdicts.lines.push_back({figures, status, status == OfferStatus::Tail ? tr("Dropped") : tr("Rejected"),
                                      whyRejected(reasons, plan, each.row)});
    }
    const double placed = static_cast<double>(holdings.power.placements.size());
    verdicts.columns[0].total = unlessZero(holdings.totals.allocatedWatts);
    verdicts.columns[1].total = unlessZero(plan.currency().fromUsd(holdings.totals.electricity), 3);
    verdicts.columns[2].total = tr("%1 used").arg(number(holdings.totals.usedMachines));
    if (placed > 0)
        verdicts.columns[3].total =
            tr("%1 here, %2 on rented")
                .arg(qs(counted(holdings.jobsOnOwned(), "job")), number(placed - holdings.jobsOnOwned()));
}

void addRunning(Verdicts& verdicts, const Holdings& holdings)
{
    const Plan& plan = holdings.plan();
    const CostModel costs = plan.ranking->costModel();
    double used = 0;
    double total = 0;
    for (const Holding& each : holdings.running) {
        QStringList details;
        for (const Check& check : plan.ranking->checks)
            if (check.kind == CheckKind::Constraint && check.isBrokenBy(each.row))
                details << tr("Fails \u201c%1\u201d")
                               .arg(qs(printable(sentenceOf(plan.policy().constraints[check.index], plan.currency()))));
        const bool fails = !details.isEmpty();
        if (!plan.policy().traits().placesJobs && !(plan.table.number(plan.ranking->unit, each.row) > 0))
            details << (plan.policy().traits().countsWork
                            ? tr("No speed is known for its GPUs, so it adds nothing")
                            : tr("States no %1, so it adds nothing")
                                  .arg(qs(nounOf(plan.table.field(plan.ranking->unit).key))));
        if (!each.jobs.empty()) details << jobsOn(each, holdings.power.workload);
        const double cost = each.count * costs.bill(each.row).total();
        verdicts.lines.push_back({{number(plan.currency().fromUsd(cost), 2)},
                                  each.used == 0 ? OfferStatus::Rejected
                                  : fails        ? OfferStatus::Tail
                                                 : OfferStatus::Picked,
                                  each.used == 0 ? tr("Not counted") : tr("Counted"),
                                  details.join(qs("; "))});
        used += each.used;
        total += cost;
    }
    verdicts.columns[0].total = number(plan.currency().fromUsd(total), 2);
    verdicts.columns[1].total = tr("%1 counted").arg(number(used));
}

void addJobs(Verdicts& verdicts, const Holdings& holdings)
{
    const PowerPlan& power = holdings.power;
    for (std::size_t index = 0; index < holdings.jobs.size(); ++index) {
        const JobPlaces& job = holdings.jobs[index];
        const double count = power.workload[index].count;
        QStringList names;
        for (const std::size_t machine : std::span(job.machines).first(std::min(mostNamed, job.machines.size())))
            names << qs(printable(power.machines[machine].name));
        const QString reason =
            job.reason.empty() ? tr("No fleet fits the job; the Plan page says why") : qs(capitalised(job.reason));
        const QStringList figures = {unlessZero(job.allocatedWatts)};
        if (job.placed == count)
            verdicts.lines.push_back(
                {figures, OfferStatus::Picked, tr("Placed"), namesAndRest(names, job.machines.size())});
        else
            verdicts.lines.push_back(
                {figures, job.placed > 0 ? OfferStatus::Tail : OfferStatus::Rejected,
                 job.placed > 0 ? tr("%1 of %2").arg(number(job.placed), number(count)) : tr("No place"), reason});
    }
    verdicts.columns[0].total = unlessZero(holdings.fleetAllocatedWatts());
    verdicts.columns[1].total = tr("%1 placed").arg(number(static_cast<double>(power.placements.size())));
}

} // namespace

Verdicts Verdicts::headings(Part part, const DisplayCurrency& currency)
{
    const Column allocated{tr("Allocated, W"),
                           tr("What jobs are given: their watts times Margin, as far as there is room")};
    const Column word{tr("In the plan"), tr("What the present plan does with this row")};
    if (part == Part::Workload) return {{allocated, word, {tr("Machines, or why not")}}};
    if (part == Part::Running)
        return {{{qs(currency.heading("For the lease, $")),
                  tr("What they cost over the plan's lease. The plan's total leaves it out")},
                 word,
                 {tr("Jobs and remarks")}}};
    return {{allocated,
             {qs(currency.heading("Electricity, $/h")),
              tr("All the machine's watts, at the cost model's price of electricity")},
             word,
             {tr("Jobs, or why not")}}};
}

Verdicts Verdicts::of(Part part, const Holdings& holdings)
{
    Verdicts verdicts = headings(part, holdings.plan().currency());
    (part == Part::Workload ? addJobs : part == Part::Running ? addRunning : addOwned)(verdicts, holdings);
    return verdicts;
}

void VerdictModel::show(Verdicts verdicts, int rows)
{
    const bool keepsShape = rows == m_rows && verdicts.columns.size() == m_verdicts.columns.size();
    if (!keepsShape) beginResetModel();
    m_verdicts = std::move(verdicts);
    m_rows = rows;
    if (!keepsShape) endResetModel();
    if (keepsShape && rows > 0) Q_EMIT dataChanged(index(0, 0), index(rows - 1, columnCount() - 1));
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

QVariant VerdictModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || !isCurrent()) return {};
    const Verdicts::Line& line = m_verdicts.lines[index.row()];
    const bool isWord = index.column() == line.figures.size();
    const bool isDetail = index.column() > line.figures.size();
    if (role == Qt::DisplayRole) return isWord ? line.word : isDetail ? line.detail : line.figures[index.column()];
    if (role == Qt::ToolTipRole && isDetail) return toolTipOf(line.detail);
    if (role == MarkRole && isWord) return static_cast<int>(line.mark);
    return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role) : QVariant();
}

QVariant VerdictModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    const Verdicts::Column& column = m_verdicts.columns[section];
    if (role == Qt::TextAlignmentRole)
        return {(section + 2 < columnCount() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter};
    if (role == TotalRole) return isCurrent() ? column.total : QString();
    return role == Qt::DisplayRole ? column.heading : role == Qt::ToolTipRole ? column.help : QVariant();
}

} // namespace muster
