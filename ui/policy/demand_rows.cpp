#include "policy/demand_rows.h"

#include "engine/policy/job_fields.h"
#include "formats/demand/curve_file.h"
#include "policy/choices.h"
#include "policy/live_edit.h"
#include "policy/settings_form.h"
#include "present/words/policy_wording.h"
#include "present/words/time_wording.h"
#include "state/background/background.h"
#include "state/document/translated.h"
#include "widgets/file_prompts.h"
#include "widgets/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QToolButton>
#include <QVBoxLayout>

namespace muster {
namespace {

class DemandRows : public QWidget {
public:
    explicit DemandRows(Workspace& workspace)
        : m_workspace(workspace), m_base(new FormRow(tr("Base"), FormRow::shortLabels)),
          m_peakHours(new FormRow(tr("Peak for"), FormRow::shortLabels))
    {
        setObjectName(qs("demand"));
        m_shapes->setToolTip(tr("Whether the same is needed in every hour, or more in some"));
        m_shapes->addItems({tr("Steady"), tr("Daily peak"), tr("From a file")});
        connect(m_shapes, &QComboBox::activated, this, [this](int item) { choose(static_cast<Shape>(item)); });
        m_shape->add(m_shapes);
        m_baseEdit = settingEdit(workspace, "demand.base", m_base->fault());
        m_base->add(m_baseEdit);
        m_peakHours->add(settingEdit(workspace, "demand.peak_hours", m_peakHours->fault()));

        QToolButton* open = iconButton("open-curve", Icon::Import, tr("Open another file of times and amounts"));
        connect(open, &QToolButton::clicked, this, &DemandRows::askForCurve);
        m_file->add(m_length);
        m_file->add(open, 0);

        QVBoxLayout* layout = column(this);
        for (FormRow* line : {m_shape, m_base, m_peakHours, m_file}) layout->addWidget(line);
        followDocument(workspace, this, [this] { follow(); });
    }

private:
    enum class Shape { Steady, DailyPeak, File };

    Shape presentShape() const
    {
        const Curve* curve = m_workspace.policy().traits().curve;
        if (!curve) return Shape::Steady;
        return curve->hourly.all().empty() ? Shape::DailyPeak : Shape::File;
    }

    void follow()
    {
        const Shape shape = presentShape();
        m_shapes->setCurrentIndex(static_cast<int>(shape));
        m_base->setVisible(shape == Shape::DailyPeak);
        const Policy& policy = m_workspace.policy();
        m_baseEdit->setUnit(policy.traits().countsWork ? tr("a second") : qs(unitWords(policy.unitKey())));
        m_peakHours->setVisible(shape == Shape::DailyPeak);
        m_file->setVisible(shape == Shape::File);
        m_shape->fault().say({});
        if (shape != Shape::File) return;
        const auto hours = static_cast<double>(m_workspace.policy().traits().curve->hourly.all().size());
        m_length->say(tr("%1, by the hour").arg(qs(hoursText(hours))));
    }

    void choose(Shape shape)
    {
        m_reading.stop();
        if (shape == Shape::File)
            askForCurve();
        else if (shape != presentShape())
            m_workspace.editPolicy(tr("Change demand"), shape == Shape::Steady ? makeSteady : makeDailyPeak);
    }

    void askForCurve()
    {
        // The list goes on showing what is in force until a curve has been read.
        follow();
        const QString path =
            askForFile(this, tr("Open Demand"),
                       tr("Times and amounts, or a history of jobs (*.csv *.tsv *.txt *.xlsx *.ods *.json)"));
        if (path.isEmpty()) return;
        m_reading.run([path](const std::stop_token&) { return curveColumnsOf(path); },
                      [this, path](const std::vector<std::string>& columns) {
                          if (columns.size() > 1)
                              askForColumn(path, columns);
                          else
                              read(path, {});
                      },
                      [this](const QString& error) { sayRefused(error); });
    }

    void askForColumn(const QString& path, const std::vector<std::string>& columns)
    {
        QStringList headings;
        for (const std::string& heading : columns) headings << qs(heading);
        auto* question = selfDeleting(new QInputDialog(this), "curve-column");
        question->setWindowTitle(tr("Open Demand"));
        question->setLabelText(tr("Which column is the demand?"));
        question->setComboBoxItems(headings);
        connect(question, &QInputDialog::textValueSelected, this,
                [this, path](const QString& heading) { read(path, heading.toStdString()); });
        question->open();
    }

    void read(const QString& path, const std::string& heading)
    {
        m_reading.run([path, heading](const std::stop_token&) { return readCurveFile(path, heading, {}); },
                      [this](const CurveFile& file) { adopt(file); },
                      [this](const QString& error) { sayRefused(error); });
    }

    /// It is neither the one that the policy was opened with, nor the length of an earlier curve.
    bool hasTypedDuration() const
    {
        const Policy& policy = m_workspace.policy();
        const Curve* curve = policy.traits().curve;
        const std::optional<Document>& opened = m_workspace.origin(Part::Policy)->saved;
        return (!opened || policy.hours != opened->policy.hours) &&
               !(curve && policy.hours == static_cast<double>(curve->hourly.all().size()));
    }

    void adopt(const CurveFile& file)
    {
        // The user has gone on to a kind of job that follows no curve.
        if (isHidden()) return;
        try {
            m_workspace.editPolicy(tr("Open demand"), [&](Policy& policy) {
                if (!hasTypedDuration()) policy.hours = static_cast<double>(file.amounts.all().size());
                followCurve(policy, file.amounts);
                if (!file.unit.empty() && !policy.traits().countsWork)
                    policy.editDemand([&](DemandKeys& keys) { keys.unit = file.unit; });
            });
        } catch (const InputError& error) {
            sayRefused(qs(error.what()));
        }
    }

    void sayRefused(const QString& reason) { m_shape->fault().say(tr("Demand is unchanged: %1").arg(reason)); }

    Workspace& m_workspace;
    QComboBox* m_shapes = comboBox("demand-shape", tr("Demand"));
    FormRow* m_shape = new FormRow(tr("Demand"), FormRow::shortLabels);
    FormRow* m_base;
    LiveEdit* m_baseEdit = nullptr;
    FormRow* m_peakHours;
    FormRow* m_file = new FormRow(tr("Curve"), FormRow::shortLabels);
    ShortLabel* m_length = named(new ShortLabel, "curve-length", tr("Length of the curve"));
    Background m_reading;
};

} // namespace

QWidget* demandRows(Workspace& workspace) { return new DemandRows(workspace); }

} // namespace muster
