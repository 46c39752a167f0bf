#include "dialogs/import_dialog.h"

#include "dialogs/import_notice.h"
#include "dialogs/import_prices.h"
#include "dialogs/import_table.h"
#include "formats/io/json_reading.h"
#include "formats/io/workbook.h"
#include "state/background.h"
#include "state/remembered_mappings.h"
#include "state/workspace.h"
#include "widgets/controls.h"
#include "widgets/file_prompts.h"
#include "window/part_files.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QDialog>
#include <QFileInfo>
#include <QScreen>
#include <QSignalBlocker>

#include <algorithm>

namespace muster {
namespace {

struct NamedEncoding {
    const char* name;
    const char* title;
};

constexpr std::array<NamedEncoding, 16> encodings = {{{"", "UTF-8"},
                                                      {"windows-1252", "Western (Windows)"},
                                                      {"macintosh", "Western (Mac)"},
                                                      {"ibm850", "Western (DOS)"},
                                                      {"windows-1250", "Central European"},
                                                      {"windows-1257", "Baltic"},
                                                      {"windows-1251", "Cyrillic"},
                                                      {"windows-1253", "Greek"},
                                                      {"windows-1254", "Turkish"},
                                                      {"windows-1255", "Hebrew"},
                                                      {"windows-1256", "Arabic"},
                                                      {"windows-874", "Thai"},
                                                      {"shift_jis", "Japanese"},
                                                      {"gbk", "Chinese, simplified"},
                                                      {"big5", "Chinese, traditional"},
                                                      {"windows-949", "Korean"}}};

struct Opened {
    std::shared_ptr<const std::string> bytes;
    std::string encoding;
    /// Both are empty where the bytes are not in that encoding.
    std::vector<GridPtr> grids;
    std::shared_ptr<const Preview> preview;
};

/// With no encoding chosen, that of a remembered mapping serves where it brings out the mapping's headings.
Opened opened(std::shared_ptr<const std::string> bytes, const std::optional<std::string>& chosen, ImportKind kind,
              const std::vector<Mapping>& known, const std::string& fileName, const std::stop_token& stop)
{
    if (startsLikeJson(*bytes)) refuse("it is JSON, which has no columns to choose; open it as offers");
    std::vector<std::string> tries = {chosen.value_or("")};
    for (const Mapping& mapping : known)
        if (!chosen && std::ranges::count(tries, mapping.encoding) == 0) tries.push_back(mapping.encoding);
    for (const std::string& encoding : tries) {
        try {
            const std::vector<GridPtr> grids = gridsIn(*bytes, encoding, stop);
            const auto preview = std::make_shared<const Preview>(Preview::first(grids, kind, known, fileName, stop));
            if (encoding == tries.front() || (preview->isRemembered && preview->mapping.encoding == encoding))
                return {std::move(bytes), encoding, grids, preview};
        } catch (const WrongEncoding&) {
            // The dialog asks.
        }
    }
    return {std::move(bytes), tries.front()};
}

QString sentence(const std::string& clause)
{
    const QString text = qs(printable(clause));
    return text.left(1).toUpper() + text.mid(1) + u'.';
}

class ImportDialog : public QDialog {
public:
    /// `path` is empty for pasted text.
    ImportDialog(Workspace& workspace, QWidget* parent, QString path, std::shared_ptr<const std::string> pasted,
                 ImportKind kind, ImportDone done)
        : QDialog(parent), m_workspace(workspace), m_path(std::move(path)), m_done(std::move(done)),
          m_prices(new ImportPrices(workspace.document().accounts))
    {
        filled(selfDeleting(this, "import"), QPalette::Base);
        setWindowTitle(tr("Import"));
        m_opened.bytes = std::move(pasted);
        QVBoxLayout* layout = column(this);
        layout->setSpacing(0);
        layout->addLayout(topRow(kind));
        layout->addWidget(divider());
        layout->addWidget(m_table, 1);
        layout->addWidget(m_empty, 1);
        layout->addWidget(divider());
        layout->addLayout(middleRows());
        layout->addWidget(divider());
        layout->addWidget(bottomRow());
        // Only once it is in the dialog does Enter come back to it from an answer's button.
        m_import->setDefault(true);
        m_table->onAssigned = [this](std::size_t place, const std::string& target) {
            use(withTarget(preview().table, preview().mapping, place, target));
        };
        m_table->onRowChanged = [this] { showNotice(); };
        m_prices->onChanged = [this](const Mapping& mapping) { use(mapping); };
        m_prices->onRateChanged = [this] { showPreview(); };
        const QSize room = (parent ? parent->window()->size() : screen()->availableSize()) - QSize(48, 48);
        resize(QSize(scaled(1200), scaled(680)).boundedTo(room));
        showNothing(tr("Reading\u2026"), {});
        load(std::nullopt);
    }

