#pragma once

#include "state/workspace.h"

#include <QLockFile>

namespace muster {

/// Keeps unsaved edits in a file that a clean exit removes, and finds those that a crash left.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Workspace& workspace);
    ~Recovery() override;

    bool hasLeftover() const { return m_leftover != nullptr; }
    /// Refuses a damaged file.
    void restoreLeftover();
    void discardLeftover();

Q_SIGNALS:
    void failed(const QString& message);

private:
    void store();

    Workspace& m_workspace;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    QString m_leftoverPath;
    std::unique_ptr<QLockFile> m_leftover;
    bool m_hasWarned = false;
};

} // namespace muster
