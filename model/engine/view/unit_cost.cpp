#include "engine/view/unit_cost.h"

#include <algorithm>

namespace muster {

UnitCost::UnitCost(const Plan& plan) : m_plan(plan)
{
    if (!plan.policy().traits().countsWork) return;
    // By the job alone, so that the unit stays as the prices change.
    const DemandTraits traits = plan.policy().traits();
    const double work = traits.choosesLease ? traits.load : traits.load * plan.policy().hours;
    m_lot = work >= 1e7 ? 1e6 : work >= 1e4 ? 1000 : 1;
}

double UnitCost::of(Row row) const
{
    // Each machine of a list has a lease of its own, so no one bill stands for an offer.
    if (m_plan.policy().traits().placesJobs) return m_plan.table.number(field::Price, row);
    const double cost = m_plan.table.number(field::Cost, row);
    if (isCostedByInstance(m_plan)) return cost;
    const double units = m_plan.table.number(m_plan.ranking->unit, row);
    return units > 0 ? m_lot * cost / (units * m_plan.hours()) : unknown;
}

bool isCostedByInstance(const Plan& plan)
{
    return plan.ranking->unit == field::Instances && !plan.policy().traits().billsEachLine();
}

bool usesNoGpus(const Plan& plan)
{
    if (!plan.policy().traits().placesJobs)
        return plan.ranking->unit == field::Vcpus || plan.ranking->unit == field::RamGb;
    return !plan.lines.empty() && std::ranges::none_of(plan.lines, [](const Line& line) { return line.load.gpus > 0; });
}

bool wantsGpus(const Plan& plan)
{
    const Column& gpus = plan.table.column(field::Gpus);
    const FieldId unit = plan.ranking->unit;
    if (unit == field::Gpus) return true;
    if (usesNoGpus(plan)) return false;
    if (!plan.picks.empty())
        return std::ranges::any_of(plan.picks, [&](const Pick& pick) { return gpus.number(pick.row) > 0; });
    if (!plan.ranking->ranked.empty()) return gpus.number(plan.ranking->ranked.front()) > 0;
    return !gpus.isEmpty();
}

} // namespace muster
