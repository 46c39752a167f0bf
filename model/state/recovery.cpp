#include "state/recovery.h"

#include "formats/io/files.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/stored_json.h"
#include "state/sheet_kind.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace muster {
namespace {

constexpr std::string_view kind = "muster-recovery";
constexpr int formatVersion = 1;

QDir folder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + qs("/muster/recovery")};
}

} // namespace

Recovery::Recovery(Workspace& workspace)
    : m_workspace(workspace), m_path(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + qs(".json"))),
      m_lock(m_path + qs(".lock"))
{
    // A file whose lock can be taken belongs to no running window.
    for (const QFileInfo& file : folder().entryInfoList({qs("*.json")}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(file.filePath() + qs(".lock"));
        lock->setStaleLockTime(0);
        if (!lock->tryLock()) continue;
        m_leftoverPath = file.filePath();
        m_leftover = std::move(lock);
        break;
    }
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(300));
    connect(&m_delay, &QTimer::timeout, this, &Recovery::store);
    for (const auto changed : {&Workspace::documentChanged, &Workspace::savedChanged})
        connect(&workspace, changed, &m_delay, qOverload<>(&QTimer::start));
}

Recovery::~Recovery() { QFile::remove(m_path); }

void Recovery::store()
{
    if (!m_workspace.hasUnsavedEdits()) {
        QFile::remove(m_path);
        return;
    }
    QJsonObject content = jsonObject({{"policy", json(policyToml(m_workspace.policy()))}});
    for (const SheetKind& sheet : SheetKind::all())
        content.insert(qs(sheet.name), json((m_workspace.document().*sheet.member).csv()));
    try {
        folder().mkpath(qs("."));
        if (!m_lock.isLocked()) m_lock.tryLock();
        writeFile(m_path, sealed(kind, formatVersion, content));
    } catch (const InputError& error) {
        if (!std::exchange(m_hasWarned, true))
            Q_EMIT failed(tr("Unsaved edits will not survive a crash: %1").arg(qs(error.what())));
    }
}

void Recovery::restoreLeftover()
{
    const QJsonObject content =
        parseFile(m_leftoverPath, [](const std::string& text) { return unsealed(text, kind, formatVersion); });
    m_workspace.edit(tr("Restore"), [&](Document& document) {
        document.policy = parsePolicy(storedText(content, "policy"));
        for (const SheetKind& sheet : SheetKind::all())
            document.*sheet.member = sheet.fromText(storedText(content, sheet.name));
    });
    store();
    discardLeftover();
}

void Recovery::discardLeftover()
{
    QFile::remove(m_leftoverPath);
    m_leftover.reset();
}

} // namespace muster