    void accept() override
    {
        if (!m_import->isEnabled() || m_work.isBusy()) return;
        const Mapping mapping = finalMapping();
        Imported imported{mapping.kind, m_path};
        if (mapping.kind != ImportKind::Offers) imported.csv = converted(preview().table, mapping).sheet.csv();
        try {
            if (m_path.isEmpty() && mapping.kind == ImportKind::Offers) imported.path = keptAsFile(*m_opened.bytes);
        } catch (const InputError& error) {
            return showError(this, qs(error.what()));
        }
        keepRates();
        (m_remember->isChecked() ? rememberMapping : forgetMapping)(mapping);
        if (mapping.kind == ImportKind::Offers) confirmImport(imported.path, mapping);
        QDialog::accept();
        m_done(imported);
    }

private:
    const Preview& preview() const { return *m_opened.preview; }
    ImportKind kind() const { return importKinds[static_cast<std::size_t>(m_kind->currentIndex())]; }
    std::string fileName() const { return QFileInfo(m_path).fileName().toStdString(); }

    /// Saved, since the sheet has no prices without them when it is reopened.
    void keepRates()
    {
        const auto& rates = m_prices->accounts().rates;
        if (rates == m_workspace.document().accounts.rates) return;
        const bool hadEdits = m_workspace.isEdited(Part::Accounts);
        m_workspace.edit(tr("Set exchange rate"), [&](Document& document) {
            for (const auto& [code, rate] : rates) document.accounts.rates[code] = rate;
        });
        if (!hadEdits) keepAccounts(m_workspace, this);
    }

    Mapping finalMapping() const
    {
        Mapping mapping = preview().mapping;
        mapping.encoding = m_opened.encoding;
        mapping.provider = m_provider->isVisibleTo(this) ? m_provider->text().trimmed().toStdString() : "";
        return mapping;
    }

    QLayout* topRow(ImportKind first)
    {
        auto* titles = new QVBoxLayout;
        titles->setSpacing(scaled(2));
        titles->addWidget(m_title);
        titles->addLayout(row({new IconLabel(Icon::File), m_source}));
        m_source->setFont(fontOf(Type::Caption));
        QHBoxLayout* line = row({});
        line->setSpacing(scaled(space::padding));
        line->setContentsMargins(scaled(space::padding), scaled(space::wide), scaled(space::padding),
                                 scaled(space::wide));
        line->addLayout(titles, 1);
        const auto add = [&](QWidget* control, const QString& text, int width) {
            auto* pair = new QWidget;
            QLabel* label = styledLabel(text, Type::Body, QPalette::PlaceholderText);
            label->setBuddy(control);
            control->setFixedWidth(scaled(width));
            pair->setLayout(row({label, control}));
            pair->layout()->setSpacing(scaled(space::gap));
            line->addWidget(pair);
        };
        add(m_kind, tr("Import &as"), 116);
        add(m_provider, tr("&Provider"), 110);
        add(m_sheet, tr("&Sheet"), 150);
        add(m_encoding, tr("&Encoding"), 160);
        add(m_headings, tr("&Headings in"), 88);

        m_kind->addItems({tr("Offers"), tr("My machines"), tr("Running"), tr("Jobs")});
        m_kind->setCurrentIndex(static_cast<int>(first));
        for (const NamedEncoding& each : encodings) m_encoding->addItem(tr(each.title), qs(each.name));
        m_encoding->setPlaceholderText(tr("Choose\u2026"));
        connect(m_encoding, &QComboBox::currentIndexChanged, this,
                [this] { load(m_encoding->currentData().toString().toStdString()); });
        connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
            if (m_opened.preview) start(preview().table);
        });
        connect(m_sheet, &QComboBox::currentIndexChanged, this,
                [this](int index) { start(RawTable::likeliestIn({m_opened.grids[static_cast<std::size_t>(index)]})); });
        connect(m_headings, &QComboBox::currentIndexChanged, this, [this](int index) {
            start({preview().table.grid(), static_cast<std::size_t>(index)});
        });
        return line;
    }

