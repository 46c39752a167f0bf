#include "files/file_commands.h"

#include "dialogs/dialogs.h"
#include "dialogs/part_files.h"
#include "engine/base/text.h"
#include "engine/policy/job_fields.h"
#include "formats/import/conversion.h"
#include "formats/import/named_columns.h"
#include "formats/import/table_files.h"
#include "formats/io/files.h"
#include "formats/models/model_config.h"
#include "formats/policy/policy_toml.h"
#include "formats/tools/tool_formats.h"
#include "policy/model_field.h"
#include "state/document/part_text.h"
#include "state/document/sheet_kind.h"
#include "state/models/tool_files.h"
#include "state/session/recent_files.h"
#include "widgets/file_prompts.h"
#include "widgets/page_parts.h"
#include "widgets/parts.h"

#include <QFileInfo>
#include <QMessageBox>

namespace muster {
namespace {

constexpr std::string_view sheetPatterns = "*.csv *.tsv *.txt *.xlsx *.ods";

/// Stays until it is closed, since it says what was left out, but holds nothing up.
void showImportRemarks(QWidget& window, QString text, const std::vector<std::string>& remarks)
{
    for (const std::string& remark : remarks) text += qs("\n\n") + withCapital(remark);
    auto* box = new QMessageBox(QMessageBox::Information, qs("Muster"), text, QMessageBox::Close, &window);
    box->setObjectName(qs("import-remarks"));
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setModal(false);
    box->show();
}

} // namespace

void FileCommands::fillRecentMenu(QMenu& menu)
{
    menu.clear();
    const auto add = [&](const QString& title, const QStringList& paths,
                         const std::function<void(const QString&)>& open) {
        if (paths.isEmpty()) return;
        if (!menu.isEmpty()) menu.addSeparator();
        menu.addAction(title)->setEnabled(false);
        for (const QString& path : paths)
            menu.addAction(withoutMnemonic(printable(path.right(80).toStdString())), this,
                           [open, path] { open(path); });
    };
    add(tr("Policies"), recentFiles(Part::Policy), [this](const QString& path) { openPolicy(path); });
    add(tr("Offers"), recentOffers(), [this](const QString& path) { addOffers({path}); });
    add(tr("Saved plans"), recentPlans(), [this](const QString& path) { openPlan(path); });
    for (const SheetKind& kind : SheetKind::all())
        add(withCapital(titleOf(kind.part).toStdString()), recentFiles(kind.part),
            [this, part = kind.part](const QString& path) { openTable(part, path); });
    add(tr("Accounts"), recentFiles(Part::Accounts), [this](const QString& path) {
        if (mayDiscardParts({Part::Accounts})) openAccounts(m_workspace, &m_window, path);
    });
    menu.setEnabled(!menu.isEmpty());
}

void FileCommands::adopt(const QString& title, const Policy& policy, const QString& path, const std::string& text)
{
    Document opened = m_workspace.document();
    opened.policy = policy;
    m_workspace.open(title, opened, {{Part::Policy, opened, path, text}});
}

void FileCommands::adoptPolicy(const QString& title, const Policy& policy)
{
    if (mayDiscard(false)) adopt(title, policy, {}, {});
}

void FileCommands::openPolicy(const QString& path)
{
    // Asked first, since the answer may be to save to this very file.
    if (path.isEmpty() || !mayDiscard(false)) return;
    try {
        const auto [policy, text] = parseFile(
            path, [](const std::string& read) { return std::pair(parsePolicy(read), read); }, limits::policyBytes);
        adopt(tr("Open policy"), policy, QFileInfo(path).absoluteFilePath(), text);
    } catch (const InputError& error) {
        showError(&m_window, qs(error.what()));
    }
}

bool FileCommands::savePolicy(bool asksWhere) { return savePart(m_workspace, &m_window, Part::Policy, asksWhere); }

void FileCommands::openToolFiles(const QStringList& paths, std::optional<Part> only)
{
    const auto adoptAll = [this](const ToolSheets& read) {
        Document opened = m_workspace.document();
        std::vector<std::string> counts;
        for (const auto& [part, sheet] : read.sheets) {
            const SheetKind kind = SheetKind::of(part);
            opened.*kind.member = sheet;
            counts.push_back(counted(itemsIn(sheet, kind.importKind), kindNoun(kind.importKind)));
        }
        // Owned machines are in no cloud's region.
        if (read.jobsShareFiles && opened.inventory.rows.empty()) {
            opened.policy = asKind(opened.policy, JobKind::Jobs);
            keepToOneRegion(opened.policy);
        }
        // They get no path, since saving over a tool's output would lose it.
        std::vector<Origin> origins;
        origins.reserve(read.sheets.size());
        for (const auto& each : read.sheets) origins.push_back({each.first, opened});
        m_workspace.open(tr("Import"), opened, origins);
        const QString news = counts.empty() ? tr("There was nothing to import.")
                                            : tr("Imported %1 into My machines.").arg(qs(joined(counts, " and ")));
        if (read.warnings.empty())
            showNews(&m_window, news);
        else
            showImportRemarks(m_window, news, read.warnings);
    };
    Background& work = only ? m_openingTables[static_cast<std::size_t>(*only)] : m_openingToolFiles;
    work.run([paths, only](const std::stop_token& stop) { return readToolFiles(paths, only, stop); }, adoptAll,
             [this](const QString& error) { showError(&m_window, error); });
}

void FileCommands::addOffers(const QStringList& files)
{
    QStringList toolFiles;
    QStringList paths;
    for (const QString& file : files) (holdsToolTable(file) ? toolFiles : paths) << file;
    if (!toolFiles.isEmpty()) openToolFiles(toolFiles);
    if (paths.isEmpty()) return;
    m_workspace.addOffers(paths, [=, this](const QStringList& foreign) { previewThenOpen(foreign, paths); });
}

void FileCommands::previewThenOpen(QStringList toPreview, const QStringList& offers)
{
    if (offers.isEmpty()) return;
    if (toPreview.isEmpty()) return m_workspace.addOffers(offers);
    const QString path = toPreview.takeFirst();
    showImport(
        m_workspace, &m_window, path, ImportKind::Offers,
        [this, toPreview, offers](const Imported& imported) {
            QStringList rest = offers;
            if (imported.kind != ImportKind::Offers) {
                rest.removeOne(imported.path);
                takeImported(imported);
            }
            previewThenOpen(toPreview, rest);
        },
        offers.size() > 1 ? Company::Others : Company::OpenOffers);
}

void FileCommands::importCells(const QString& text, ImportKind kind)
{
    if (const ToolFormat* format = toolFormatOf(text.toStdString()))
        showError(&m_window,
                  tr("This is a list of %1. Save it as a file, and drop that on the window.").arg(qs(format->title)));
    else if (text.trimmed().contains(u'\n'))
        showPasteImport(m_workspace, &m_window, text, kind, std::bind_front(&FileCommands::takeImported, this));
    else
        showNews(&m_window, tr("Copy a sheet's cells with their headings, and paste again."));
}

void FileCommands::takeImported(const Imported& imported)
{
    if (imported.kind == ImportKind::Offers) return m_workspace.addOffers({imported.path});
    const SheetKind kind = SheetKind::of(imported.kind);
    try {
        const Sheet sheet = kind.fromText(imported.csv);
        if (imported.path.isEmpty())
            m_workspace.edit(tr("Paste"), [&](Document& document) {
                (document.*kind.member).append(sheet);
                kind.fromText((document.*kind.member).csv()); // Refuses a name that is there already.
            });
        else // Saving over the user's sheet would lose its headings.
            adoptTable(kind.part, sheet, imported.path, false);
        showNews(&m_window, tr("Imported %1 into My machines.")
                                .arg(qs(counted(itemsIn(sheet, imported.kind), kindNoun(imported.kind)))));
    } catch (const BadRow& row) {
        showError(&m_window, tr("Nothing was imported: %1.").arg(qs(row.fault().what())));
    } catch (const InputError& error) {
        showError(&m_window, tr("Nothing was imported: %1.").arg(qs(error.what())));
    }
}

void FileCommands::askAndOpenTable(Part part)
{
    openTable(part, askForFile(&m_window, tr("Import the %1").arg(titleOf(part)),
                               tr("Tables (%1 *.json)").arg(qs(sheetPatterns))));
}

void FileCommands::openTable(Part part, const QString& path)
{
    if (path.isEmpty()) return;
    if (toolFormatOfFile(path)) return openToolFiles({path}, part);
    const SheetKind kind = SheetKind::of(part);
    m_openingTables[static_cast<std::size_t>(part)].run(
        [path, kind,
         named = columnsNamedBy(m_workspace.document().policy)](const std::stop_token&) -> std::optional<Sheet> {
            if (needsImport(path, kind.importKind, named)) return std::nullopt;
            Sheet sheet = kind.fromFile(path);
            kind.fromText(sheet.csv()); // Refuses what could be opened but not edited.
            return sheet;
        },
        [this, path, kind](const std::optional<Sheet>& sheet) {
            if (!sheet)
                return showImport(m_workspace, &m_window, path, kind.importKind,
                                  std::bind_front(&FileCommands::takeImported, this));
            // Only CSV is written, so a file of another format is not offered for saving over.
            adoptTable(kind.part, *sheet, path, path.endsWith(u".csv", Qt::CaseInsensitive));
        },
        [this](const QString& error) { showError(&m_window, error); });
}

void FileCommands::adoptTable(Part part, const Sheet& sheet, const QString& path, bool savesThere)
{
    Document opened = m_workspace.document();
    opened.*SheetKind::of(part).member = sheet;
    const QString fullPath = QFileInfo(path).absoluteFilePath();
    m_workspace.open(tr("Open %1").arg(titleOf(part)), opened, {{part, opened, savesThere ? fullPath : QString()}});
    rememberFile(part, fullPath);
}

void FileCommands::askAndAddPrices()
{
    addOffers(askForFiles(&m_window, tr("Add Prices"),
                          tr("Quotes, sheets and catalogs (%1 *.json *.jsonl *.yml *.yaml)").arg(qs(sheetPatterns))));
}

void FileCommands::askAndAddCatalogs()
{
    if (const QString folder = askForFolder(&m_window, tr("A Folder of SkyPilot Catalogs")); !folder.isEmpty())
        m_workspace.addOffers({folder});
}

void FileCommands::openExampleLab()
{
    if (!mayDiscardParts({Part::Policy, Part::Inventory, Part::Workload, Part::Running})) return;
    const Document example = exampleLab();
    Document lab = m_workspace.document();
    lab.policy = example.policy;
    for (const SheetKind& sheet : SheetKind::all()) lab.*sheet.member = example.*sheet.member;
    std::vector<Origin> origins;
    for (const Part part : allParts)
        if (part != Part::Accounts) origins.push_back({part, lab});
    m_workspace.open(tr("Open the example lab"), lab, origins);
}

QString FileCommands::askForPlan(const QString& title)
{
    return askForFile(&m_window, title, tr("Saved plans (*.muster *.json)"));
}

void FileCommands::openPlan(const QString& path)
{
    if (path.isEmpty() || !mayDiscard(true)) return;
    m_workspace.openSavedPlan(path);
}

void FileCommands::savePlan()
{
    const PlanPtr plan = m_workspace.plan();
    const Document document = m_workspace.document();
    const std::array held = {m_workspace.origin(Part::Policy), m_workspace.origin(Part::Running)};
    const QString path = askWhereToSave(&m_window, tr("Save Plan"), qs("plan.muster"));
    if (path.isEmpty()) return;
    m_saving.run(
        [plan, path, scenarios = document.scenarios](const std::stop_token&) {
            writeFile(path, savedPlanText(*plan, scenarios));
            return path;
        },
        [this, document, held](const QString& written) {
            saySaved(&m_window, written);
            rememberPlan(written);
            // A part that has a file of its own still differs from that.
            for (const OriginPtr& origin : held)
                if (origin->path.isEmpty()) m_workspace.markSaved(origin, {origin->part, document});
        },
        [this](const QString& error) { showError(&m_window, error); });
}

void FileCommands::compare(bool asksForSecond)
{
    const PlanPtr current = m_workspace.plan();
    const QString older = askForPlan(tr("The Older Plan"));
    const QString newer = asksForSecond && !older.isEmpty() ? askForPlan(tr("The Newer Plan")) : QString();
    if (older.isEmpty() || (asksForSecond && newer.isEmpty())) return;
    m_comparing.run(
        [=](const std::stop_token&) {
            return compared(readSavedPlan(older).plan, newer.isEmpty() ? current : readSavedPlan(newer).plan);
        },
        [this](const PlanComparison& comparison) { compareDialog(comparison, &m_window)->open(); },
        [this](const QString& error) { showError(&m_window, error); });
}

void FileCommands::openAny(const QStringList& paths, const QStringList& addedOffers)
{
    QStringList offers = addedOffers;
    for (const QString& path : paths) {
        if (path.endsWith(u".toml", Qt::CaseInsensitive))
            openPolicy(path);
        else if (path.endsWith(u".muster", Qt::CaseInsensitive))
            openPlan(path);
        else if (isModelFile(path))
            openModelFile(m_workspace, m_window, path);
        else
            offers << path;
    }
    addOffers(offers);
}

bool FileCommands::mayDiscard(bool includesAll)
{
    return includesAll ? mayDiscardParts({Part::Policy, Part::Inventory, Part::Workload, Part::Running, Part::Accounts})
                       : mayDiscardParts({Part::Policy});
}

bool FileCommands::mayDiscardParts(std::initializer_list<Part> parts)
{
    return std::ranges::all_of(parts, [this](Part part) {
        if (!m_workspace.isEdited(part)) return true;
        const auto answer = QMessageBox::question(
            &m_window, qs("Muster"), tr("There are unsaved edits to the %1. Save them?").arg(titleOf(part)),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        return answer == QMessageBox::Discard ||
               (answer == QMessageBox::Save && savePart(m_workspace, &m_window, part, false));
    });
}

} // namespace muster
