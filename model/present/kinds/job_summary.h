#pragma once

#include "engine/plan/plan.h"

namespace muster {

/// One of the figures at the head of the answer.
struct Figure {
    std::string label;
    std::string value;
    std::string note;
    std::string help;
};

/// What one unit of the job costs, in US dollars; unknown where there is no such figure.
struct UnitPrice {
    /// "GPU-hour", "job".
    std::string name;
    double amount = unknown;
    std::string note;
};

/// What a table of the fleet says of each line, beyond its offer and its cost.
struct LineColumn {
    std::string heading;
    std::string (*textOf)(const Plan&, const Line&);
};

/// How one kind of job is put into words, for the window, the terminal and the reports alike. It refers to its plan.
class JobSummary {
public:
    explicit JobSummary(const Plan& plan) : m_plan(plan), m_traits(plan.policy().traits()) {}
    virtual ~JobSummary() = default;

    /// For a headline, with or without a fleet: "13 of 13 GPUs for 6 h".
    virtual std::string demand() const = 0;

    // These three are for a plan with a fleet.

    /// To stand under the total: "8 GPUs on 2 machines".
    virtual std::string coverage() const = 0;
    virtual Figure time() const = 0;
    virtual UnitPrice unitPrice() const = 0;

    /// So much of what the fleet adds up: "4 GPUs", "625 audio hours an hour".
    virtual std::string units(double amount) const;
    /// The number in that text.
    virtual std::string bareUnits(double amount) const;
    /// What offers are ranked by the cost of: "GPU-hour", "1,000 audio hours".
    virtual std::string rankedBy() const;
    /// A sentence on what the work costs; empty where the headline says it all.
    virtual std::string work() const { return {}; }
    virtual std::vector<LineColumn> columns() const;

protected:
    /// "on 4 machines", or "on what already runs".
    std::string onMachines() const;
    /// The coverage of a fleet that is asked for an amount at all times.
    std::string steadyCoverage() const;
    /// The time of a lease that the user states. The note gives way to one on delays.
    Figure statedLease(const std::string& note) const;
    Figure finishByDeadline(const std::string& help) const;
    /// " (2 running)"; empty where nothing is.
    std::string runningAside(const std::string& amount) const;
    /// " at the peak"; empty for a steady demand.
    std::string peakAside() const { return m_traits.curve ? " at the peak" : ""; }

    const Plan& m_plan;
    DemandTraits m_traits;
};

/// What a batch and a service share: work that is done at a speed.
class WorkSummary : public JobSummary {
public:
    using JobSummary::JobSummary;

    std::string rankedBy() const override;
    std::string work() const override;
    std::vector<LineColumn> columns() const override;

protected:
    /// The note gives way to one on what runs.
    UnitPrice priceOfLot(const std::string& note) const;
};

using JobSummaryPtr = std::unique_ptr<JobSummary>;

JobSummaryPtr summaryOf(const Plan& plan);

// One for each kind of demand, in the kind's own file.
JobSummaryPtr summaryFor(const Machines&, const Plan& plan);
JobSummaryPtr summaryFor(const Cluster&, const Plan& plan);
JobSummaryPtr summaryFor(const Batch&, const Plan& plan);
JobSummaryPtr summaryFor(const Service&, const Plan& plan);
JobSummaryPtr summaryFor(const JobList&, const Plan& plan);

/// The jobs on one instance: "align x3, index". Past `mostNamed` names, the rest are counted. Only with no limit
/// are the names given whole.
std::string jobsText(const Plan& plan, const Load& load, std::size_t mostNamed = 6);
/// "75% of vCPUs"; empty where the jobs state nothing that the offer does.
std::string fullnessText(const Plan& plan, Row row, const Load& load);

} // namespace muster