    QLayout* middleRows()
    {
        auto* rows = new QVBoxLayout;
        rows->setContentsMargins(scaled(space::padding), scaled(space::gap), scaled(space::padding),
                                 scaled(space::wide));
        rows->setSpacing(scaled(space::gap));
        rows->addWidget(m_prices);
        rows->addSpacing(scaled(space::tight));
        rows->addWidget(m_notice);
        rows->addWidget(m_notes);
        m_notes->setFont(fontOf(Type::Caption));
        return rows;
    }

    QWidget* bottomRow()
    {
        m_remember->setChecked(true);
        QHBoxLayout* line = row({m_mark, m_count, m_skipped});
        line->addWidget(m_reason, 1);
        for (QWidget* control : QWidgetList{m_remember, m_save, m_cancel, m_import}) {
            line->addSpacing(scaled(space::tight));
            line->addWidget(control);
        }
        line->setContentsMargins(scaled(space::padding), scaled(14), scaled(space::padding), scaled(14));
        auto* bar = filled(new QWidget, QPalette::Window);
        bar->setLayout(line);
        return bar;
    }

    void load(const std::optional<std::string>& encoding)
    {
        m_work.run(
            [path = m_path, bytes = m_opened.bytes, encoding, kind = kind(), known = m_known,
             name = fileName()](const std::stop_token& stop) {
                return opened(bytes ? bytes : std::make_shared<const std::string>(readBytes(path, GridSize::mostBytes)),
                              encoding, kind, known, name, stop);
            },
            [this](Opened read) {
                m_opened = std::move(read);
                if (m_opened.preview) return begin();
                askForEncoding();
            },
            [this](const QString& error) { fail(error); });
    }

    /// With other headings, or as another kind.
    void start(const RawTable& table)
    {
        work([table, kind = kind(), known = m_known,
              name = fileName()](const std::stop_token& stop) { return Preview::of(table, kind, known, name, stop); },
             &ImportDialog::begin);
    }

    void use(const Mapping& mapping)
    {
        work([table = preview().table, mapping](const std::stop_token& stop) { return Preview(table, mapping, stop); },
             &ImportDialog::showAnswered);
    }

    void work(std::function<Preview(const std::stop_token&)> make, void (ImportDialog::*then)())
    {
        m_work.run([make = std::move(make)](
                       const std::stop_token& stop) { return std::make_shared<const Preview>(make(stop)); },
                   [this, then](std::shared_ptr<const Preview> made) {
                       m_opened.preview = std::move(made);
                       (this->*then)();
                   },
                   [this](const QString& error) { fail(error); });
    }

    void fail(const QString& error)
    {
        m_opened.preview = nullptr;
        showNothing(tr("This cannot be imported"), sentence(error.toStdString()));
    }

    void showNothing(const QString& title, const QString& advice)
    {
        showTitle({});
        m_empty->say(title, advice);
        m_empty->show();
        for (QWidget* part :
             QWidgetList{m_table, m_prices, m_notice, m_notes, m_mark, m_count, m_skipped, m_provider->parentWidget(),
                         m_sheet->parentWidget(), m_encoding->parentWidget(), m_headings->parentWidget()})
            part->hide();
        m_reason->say({});
        m_save->setEnabled(false);
        m_import->setEnabled(false);
    }

    void showTitle(const QString& more)
    {
        const QStringList titles = {tr("Import offers"), tr("Import my machines"), tr("Import running instances"),
                                    tr("Import jobs")};
        m_title->setText(titles[m_kind->currentIndex()]);
        m_source->say((m_path.isEmpty() ? tr("Pasted cells") : qs(fileName())) + more);
    }

