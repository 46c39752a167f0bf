#include "engine/base/text.h"
#include "present/kinds/job_summary.h"
#include "present/words/form_wording.h"
#include "present/words/query_wording.h"

namespace muster {
namespace {

class ServiceSummary : public WorkSummary {
public:
    using WorkSummary::WorkSummary;

    std::string demand() const override
    {
        const std::string load =
            fmt::format("{}{} for {} h", units(m_plan.ranking->load()), peakAside(), shortNumber(m_plan.hours()));
        if (!m_plan.hasFleet()) return load;
        return fmt::format("{}, on a fleet that can do {}{}", load, bareUnits(m_plan.units),
                           runningAside(bareUnits(m_plan.runningUnits)));
    }

    /// A rate alone would read as the load, which the fleet exceeds.
    std::string coverage() const override { return (m_plan.picks.empty() ? "" : "Up to ") + steadyCoverage(); }

    Figure time() const override
    {
        return statedLease(m_plan.currency().rate(m_plan.totals.cost / m_plan.hours()) + " an hour");
    }

    UnitPrice unitPrice() const override
    {
        return priceOfLot(fmt::format("{} {} a second", m_traits.curve ? "Mean:" : "At",
                                      bareUnits(m_plan.ranking->work() / m_plan.hours())));
    }

    std::string units(double amount) const override
    {
        return fmt::format("{} {} a second", bareUnits(amount), workName(m_plan.policy()));
    }

    std::string bareUnits(double amount) const override { return amountText(amount * m_traits.quotedHours); }
};

} // namespace

JobSummaryPtr summaryFor(const Service&, const Plan& plan) { return std::make_unique<ServiceSummary>(plan); }

} // namespace muster
