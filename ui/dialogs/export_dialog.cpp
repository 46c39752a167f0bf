#include "dialogs/dialogs.h"
#include "dialogs/export_preview.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "formats/export_formats.h"
#include "formats/io/csv_writing.h"
#include "formats/launch/launch.h"
#include "formats/launch/rented_picks.h"
#include "formats/report/html_report.h"
#include "formats/report/json_reports.h"
#include "policy/settings_form.h"
#include "present/answer/phrases.h"
#include "present/answer/plan_tables.h"
#include "present/notices/notice_wording.h"
#include "present/words/policy_wording.h"
#include "state/remembered/preferences.h"
#include "widgets/controls.h"
#include "widgets/displays.h"
#include "widgets/file_prompts.h"
#include "widgets/prose_view.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QtMath>
#include <map>

namespace muster {
namespace {

/// The formats of a plan, and then the two of the shown offers, which have no `write`.
std::vector<ExportFormat> choices()
{
    std::vector<ExportFormat> all = exportFormats();
    all.push_back({"shown-csv", "Shown offers as CSV", "csv"});
    all.push_back({"shown-json", "Shown offers as JSON", "json"});
    return all;
}

struct Prepared {
    Exported exported;
    /// Where the bytes are best seen laid out.
    std::string page;
};

Prepared prepared(const ExportFormat& format, const Shown& shown, const ExportOptions& options)
{
    const Plan& plan = *shown.plan;
    if (!format.write)
        return {{format.extension == "csv" ? csvText(offerData(plan, shown.rows)) : offersJson(plan, shown.rows)}};
    Prepared result{format.write(plan, options)};
    if (format.name == "html") result.page = result.exported.bytes;
    if (!format.isText()) result.page = workbookPreview(plan, options.stop);
    return result;
}

/// How a launcher suits the plan.
struct Fit {
    bool rentsAPick = false;
    bool gainsByPlanning = false;
};

using Fits = std::map<Launcher, Fit>;

Fits fitsOf(const Plan& plan)
{
    Fits fits;
    for (const Launcher launcher : realLaunchers) {
        const RentedPicks picks(launcher, plan, {});
        fits[launcher] = {plan.hasFleet() &&
                              std::ranges::any_of(plan.lines, [&](const Line& line) { return picks.canRent(line); }),
                          picks.gainsByPlanning()};
    }
    return fits;
}

/// The policy's own settings, here too since this is where their effect shows.
QWidget* launchSettingsGrid(Workspace& workspace)
{
    auto* settings = new QWidget;
    QVBoxLayout* layout = column(settings);
    for (const auto& [text, choice] :
         {std::pair{"launch.image", "launch.when_done"}, {"launch.command", "launch.max_hours"}}) {
        constexpr int labelWidth = 76;
        auto* narrow = new FormRow(workspace, choice, labelWidth);
        narrow->setFixedWidth(scaled(260));
        QHBoxLayout* line = row({new FormRow(workspace, text, labelWidth), narrow});
        line->setSpacing(scaled(space::padding));
        layout->addLayout(line);
    }
    return settings;
}

class ExportDialog : public QDialog {
public:
    ExportDialog(Workspace& workspace, const OfferView& view, QWidget* parent)
        : QDialog(parent), m_workspace(workspace), m_view(view)
    {
        setWindowTitle(tr("Export"));
        resize(scaled(1000), scaled(640));
        fillList();
        layOut();
        connect(m_list, &QListWidget::currentItemChanged, this, &ExportDialog::choose);
        connect(m_option, &QLineEdit::textEdited, this, [this](const QString& text) {
            remember(Preference::ExportOption, text, qs(choice().option.name));
            prepare();
        });
        connect(&view, &OfferView::shownChanged, this, &ExportDialog::replan);
        connect(&workspace.planner(), &Planner::stateChanged, this, &ExportDialog::replan);
        const QVariant format = remembered(Preference::ExportFormat);
        auto last = std::ranges::find(m_choices, format.isValid() ? format.toString().toStdString() : "html",
                                      &ExportFormat::name);
        // Whoever last exported for a launcher, and has since planned for another, wants that one.
        if (const Launcher launcher = workspace.policy().launch.with;
            launcher != Launcher::Any && last != m_choices.end() && last->launcher.value_or(launcher) != launcher)
            last = std::ranges::find(m_choices, std::optional(launcher), &ExportFormat::launcher);
        m_list->setCurrentItem(m_items[last == m_choices.end() ? 0 : last - m_choices.begin()]);
        replan();
    }

private:
    const ExportFormat& choice() const
    {
        const auto item = std::ranges::find(m_items, m_list->currentItem());
        return m_choices[item == m_items.end() ? 0 : item - m_items.begin()];
    }

