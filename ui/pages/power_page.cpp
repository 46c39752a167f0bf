#include "charts/lab_charts.h"
#include "engine/base/text.h"
#include "formats/power/power_report.h"
#include "formats/power/workload_file.h"
#include "pages/pages.h"
#include "pages/sheet_editor.h"
#include "policy/settings_form.h"
#include "widgets/file_prompts.h"
#include "widgets/parts.h"
#include "widgets/prose_view.h"
#include "widgets/report_table.h"
#include "widgets/theme.h"

#include <QTabWidget>

namespace muster {
namespace {

constexpr std::size_t mostListedUnplaced = 50;

class PowerPage : public QWidget {
public:
    PowerPage(Workspace& workspace, std::function<void()> openExample)
        : m_workspace(workspace), m_openExample(std::move(openExample)),
          m_charts{machineChart(m_power), capChart(m_power)},
          m_notes(named(new ProseView([this](Prose& prose) { write(prose); }), "power-notes", tr("Outcome"))),
          m_placements(new ReportTable("placements", tr("Placements"))),
          m_machines(new ReportTable("machine-caps", tr("Machines")))
    {
        auto* tables = named(new QTabWidget, "power-tables", tr("Workload and placements"));
        tables->addTab(new SheetEditor(workspace, SheetKind::workload(), {}), tr("Workload"));
        tables->addTab(m_placements, tr("Placements"));
        tables->addTab(m_machines, tr("Machines"));
        tables->setCornerWidget(pushButton("power-export", tr("Export\u2026"), this, [this] { exportPlacements(); }));
        m_notes->setFixedHeight(scaled(92));
        QVBoxLayout* layout = column(this, 4);
        layout->addWidget(new Note(
            QPalette::PlaceholderText,
            tr("A job is allocated its watts times Margin, and starves with less than its watts times Threshold. The "
               "cluster cap is one percentage for the whole fleet. A limit on total watts is a rule, on the left.")));
        layout->addWidget(settingsForm(workspace, "power", 3));
        layout->addLayout(row({m_charts[0], m_charts[1]}), 5);
        for (ChartView* chart : m_charts) chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        tables->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        layout->addWidget(m_notes);
        layout->addWidget(tables, 6);
        setFocusProxy(findChild<QWidget*>(qs("power.margin")));
        connect(&workspace.planner(), &Planner::stateChanged, this, &PowerPage::place);
        connect(&workspace, &Workspace::documentChanged, this, &PowerPage::place);
    }

protected:
    void showEvent(QShowEvent*) override { place(); }

private:
    void place()
    {
        if (!isVisible() || m_workspace.planner().isWorking()) return;
        const auto fail = [this](const QString& error) { show(nullptr, error); };
        if (!m_workspace.planner().error().isEmpty()) {
            m_work.stop();
            fail(m_workspace.planner().error());
            return;
        }
        m_work.run(
            [plan = m_workspace.plan(), sheet = m_workspace.document().workload](const std::stop_token& stop) {
                return std::make_shared<const PowerPlan>(placeJobs(plan, parseWorkload(sheet.csv()), stop));
            },
            [this](const PowerPlanPtr& power) { show(power, {}); }, fail);
    }

    void show(const PowerPlanPtr& power, const QString& error)
    {
        m_power = power;
        m_error = error;
        m_placements->setTable(power ? placementsTable(*power) : Table(), power);
        m_machines->setTable(power ? machinesTable(*power) : Table(), power);
        for (ChartView* chart : m_charts) chart->refresh();
        m_notes->rewrite();
    }

    void write(Prose& prose)
    {
        if (!m_power) {
            prose.paragraph(Prose::alarming(m_error.toStdString()));
            return;
        }
        const PowerPlan& power = *m_power;
        prose.paragraph(Prose::strong(counted(static_cast<double>(power.placements.size()), "job") +
                                      " placed on the planned fleet. ") +
                        Prose::text(fmt::format("Starvation factor (threshold / margin): {:.3f}.",
                                                power.plan->policy().starvationFactor())));
        if (power.workload.empty())
            prose.paragraph(Prose::faint("Add jobs below, open a workload, or ") +
                            prose.link("open the example lab", m_openExample) + u'.');
        for (const Unplaced& each :
             std::span(power.unplaced).first(std::min(mostListedUnplaced, power.unplaced.size())))
            prose.paragraph(Prose::mark(OfferStatus::Rejected) +
                            Prose::text(fmt::format("Unplaced: {} of {}: {}.", shortNumber(each.count),
                                                    power.workload[each.job].name, each.reason)));
        for (const std::string& warning : power.warnings)
            prose.paragraph(Prose::mark(OfferStatus::Tail) + Prose::text(warning));
    }

    void exportPlacements()
    {
        const PowerPlanPtr power = m_power;
        const QString path =
            power ? askWhereToSave(this, tr("Export Placements and Caps (end the name in .csv or .json)"),
                                   qs("placements.csv"))
                  : QString();
        if (!path.isEmpty())
            saveOrSay(this, path,
                      path.endsWith(u".json", Qt::CaseInsensitive) ? powerJson(*power)
                                                                   : csvText(placementsTable(*power)));
    }

    Workspace& m_workspace;
    std::function<void()> m_openExample;
    PowerPlanPtr m_power;
    QString m_error;
    std::array<ChartView*, 2> m_charts;
    ProseView* m_notes;
    ReportTable* m_placements;
    ReportTable* m_machines;
    Background m_work;
};

} // namespace

QWidget* powerPage(Workspace& workspace, const std::function<void()>& openExample)
{
    return new PowerPage(workspace, openExample);
}

} // namespace muster
