#include "dialogs/dialogs.h"
#include "engine/base/text.h"
#include "formats/export_formats.h"
#include "formats/report/json_reports.h"
#include "formats/report/phrases.h"
#include "formats/report/plan_tables.h"
#include "widgets/file_prompts.h"
#include "widgets/parts.h"
#include "widgets/prose_view.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSettings>

namespace muster {
namespace {

constexpr std::size_t mostPreviewBytes = 60'000;

struct Choice {
    std::string name;
    QString title;
    QString fileName;
    std::function<Exported(const Shown&, const ExportOptions&)> write;
    ExportOption option;
    bool isText = true;
    bool isLaidOut = false;
};

std::vector<Choice> choices()
{
    std::vector<Choice> all;
    for (const ExportFormat& format : exportFormats())
        all.push_back(
            {std::string(format.name), qs(format.title), qs("fleet.") + qs(format.extension),
             [&format](const Shown& shown, const ExportOptions& options) { return format.write(*shown.plan, options); },
             format.option, format.isText(), !format.isText() || format.name == "html"});
    all.push_back({"shown-csv", QObject::tr("Shown offers as CSV"), qs("offers.csv"),
                   [](const Shown& shown, const ExportOptions&) {
                       return Exported{csvText(offerData(*shown.plan, shown.rows))};
                   }});
    all.push_back(
        {"shown-json", QObject::tr("Shown offers as JSON"), qs("offers.json"),
         [](const Shown& shown, const ExportOptions&) { return Exported{offersJson(*shown.plan, shown.rows)}; }});
    return all;
}

class ExportDialog : public QDialog {
public:
    ExportDialog(const Workspace& workspace, const OfferView& view, QWidget* parent)
        : QDialog(parent), m_workspace(workspace), m_view(view),
          m_list(named(new QListWidget, "formats", tr("Format"))),
          m_summary(named(new ProseView([this](Prose& prose) { write(prose); }), "export-summary", tr("Summary"))),
          m_option(named(new QLineEdit, "export-option", tr("Option"))), m_optionLabel(plainLabel({}, m_option)),
          m_preview(named(new QPlainTextEdit, "preview", tr("Preview"))),
          m_copy(pushButton("copy", tr("&Copy"), this, [this] { copy(); })),
          m_save(pushButton("save", tr("&Save\u2026"), this, [this] { save(); }))
    {
        setWindowTitle(tr("Export"));
        resize(scaled(900), scaled(560));
        for (const Choice& choice : m_choices) m_list->addItem(choice.title);
        m_list->setFixedWidth(scaled(170));
        m_summary->setFixedHeight(scaled(120));
        m_preview->setReadOnly(true);
        m_preview->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_preview->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        m_save->setDefault(true);
        QVBoxLayout* right = column(nullptr);
        right->addWidget(m_summary);
        right->addLayout(row({m_optionLabel, m_option}));
        right->addWidget(m_preview, 1);
        QHBoxLayout* top = row({m_list});
        top->addLayout(right, 1);
        QVBoxLayout* layout = column(this, 8);
        layout->addLayout(top);
        layout->addLayout(row({nullptr, m_copy, m_save, pushButton("close", tr("Close"), this, [this] { reject(); })}));

        connect(m_list, &QListWidget::currentRowChanged, this, &ExportDialog::choose);
        connect(m_option, &QLineEdit::textEdited, this, [this](const QString& text) {
            QSettings().setValue(optionKey(), text);
            prepare();
        });
        connect(&view, &OfferView::shownChanged, this, &ExportDialog::prepare);
        connect(&workspace.planner(), &Planner::stateChanged, this, &ExportDialog::prepare);
        const auto last =
            std::ranges::find(m_choices, QSettings().value("export/format").toString().toStdString(), &Choice::name);
        m_list->setCurrentRow(last == m_choices.end() ? 0 : static_cast<int>(last - m_choices.begin()));
    }

private:
    const Choice& choice() const { return m_choices[std::max(0, m_list->currentRow())]; }
    QString optionKey() const { return qs("export/") + qs(choice().option.name); }

