#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

/// What the File menu does with policies, offers and saved plans.
class FileCommands : public QObject {
public:
    FileCommands(Workspace& workspace, QWidget& window) : m_workspace(workspace), m_window(window) {}

    const QString& policyPath() const { return m_policyPath; }
    static QStringList recentPolicies();

    /// A preset or a new policy; undo brings the old one back.
    void adoptPolicy(const QString& title, const Policy& policy, const QString& path = {});
    void openPolicy(const QString& path);
    bool savePolicy(bool asksWhere);
    void askAndOpenOffers(bool keepsOthers);
    void askAndAddCatalogs();
    void openSample();
    void openExampleLab();
    void openPlan(const QString& path);
    void savePlan();
    /// With the current plan, or with a second saved one.
    void compare(bool asksForSecond);
    /// Each file by what it is: a policy, a saved plan or offers.
    void openAny(const QStringList& paths);

    /// Offers to save unsaved edits, and gives false where the user would rather keep them.
    bool mayDiscard(bool includesSheets);

    QString askForPlan(const QString& title);

private:
    void remember(const QString& path);

    Workspace& m_workspace;
    QWidget& m_window;
    QString m_policyPath;
    Background m_comparing;
    Background m_saving;
};

} // namespace muster
