#pragma once

#include "formats/policy/saved_plan.h"
#include "state/document.h"
#include "state/planner.h"

#include <QUndoStack>

namespace muster {

/// Edits that share a gesture, such as one drag, undo as one. 0 is none.
using Gesture = int;

/// Owns the document and the market. Widgets hand it edits and redraw from its signals.
class Workspace : public QObject {
    Q_OBJECT

public:
    const Document& document() const { return m_document; }
    const Policy& policy() const { return m_document.policy; }
    QUndoStack& history() { return m_history; }
    Gesture newGesture() { return ++m_lastGesture; }

    /// An InputError from `change` passes through and leaves the document as it was.
    void edit(const QString& title, const std::function<void(Document&)>& change, Gesture gesture = 0);
    void editPolicy(const QString& title, const std::function<void(Policy&)>& change, Gesture gesture = 0);

    /// Each part as it was last opened or saved.
    const Document& saved() const { return m_saved; }
    void markSaved(const std::function<void(Document&)>& change);
    bool hasUnsavedEdits() const { return m_document != m_saved; }

    const std::vector<Source>& sources() const { return m_sources; }
    /// `isRefresh` asks for news of the picks.
    void setSources(std::vector<Source> sources, bool isRefresh = false);
    /// Replaces the source of the same name, and the invented sample once there is anything else.
    void putSource(const Source& source);
    /// Later news is measured from the plan as it is now.
    void startRefresh() { m_beforeRefresh = nullptr; }
    /// Reads all before it changes anything, so a bad file leaves the market as it was.
    void openOffers(const QStringList& paths, bool keepsOthers);
    void openSavedPlan(const QString& path);
    void cancelOpening();
    bool isOpening() const { return m_opening.isBusy(); }
    bool isBusy() const { return isOpening() || m_planner.isWorking(); }

    const Planner& planner() const { return m_planner; }
    const PlanPtr& plan() const { return m_planner.current(); }
    /// Which picks the last refresh took away or repriced.
    const std::vector<std::string>& news() const { return m_news; }

Q_SIGNALS:
    void documentChanged();
    void savedChanged();
    void sourcesChanged();
    void openingChanged();
    void failed(const QString& message);

private:
    friend class DocumentEdit;
    void setDocument(const Document& document, Gesture gesture);
    void rebuildSnapshot();
    void failOpening(const QString& message);

    Document m_document;
    Document m_saved;
    QUndoStack m_history;
    Gesture m_lastGesture = 0;
    Gesture m_gestureInHand = 0;
    std::vector<Source> m_sources;
    /// Null while it is being rebuilt.
    SnapshotPtr m_snapshot;
    /// The plan from before a refresh, which may arrive a source at a time.
    PlanPtr m_beforeRefresh;
    std::vector<std::string> m_news;
    Planner m_planner;
    Background m_opening;
    Background m_merging;
};

} // namespace muster