    void choose()
    {
        QSettings().setValue("export/format", qs(choice().name));
        m_optionLabel->setText(qs(choice().option.label));
        m_option->setAccessibleName(qs(choice().option.label));
        m_option->setText(QSettings().value(optionKey(), qs(choice().option.suggestion)).toString());
        for (QWidget* widget : std::initializer_list<QWidget*>{m_optionLabel, m_option})
            widget->setVisible(choice().option.member != nullptr);
        prepare();
    }

    void prepare()
    {
        m_work.stop();
        m_shown = m_view.shown();
        const bool isCurrent = m_workspace.planner().isSettled() && m_shown->plan == m_workspace.plan();
        show({}, m_view.error().isEmpty() ? m_workspace.planner().error() : m_view.error());
        if (!isCurrent || !m_view.error().isEmpty()) return;
        ExportOptions options;
        if (choice().option.member) options.*choice().option.member = m_option->text().toStdString();
        m_work.run(
            [shown = m_shown, write = choice().write, options](const std::stop_token& stop) {
                ExportOptions stoppable = options;
                stoppable.stop = stop;
                return write(*shown, stoppable);
            },
            [this](Exported exported) { show(std::move(exported), {}); },
            [this](const QString& error) { show({}, error); });
    }

    void show(Exported exported, const QString& error)
    {
        m_exported = std::move(exported);
        m_error = error;
        const bool isReady = !m_exported.bytes.empty();
        const std::string text = isReady && choice().isLaidOut
                                     ? "Save it to see it as it is laid out. It holds these picks:\n\n" +
                                           alignedText(pickSummary(*m_shown->plan))
                                     : m_exported.bytes.substr(0, mostPreviewBytes + 1);
        m_preview->setPlainText(qs(text) + (text.size() > mostPreviewBytes
                                                ? tr("\n\u2026 the preview ends here; Copy and Save give all of it")
                                                : QString()));
        m_preview->setPlaceholderText(error.isEmpty() ? tr("Waiting for the current plan\u2026") : QString());
        m_copy->setEnabled(isReady && choice().isText);
        m_copy->setText(tr("&Copy"));
        m_save->setEnabled(isReady);
        m_summary->rewrite();
    }

    void write(Prose& prose)
    {
        if (!m_error.isEmpty()) prose.paragraph(Prose::alarming("Cannot export: " + m_error.toStdString() + "."));
        if (m_exported.bytes.empty()) return;
        const Plan& plan = *m_shown->plan;
        prose.paragraph(Prose::strong(headline(plan)));
        prose.paragraph(Prose::text(plan.snapshot().isInvented()
                                        ? "The prices are invented."
                                        : fmt::format("The prices are {}.", priceAgeText(plan.snapshot().sources))));
        for (const std::string& note : m_exported.notes) prose.paragraph(Prose::alarming("! ") + Prose::text(note));
    }

    void copy()
    {
        QApplication::clipboard()->setText(qs(m_exported.bytes));
        m_copy->setText(tr("&Copied"));
    }

    void save()
    {
        // A refresh may land while the file is being named.
        const std::string bytes = m_exported.bytes;
        if (saveOrSay(this, askWhereToSave(this, tr("Export"), choice().fileName), bytes)) accept();
    }

    const Workspace& m_workspace;
    const OfferView& m_view;
    const std::vector<Choice> m_choices = choices();
    QListWidget* m_list;
    ProseView* m_summary;
    QLineEdit* m_option;
    QLabel* m_optionLabel;
    QPlainTextEdit* m_preview;
    QPushButton* m_copy;
    QPushButton* m_save;
    ShownPtr m_shown;
    Exported m_exported;
    QString m_error;
    Background m_work;
};

} // namespace

QDialog* exportDialog(Workspace& workspace, const OfferView& view, QWidget* parent)
{
    return selfDeleting(new ExportDialog(workspace, view, parent), "export");
}

} // namespace muster