    void askForEncoding()
    {
        showNothing(tr("This file is not %1 text").arg(m_opened.encoding.empty() ? qs("UTF-8") : qs(m_opened.encoding)),
                    tr("Excel saves plain CSV in the encoding of its language. Choose that, and check the accents and "
                       "currency signs in the preview."));
        const QSignalBlocker blocker(m_encoding);
        m_encoding->setCurrentIndex(-1);
        m_encoding->parentWidget()->show();
        m_notice->say(Tone::Warning, {{}, {}, tr("Which encoding is it in? Others are in the list above.")},
                      {{m_encoding->itemText(1), [this] { load(encodings[1].name); }}});
        m_notice->show();
        m_notice->stops().front()->setFocus();
    }

    /// Shows a sheet for the first time.
    void begin()
    {
        const RawTable& table = preview().table;
        const auto fill = [](QComboBox* box, const QStringList& items, qsizetype index) {
            const QSignalBlocker blocker(box);
            if (!items.isEmpty()) setItems(*box, items);
            box->setCurrentIndex(static_cast<int>(index));
        };
        QStringList sheets;
        for (const GridPtr& grid : m_opened.grids) sheets << qs(printable(grid->name));
        QStringList lines;
        for (const RawRow& each : table.grid()->rows)
            if (lines.size() < static_cast<qsizetype>(RawTable::rowsAboveHeadings))
                lines << tr("Row %1").arg(each.line);
        fill(m_kind, {}, static_cast<int>(preview().mapping.kind));
        fill(m_sheet, sheets, std::ranges::find(m_opened.grids, table.grid()) - m_opened.grids.begin());
        fill(m_headings, lines, static_cast<qsizetype>(table.headingRow()));
        fill(m_encoding, {}, std::max(0, m_encoding->findData(qs(m_opened.encoding))));
        m_sheet->parentWidget()->setVisible(sheets.size() > 1);
        m_encoding->parentWidget()->setVisible(!m_path.isEmpty() && !startsLikeWorkbook(*m_opened.bytes));
        if (!m_provider->isModified()) m_provider->setText(qs(preview().mapping.provider));
        showTitle(qs(" \u00b7 " + counted(static_cast<double>(table.rows().size()), "row")) +
                  (preview().isRemembered ? tr(" \u00b7 read as last time") : QString()));
        const bool wasEmpty = m_table->isHidden();
        m_empty->hide();
        for (QWidget* part : QWidgetList{m_table, m_notice, m_mark, m_count, m_headings->parentWidget()}) part->show();
        showPreview();
        if (wasEmpty && !m_encoding->hasFocus()) focusNextStep();
    }

    void showAnswered()
    {
        const bool wasAnswering = m_notice->isAncestorOf(focusWidget());
        showPreview();
        if (wasAnswering) focusNextStep();
    }

    void focusNextStep()
    {
        QWidget* next = !m_notice->stops().isEmpty()       ? m_notice->stops().front()
                        : m_import->isEnabled()            ? m_import
                        : !m_prices->missingRate().empty() ? m_prices->rateField()
                                                           : m_table->stops().front();
        next->setFocus();
    }

    QString reading(std::size_t place) const
    {
        if (kind() != ImportKind::Offers) return qs(printable(preview().hardwareOf(place)));
        QStringList prices;
        for (const RowPrice& quote : preview().result.rows[place].quotes) {
            const double hourly = m_prices->shownHourly(quote);
            if (!isKnown(hourly)) return qs("\u2013");
            const bool hasPartsOfCents = hourly < 0.995 && std::fabs(std::remainder(hourly, 0.01)) > 1e-6;
            prices << (quote.isSpot ? tr("spot ") : QString()) + qs(groupedNumber(hourly, hasPartsOfCents ? 4 : 2));
        }
        return prices.join(qs("  \u00b7  "));
    }

