#pragma once

#include "engine/explain/cost_curve.h"
#include "engine/explain/explanation.h"
#include "engine/explain/launch_options.h"
#include "engine/plan/spares.h"
#include "state/background/background.h"

#include <QObject>
#include <QTimer>

namespace muster {

/// What is worked out after the proof, a part at a time.
struct Insights {
    Spares spares;
    std::optional<Shortfall> shortfall;
    std::vector<RulePrice> prices;
    RulePrice safeguardsPrice;
    /// Of `overBudget`, where there is one.
    Alternatives alternatives;
    /// Where only the budget rules out every fleet that keeps its picks the same: the best one without it.
    PlanPtr overBudget;
    double listedPriceCost = unknown;
    std::vector<CurvePoint> curve;
    bool hasSoughtCurve = false;
    BillInsights bill;
    LaunchOptions launch;
    /// None is still to come.
    bool isComplete = false;
    /// Why one of these is missing.
    QString error;

    const RulePrice* priceOf(Lever::Kind kind, std::size_t index = 0) const;
};

/// Keeps a plan in step with its input: first the ranks with a quick fleet, then the proof, then
/// the insights. The old plan stays until there is a new one.
class Planner : public QObject {
    Q_OBJECT

public:
    Planner();

    /// `known` is a finished plan for exactly this input, as when a saved one is opened.
    void plan(const SnapshotPtr& snapshot, const Policy& policy, const PlanPtr& known = nullptr);
    /// The input is changing, and `plan` will follow.
    void suspend();
    void fail(const QString& error);

    /// Never null.
    const PlanPtr& current() const { return m_plan; }
    /// The plan answers the present input, and the search is over.
    bool isSettled() const { return m_isSettled; }
    bool isWorking() const { return !m_isSettled && m_error.isEmpty(); }
    /// The insights too are finished.
    bool isIdle() const { return !isWorking() && !m_work.isBusy() && !m_timer.isActive(); }
    /// Why the present input has no plan.
    const QString& error() const { return m_error; }
    const Insights& insights() const { return m_insights; }
    /// Later changes in cost are measured from the last settled plan.
    void markBaseline() { m_baseline = m_settledCost; }
    /// Unknown where either plan has no fleet.
    double costChange() const { return m_settledCost - m_baseline; }

Q_SIGNALS:
    void planChanged();
    void stateChanged();
    void insightsChanged();

private:
    /// Replaces any step that is waiting.
    void after(std::chrono::milliseconds delay, std::function<void()> step);
    void prove(const PlanPtr& quick);
    void publish(const PlanPtr& plan);
    void settle(const PlanPtr& plan);
    void findInsight(std::size_t step, const Deadline& deadline);

    Background m_work;
    QTimer m_timer;
    std::function<void()> m_delayed;
    PlanPtr m_plan;
    bool m_isSettled = false;
    QString m_error;
    Insights m_insights;
    double m_settledCost = unknown;
    double m_baseline = unknown;
};

} // namespace muster