    bool isCurrent() const
    {
        return m_workspace.planner().isSettled() && m_view.shown()->plan == m_workspace.plan() &&
               m_view.error().isEmpty();
    }
    bool writesFolder() const { return m_exported.files.size() > 1; }

    void fillList()
    {
        const QStringList purposes = {tr("To launch"), tr("For people"), tr("For programs")};
        std::optional<Purpose> last;
        for (const ExportFormat& format : m_choices) {
            if (std::exchange(last, format.purpose) != format.purpose) {
                auto* title = new QListWidgetItem(purposes[static_cast<int>(format.purpose)], m_list);
                title->setFlags(Qt::NoItemFlags);
                title->setFont(fontOf(Type::Strong));
                title->setForeground(colours().text);
                title->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
                title->setSizeHint({0, scaled(m_items.empty() ? space::compactRow : space::notice)});
            }
            m_items.push_back(new QListWidgetItem(qs(format.title), m_list));
            m_items.back()->setSizeHint({0, scaled(space::tableRow)});
        }
    }

    void layOut()
    {
        m_list->setFixedWidth(scaled(190));
        m_list->setFrameShape(QFrame::NoFrame);
        m_list->viewport()->setBackgroundRole(QPalette::Window);
        m_summary->setFrameShape(QFrame::NoFrame);
        connect(
            m_summary->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) { m_summary->setFixedHeight(std::min(scaled(170), qCeil(size.height()) + 2)); });
        m_option->setFixedWidth(scaled(220));
        m_narrow->setToolTip(tr("Keeps the plan within what this launcher can rent. Undo takes that back."));
        m_save->setDefault(true);

        QWidget* side = filled(new QWidget, QPalette::Window);
        column(side, space::gap)->addWidget(m_list);
        QWidget* main = filled(new QWidget, QPalette::Base);
        QVBoxLayout* right = column(main, space::padding);
        right->setSpacing(scaled(space::gap));
        // Above the summary, which changes its height as they are typed in.
        right->addWidget(m_launchSettings);
        right->addWidget(m_summary);
        right->addLayout(row({m_optionLabel, m_option, m_narrow, nullptr}));
        right->addWidget(m_preview, 1);
        QHBoxLayout* top = row({side, divider(Qt::Vertical), main});
        top->setSpacing(0);
        top->setStretchFactor(main, 1);
        auto* foot = new QWidget;
        QHBoxLayout* buttons =
            row({m_age, pushButton("close", tr("Close"), this, [this] { reject(); }), m_copy, m_save});
        buttons->setStretchFactor(m_age, 1);
        column(foot, space::wide)->addLayout(buttons);
        QVBoxLayout* layout = column(this);
        layout->setSpacing(0);
        layout->addLayout(top, 1);
        layout->addWidget(divider());
        layout->addWidget(foot);
    }

    void choose()
    {
        const ExportOption& option = choice().option;
        remember(Preference::ExportFormat, qs(choice().name));
        m_optionLabel->setText(qs(option.label));
        m_option->setAccessibleName(qs(option.label));
        const QVariant typed = option.member ? remembered(Preference::ExportOption, qs(option.name)) : QVariant();
        m_option->setText(typed.isValid() ? typed.toString() : qs(option.suggestion));
        for (QWidget* widget : std::initializer_list<QWidget*>{m_optionLabel, m_option})
            widget->setVisible(option.member != nullptr);
        m_launchSettings->setVisible(choice().launcher.has_value());
        offerToNarrow();
        prepare();
    }

    void replan()
    {
        m_fitting.stop();
        m_fits.clear();
        offerToNarrow();
        prepare();
        if (!isCurrent()) return;
        const PlanPtr plan = m_workspace.plan();
        m_age->say(plan->snapshot().isInvented()
                       ? tr("The prices are invented.")
                       : tr("The prices are %1.").arg(qs(priceAgeText(pickedSources(*plan)))));
        m_fitting.run([plan](const std::stop_token&) { return fitsOf(*plan); },
                      [this](Fits fits) { showFits(std::move(fits)); },
                      [this](const QString& error) { show({}, error); });
    }

    /// A greyed format can still be chosen, to learn why and to plan for it.
    void showFits(Fits fits)
    {
        m_fits = std::move(fits);
        for (std::size_t index = 0; index < m_choices.size(); ++index) {
            const bool isGrey = m_choices[index].launcher && !m_fits[*m_choices[index].launcher].rentsAPick;
            m_items[index]->setData(Qt::ForegroundRole, isGrey ? QVariant(colours().disabled) : QVariant());
            for (const int role : {Qt::ToolTipRole, Qt::AccessibleDescriptionRole})
                m_items[index]->setData(role, isGrey ? tr("It can rent none of the picks") : QString());
        }
        offerToNarrow();
    }

    void offerToNarrow() { m_narrow->setVisible(choice().launcher && m_fits[*choice().launcher].gainsByPlanning); }