    void showPreview()
    {
        const Mapping& mapping = preview().mapping;
        m_provider->parentWidget()->setVisible((kind() == ImportKind::Offers || kind() == ImportKind::Running) &&
                                               !mapping.columnFilling("provider"));
        m_prices->present(m_opened.preview);
        m_table->present(m_opened.preview,
                         kind() == ImportKind::Offers ? qs(inDisplayCurrency("$/machine-hour")) : m_kind->currentText(),
                         [this](std::size_t place) {
                             return m_opened.preview && place < preview().result.rows.size() ? reading(place)
                                                                                             : QString();
                         });
        QStringList notes;
        for (const std::string& note : preview().result.notes) notes << sentence(note);
        m_notes->say(notes.mid(0, 3).join(u' '));
        showSummary();
        showNotice();
    }

    std::optional<std::size_t> firstRowThat(const std::function<bool(const RowOutcome&)>& holds) const
    {
        const std::vector<RowOutcome>& rows = preview().result.rows;
        const auto found = std::ranges::find_if(rows, holds);
        return found == rows.end() ? std::nullopt : std::optional<std::size_t>(found - rows.begin());
    }

    std::optional<std::size_t> firstSkipped() const
    {
        return firstRowThat([&](const RowOutcome& each) {
            return !each.fault.empty() && (kind() == ImportKind::Offers || !each.isAside);
        });
    }

    void showSummary()
    {
        const Conversion& result = preview().result;
        const QString made = qs(counted(static_cast<double>(result.sheet.rows.size()), kindNoun(kind())));
        const bool isAsking = !preview().questions.empty() || !m_prices->missingRate().empty();
        const bool isReady = preview().isReady() && !isAsking;
        const auto skipped = preview().questions.empty() ? firstSkipped() : std::nullopt;
        m_mark->setIcon(isReady    ? Icon::Check
                        : isAsking ? Icon::Help
                                   : Icon::Error,
                        isReady    ? Tone::Good
                        : isAsking ? Tone::Warning
                                   : Tone::Error);
        m_count->setText(
            !preview().questions.empty()
                ? tr("%1 to answer").arg(qs(counted(static_cast<double>(preview().questions.size()), "question")))
                : made + (skipped ? qs(",") : QString()));
        m_skipped->setText((kind() == ImportKind::Offers ? tr("%1 skipped:") : tr("%1 to mend:"))
                               .arg(qs(counted(result.skipped.count(), "row"))));
        m_skipped->setAccessibleName(m_skipped->text());
        m_skipped->setVisible(skipped.has_value());
        m_reason->say(
            skipped
                ? tr("in row %1, %2.").arg(preview().table.rows()[*skipped].line).arg(qs(result.rows[*skipped].fault))
                : QString());
        m_save->setEnabled(true);
        m_import->setEnabled(isReady);
        m_import->setText(isReady ? tr("Import %1").arg(made) : tr("Import"));
        m_import->setAccessibleName(m_import->text());
    }

    void showNotice()
    {
        if (!m_opened.preview) return;
        if (!preview().questions.empty()) {
            const Question& question = preview().questions.front();
            std::vector<ImportNotice::Choice> choices;
            for (const LikelyAnswer& answer : question.answers)
                choices.push_back({qs(answer.label), [this, mapping = answer.mapping] { use(mapping); }});
            m_notice->say(Tone::Warning, {{}, {}, qs(question.text)}, choices);
        } else if (const std::string code = m_prices->missingRate(); !code.empty()) {
            m_notice->say(Tone::Warning,
                          {{},
                           {},
                           tr("What is one %1 in US dollars? Type the exchange rate, which is kept with your accounts.")
                               .arg(qs(code))});
        } else {
            explainRow();
        }
        QWidgetList stops = QWidgetList{m_headings} + m_table->stops();
        for (QWidget* part : m_prices->findChildren<QWidget*>())
            if (part->window() == this && !qobject_cast<QLabel*>(part)) stops << part;
        stops += m_notice->stops() + QWidgetList{m_skipped, m_remember, m_save, m_cancel, m_import};
        for (qsizetype place = 1; place < stops.size(); ++place) setTabOrder(stops[place - 1], stops[place]);
    }

