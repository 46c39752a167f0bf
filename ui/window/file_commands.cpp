#include "window/file_commands.h"

#include "dialogs/dialogs.h"
#include "formats/io/files.h"
#include "formats/policy/policy_rewrite.h"
#include "formats/policy/policy_toml.h"
#include "pages/sheet_editor.h"
#include "widgets/file_prompts.h"
#include "widgets/parts.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

namespace muster {
namespace {

constexpr qsizetype recentCount = 8;

void remember(const QString& path)
{
    QStringList recent = FileCommands::recentPolicies();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, recentCount));
}

/// Empty where there is no file to lose. One that cannot be read has no text.
std::optional<std::string> textOnDisk(const QString& path)
{
    if (!QFileInfo(path).isFile()) return std::nullopt;
    try {
        return readText(path, limits::policyBytes);
    } catch (const InputError&) {
        return std::string();
    }
}

bool isPolicy(const std::string& text)
{
    try {
        parsePolicy(text);
        return !text.empty();
    } catch (const InputError&) {
        return false;
    }
}

/// Save overwrites it, and SaveAll stands for saving elsewhere.
int askAboutChangedFile(QWidget& window, const QString& path)
{
    QMessageBox box(QMessageBox::Warning, qs("Muster"),
                    QObject::tr("%1 has changed on disk since it was opened. Overwriting it replaces its settings "
                                "with those shown here.")
                        .arg(QFileInfo(path).fileName()),
                    QMessageBox::Save | QMessageBox::SaveAll | QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Save)->setText(QObject::tr("&Overwrite"));
    box.button(QMessageBox::SaveAll)->setText(QObject::tr("Save &As\u2026"));
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec();
}

} // namespace

QStringList FileCommands::recentPolicies() { return QSettings().value("recent").toStringList(); }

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
        const QString fullPath = QFileInfo(path).absoluteFilePath();
        adopt(tr("Open policy"), policy, fullPath, text);
        remember(fullPath);
    } catch (const InputError& error) {
        showError(&m_window, qs(error.what()));
    }
}

bool FileCommands::savePolicy(bool asksWhere)
{
    const OriginPtr origin = m_workspace.origin(Part::Policy);
    const Document document = m_workspace.document();
    const QString path =
        asksWhere || origin->path.isEmpty()
            ? askWhereToSave(&m_window, tr("Save Policy"), origin->path.isEmpty() ? qs("policy.toml") : origin->path)
            : origin->path;
    const std::optional<std::string> onDisk = path == origin->path ? textOnDisk(path) : std::nullopt;
    if (onDisk && onDisk != origin->text) {
        const int answer = askAboutChangedFile(m_window, path);
        if (answer != QMessageBox::Save) return answer == QMessageBox::SaveAll && savePolicy(true);
    }
    const std::string text = rewrittenPolicy(onDisk && isPolicy(*onDisk) ? *onDisk : origin->text, document.policy);
    // Left alone, a file keeps even its encoding.
    if (onDisk && textOnDisk(path) == text)
        saySaved(&m_window, path);
    else if (!saveOrSay(&m_window, path, text))
        return false;
    m_workspace.markSaved(origin, {Part::Policy, document, path, text});
    remember(path);
    return true;
}

void FileCommands::askAndOpenOffers(bool keepsOthers)
{
    const QStringList paths = askForFiles(&m_window, keepsOthers ? tr("Add Offers") : tr("Open Offers"),
                                          tr("Offers (*.csv *.tsv *.txt *.json *.jsonl)"));
    if (!paths.isEmpty()) m_workspace.openOffers(paths, keepsOthers);
}

void FileCommands::askAndAddCatalogs()
{
    if (const QString folder = askForFolder(&m_window, tr("A Folder of SkyPilot Catalogs")); !folder.isEmpty())
        m_workspace.openOffers({folder}, true);
}

void FileCommands::openExampleLab()
{
    if (!mayDiscard(true)) return;
    Document lab = exampleLab();
    lab.accounts = m_workspace.document().accounts;
    lab.scenarios = m_workspace.document().scenarios;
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

void FileCommands::openAny(const QStringList& paths)
{
    QStringList offers;
    for (const QString& path : paths) {
        if (path.endsWith(u".toml", Qt::CaseInsensitive))
            openPolicy(path);
        else if (path.endsWith(u".muster", Qt::CaseInsensitive))
            openPlan(path);
        else
            offers << path;
    }
    if (!offers.isEmpty()) m_workspace.openOffers(offers, false);
}

bool FileCommands::mayDiscard(bool includesSheets)
{
    const auto ask = [&](const QString& what, const std::function<bool()>& save) {
        const auto answer =
            QMessageBox::question(&m_window, qs("Muster"), tr("The %1 has unsaved edits. Save them?").arg(what),
                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
    };
    if (m_workspace.isEdited(Part::Policy) && !ask(tr("policy"), [&] { return savePolicy(false); })) return false;
    return !includesSheets || std::ranges::all_of(SheetKind::all(), [&](const SheetKind& sheet) {
        return !m_workspace.isEdited(sheet.part) ||
               ask(tr("%1 table").arg(qs(sheet.name)), [&] { return SheetEditor::in(m_window, sheet).save(); });
    });
}

} // namespace muster
