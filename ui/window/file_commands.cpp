#include "window/file_commands.h"

#include "dialogs/dialogs.h"
#include "engine/market/sample_market.h"
#include "formats/io/files.h"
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

} // namespace

QStringList FileCommands::recentPolicies() { return QSettings().value("recent").toStringList(); }

void FileCommands::remember(const QString& path)
{
    m_policyPath = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    if (!path.isEmpty()) {
        QStringList recent = recentPolicies();
        recent.removeAll(m_policyPath);
        recent.prepend(m_policyPath);
        QSettings().setValue("recent", recent.mid(0, recentCount));
    }
    m_workspace.markSaved([&](Document& saved) { saved.policy = m_workspace.policy(); });
}

void FileCommands::adoptPolicy(const QString& title, const Policy& policy, const QString& path)
{
    if (!mayDiscard(false)) return;
    m_workspace.editPolicy(title, [&](Policy& edited) { edited = policy; });
    remember(path);
}

void FileCommands::openPolicy(const QString& path)
{
    try {
        if (!path.isEmpty()) adoptPolicy(tr("Open policy"), readPolicyFile(path), path);
    } catch (const InputError& error) {
        showError(&m_window, qs(error.what()));
    }
}

bool FileCommands::savePolicy(bool asksWhere)
{
    const QString path =
        asksWhere || m_policyPath.isEmpty()
            ? askWhereToSave(&m_window, tr("Save Policy"), m_policyPath.isEmpty() ? qs("policy.toml") : m_policyPath)
            : m_policyPath;
    if (!saveOrSay(&m_window, path, policyToml(m_workspace.policy()))) return false;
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

void FileCommands::openSample() { m_workspace.setSources({sampleMarket()}); }

void FileCommands::openExampleLab()
{
    if (!mayDiscard(true)) return;
    const auto replace = [lab = exampleLab()](Document& document) { document = lab; };
    m_policyPath.clear();
    m_workspace.edit(tr("Open the example lab"), replace);
    m_workspace.markSaved(replace);
}

QString FileCommands::askForPlan(const QString& title)
{
    return askForFile(&m_window, title, tr("Saved plans (*.muster *.json)"));
}

void FileCommands::openPlan(const QString& path)
{
    if (path.isEmpty() || !mayDiscard(true)) return;
    m_policyPath.clear();
    m_workspace.openSavedPlan(path);
}

void FileCommands::savePlan()
{
    const PlanPtr plan = m_workspace.plan();
    const QString path = askWhereToSave(&m_window, tr("Save Plan"), qs("plan.muster"));
    if (path.isEmpty()) return;
    m_saving.run(
        [plan, path](const std::stop_token&) {
            writeFile(path, savedPlanText(*plan));
            return plan->policy();
        },
        [this, path, running = m_workspace.document().running](const Policy& policy) {
            saySaved(&m_window, path);
            m_workspace.markSaved([&](Document& saved) {
                saved.running = running;
                if (m_policyPath.isEmpty()) saved.policy = policy;
            });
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
    if (m_workspace.policy() != m_workspace.saved().policy && !ask(tr("policy"), [&] { return savePolicy(false); }))
        return false;
    return !includesSheets || std::ranges::all_of(SheetKind::all(), [&](const SheetKind& sheet) {
        return m_workspace.document().*sheet.member == m_workspace.saved().*sheet.member ||
               ask(tr("%1 table").arg(qs(sheet.name)), [&] { return SheetEditor::in(m_window, sheet).save(); });
    });
}

} // namespace muster