    /// The chosen one, or the one that stands in the way, or the first.
    void explainRow()
    {
        auto place = m_table->currentRow();
        if (!place && !preview().isReady()) place = firstSkipped();
        if (!place) place = firstRowThat([](const RowOutcome& each) { return each.made.has_value(); });
        if (!place) return m_notice->say(Tone::Error, {{}, {}, tr("There are no rows under these headings.")});
        const RowOutcome& outcome = preview().result.rows[*place];
        const QString name = tr("Row %1: ").arg(preview().table.rows()[*place].line);
        QStringList parts = outcome.quotes.empty() ? QStringList() : m_prices->working(outcome.quotes.front());
        if (!parts.isEmpty()) {
            parts.front() = (name + parts.front()).trimmed();
            return m_notice->say(Tone::Info, parts);
        }
        const bool blocks = !outcome.fault.empty() && !outcome.isAside && kind() != ImportKind::Offers;
        const QString text =
            outcome.fault.empty() ? qs(printable(preview().hardwareOf(*place))) : qs(outcome.fault) + u'.';
        m_notice->say(
            blocks ? Tone::Error : Tone::Info,
            {{}, {}, name + text + (blocks ? tr(" Mend it in the sheet, or ignore its column.") : QString())});
    }

    /// Each in turn.
    void showNextSkipped()
    {
        const std::vector<RowOutcome>& rows = preview().result.rows;
        const std::size_t last = m_table->currentRow().value_or(rows.size() - 1);
        for (std::size_t step = 1; step <= rows.size(); ++step)
            if (const std::size_t place = (last + step) % rows.size(); !rows[place].fault.empty())
                return m_table->showRow(place);
    }

    void saveMapping()
    {
        const QString stem = m_path.isEmpty() ? qs("sheet") : QFileInfo(m_path).completeBaseName();
        const QString path = askWhereToSave(this, tr("Save Mapping"), stem + qs("-map.toml"));
        if (!path.isEmpty()) saveOrSay(this, path, mappingText(finalMapping()));
    }

    Workspace& m_workspace;
    QString m_path;
    ImportDone m_done;
    std::vector<Mapping> m_known = rememberedMappings();
    Opened m_opened;
    Background m_work;

    QLabel* m_title = styledLabel({}, Type::Title);
    ShortLabel* m_source = named(new ShortLabel(QPalette::PlaceholderText), "source", tr("The sheet"));
    QComboBox* m_kind = comboBox("kind", tr("Import as"));
    QLineEdit* m_provider = named(new QLineEdit, "provider", tr("Provider"));
    QComboBox* m_sheet = comboBox("sheet", tr("Sheet"));
    QComboBox* m_encoding = comboBox("encoding", tr("Encoding"));
    QComboBox* m_headings = comboBox("headings", tr("Headings in"));
    ImportTable* m_table = new ImportTable;
    EmptyState* m_empty = named(new EmptyState(Icon::Import, {}, {}), "empty", tr("Why there is no preview"));
    ImportPrices* m_prices;
    ImportNotice* m_notice = new ImportNotice;
    Note* m_notes = new Note;
    IconLabel* m_mark = new IconLabel(Icon::Check);
    QLabel* m_count = heading({});
    QPushButton* m_skipped = linkButton("skipped", {}, this, [this] { showNextSkipped(); });
    ShortLabel* m_reason = named(new ShortLabel, "reason", {});
    QCheckBox* m_remember = named(new QCheckBox(tr("&Remember mapping")), "remember", tr("Remember mapping"));
    QPushButton* m_save = pushButton("save", tr("Save &Mapping\u2026"), this, [this] { saveMapping(); });
    QPushButton* m_cancel = pushButton("cancel", tr("Cancel"), this, [this] { reject(); });
    QPushButton* m_import = primaryButton("accept", tr("Import"), this, [this] { accept(); });
};

} // namespace

void showImport(Workspace& workspace, QWidget* parent, const QString& path, ImportKind kind, ImportDone done)
{
    (new ImportDialog(workspace, parent, path, nullptr, kind, std::move(done)))->open();
}

void showPasteImport(Workspace& workspace, QWidget* parent, const QString& text, ImportKind kind, ImportDone done)
{
    const auto pasted = std::make_shared<const std::string>(text.toStdString());
    (new ImportDialog(workspace, parent, {}, pasted, kind, std::move(done)))->open();
}

} // namespace muster