    void narrow()
    {
        if (const std::optional<Launcher> launcher = choice().launcher)
            m_workspace.editPolicy(tr("Plan for %1").arg(qs(titleOf(*launcher))),
                                   [&](Policy& policy) { policy.launch.with = *launcher; });
    }

    void prepare()
    {
        m_work.stop();
        show({}, m_view.error().isEmpty() ? m_workspace.planner().error() : m_view.error());
        if (!isCurrent()) return;
        ExportOptions options;
        if (choice().option.member) options.*choice().option.member = m_option->text().toStdString();
        m_work.run(
            [shown = m_view.shown(), format = choice(), options](const std::stop_token& stop) {
                ExportOptions stoppable = options;
                stoppable.stop = stop;
                return prepared(format, *shown, stoppable);
            },
            [this](Prepared result) { show(std::move(result), {}); },
            [this](const QString& error) { show({}, error); });
    }

    void show(Prepared result, const QString& error)
    {
        m_exported = std::move(result.exported);
        m_error = error;
        const bool isReady = !m_exported.bytes.empty();
        if (!isReady)
            m_preview->showNothing(error.isEmpty() ? tr("Preparing\u2026") : tr("Nothing to export"));
        else if (!result.page.empty())
            m_preview->showPage(result.page);
        else
            m_preview->showFiles(choice().filesOf(m_exported));
        m_copy->setEnabled(isReady && choice().isText());
        m_copy->setText(tr("&Copy"));
        m_save->setEnabled(isReady);
        m_save->setText(writesFolder() ? tr("&Save %1 Files\u2026").arg(m_exported.files.size()) : tr("&Save\u2026"));
        m_summary->setVisible(!error.isEmpty() || !m_exported.summary.empty());
        m_summary->rewrite();
    }

    void write(Prose& prose)
    {
        if (!m_error.isEmpty())
            prose.paragraph(Prose::alarming("Cannot export: " + withLabels(m_error.toStdString()) + "."));
        if (!m_exported.summary.empty()) prose.paragraph(Prose::strong(m_exported.summary));
        for (const std::string& doubt :
             m_exported.summary.empty() ? std::vector<std::string>() : priceDoubtsOf(*m_workspace.plan()))
            prose.paragraph(Prose::alarming(withLabels(doubt)));
        for (const std::string& note : m_exported.notes)
            prose.paragraph(note.starts_with("Left out") || note.starts_with(keepsBilling)
                                ? Prose::alarming(withLabels(note))
                                : Prose::faint(withLabels(note)));
    }

    void copy()
    {
        QApplication::clipboard()->setText(qs(writesFolder() ? m_preview->shownFile().bytes : m_exported.bytes));
        m_copy->setText(tr("&Copied"));
    }

    void save()
    {
        // A refresh may land while the place is being chosen.
        const Exported exported = m_exported;
        if (!writesFolder()) {
            // The notes call a script by this name.
            const QString name = choice().extension == "sh"
                                     ? qs(launchScriptName)
                                     : qs(choice().write ? "fleet." : "offers.") + qs(choice().extension);
            if (saveOrSay(this, askWhereToSave(this, tr("Export"), name), exported.bytes)) accept();
            return;
        }
        const QString folder = askForFolder(this, tr("Export to a Folder"));
        if (!folder.isEmpty() && saveInFolder(this, folder, outputsIn(folder, exported.files))) accept();
    }

    Workspace& m_workspace;
    const OfferView& m_view;
    const std::vector<ExportFormat> m_choices = choices();
    /// By choice.
    std::vector<QListWidgetItem*> m_items;
    Exported m_exported;
    Fits m_fits;
    QString m_error;
    QListWidget* m_list = named(new QListWidget, "formats", tr("Format"));
    ProseView* m_summary =
        named(new ProseView([this](Prose& prose) { write(prose); }), "export-summary", tr("Summary"));
    QWidget* m_launchSettings = launchSettingsGrid(m_workspace);
    QLineEdit* m_option = named(new QLineEdit, "export-option", tr("Option"));
    QLabel* m_optionLabel = plainLabel({}, m_option);
    QPushButton* m_narrow = pushButton("plan-for-launcher", tr("&Plan for This Launcher"), this, [this] { narrow(); });
    ExportPreview* m_preview = new ExportPreview;
    ShortLabel* m_age = new ShortLabel(QPalette::PlaceholderText);
    QPushButton* m_copy = pushButton("copy", tr("&Copy"), this, [this] { copy(); });
    QPushButton* m_save = primaryButton("save", tr("&Save\u2026"), this, [this] { save(); });
    Background m_work;
    Background m_fitting;
};

} // namespace

QDialog* exportDialog(Workspace& workspace, const OfferView& view, QWidget* parent)
{
    return selfDeleting(new ExportDialog(workspace, view, parent), "export");
}

} // namespace muster
