#include "state/workspace.h"

#include "engine/explain/tracking.h"
#include "formats/io/qt_text.h"
#include "formats/offers/inventory.h"
#include "formats/offers/offer_files.h"

namespace muster {
namespace {

constexpr int mostUndoSteps = 500;

bool isSample(const Source& source) { return source.info.kind == SourceKind::Sample; }

void put(std::vector<Source>& sources, const Source& source)
{
    if (source.market->size() > 0) std::erase_if(sources, isSample);
    const auto same =
        std::ranges::find_if(sources, [&](const Source& each) { return each.info.name == source.info.name; });
    if (same == sources.end())
        sources.push_back(source);
    else
        *same = source;
}

/// A saved plan holds all its sources' offers as one, so fresh offers replace theirs by provider.
void giveWay(std::vector<Source>& sources, const Market& fresh)
{
    const auto isSaved = [](const Source& each) { return each.info.isSaved; };
    const auto holder = std::ranges::find_if(sources, isSaved);
    if (holder == sources.end() || fresh.size() == 0) return;
    const Market& old = *holder->market;
    const Dictionary& providers = *fresh.column(field::Provider).dictionary;
    const RowSet kept =
        RowSet::where(old.size(), [&](Row row) { return providers.find(old.text(field::Provider, row)) == 0; });
    Source rest{{.name = "saved plan", .time = holder->info.time, .offers = kept.count(), .isSaved = true},
                std::make_shared<const Market>(old.selected(kept.rows()))};
    for (const Source& each : sources)
        if (isSaved(each)) rest.info.time = std::min(rest.info.time, each.info.time);
    if (isSample(*holder)) rest.info.offers = 0;
    std::erase_if(sources, isSaved);
    if (rest.info.offers > 0) sources.insert(sources.begin(), rest);
}

} // namespace

class DocumentEdit : public QUndoCommand {
public:
    DocumentEdit(Workspace& workspace, const QString& title, Document after, Gesture gesture)
        : QUndoCommand(title), m_workspace(workspace), m_before(workspace.document()), m_after(std::move(after)),
          m_gesture(gesture)
    {
    }

    void undo() override { m_workspace.setDocument(m_before, 0); }
    void redo() override { m_workspace.setDocument(m_after, m_gesture); }
    int id() const override { return m_gesture == 0 ? -1 : m_gesture; }

    bool mergeWith(const QUndoCommand* next) override
    {
        m_after = static_cast<const DocumentEdit*>(next)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Workspace& m_workspace;
    Document m_before;
    Document m_after;
    Gesture m_gesture;
};

void Workspace::edit(const QString& title, const std::function<void(Document&)>& change, Gesture gesture)
{
    Document changed = m_document;
    change(changed);
    if (changed == m_document) return;
    if (m_history.count() == 0) m_history.setUndoLimit(mostUndoSteps);
    m_history.push(new DocumentEdit(*this, title, std::move(changed), gesture));
}

void Workspace::editPolicy(const QString& title, const std::function<void(Policy&)>& change, Gesture gesture)
{
    edit(
        title, [&](Document& document) { change(document.policy); }, gesture);
}

void Workspace::setDocument(const Document& document, Gesture gesture)
{
    // A half-typed value is nothing to compare with.
    const bool goesOn = std::exchange(m_gestureInHand, gesture) == gesture && gesture != 0;
    if (!goesOn && document.policy != m_document.policy) m_planner.markBaseline();
    const Document before = std::exchange(m_document, document);
    m_beforeRefresh = nullptr;
    m_news.clear();
    if (before.inventory != document.inventory || before.running != document.running)
        rebuildSnapshot();
    else if (before.policy != document.policy && m_snapshot)
        m_planner.plan(m_snapshot, document.policy);
    Q_EMIT documentChanged();
}

void Workspace::markSaved(const std::function<void(Document&)>& change)
{
    change(m_saved);
    Q_EMIT savedChanged();
}

void Workspace::setSources(std::vector<Source> sources, bool isRefresh)
{
    const bool hasPicksToFollow = m_planner.isSettled() && !plan()->snapshot().isInvented();
    if (!isRefresh)
        m_beforeRefresh = nullptr;
    else if (!m_beforeRefresh && hasPicksToFollow)
        m_beforeRefresh = plan();
    m_sources = std::move(sources);
    rebuildSnapshot();
    Q_EMIT sourcesChanged();
}

void Workspace::putSource(const Source& source)
{
    std::vector<Source> sources = m_sources;
    giveWay(sources, *source.market);
    put(sources, source);
    setSources(std::move(sources), true);
}

void Workspace::rebuildSnapshot()
{
    m_snapshot = nullptr;
    m_planner.markBaseline();
    m_planner.suspend();
    m_merging.run(
        [sources = m_sources, document = m_document, before = m_beforeRefresh](const std::stop_token&) {
            std::vector<Source> all = sources;
            if (!document.inventory.rows.empty()) all.push_back(readInventory(document.inventory.csv()));
            const SnapshotPtr snapshot = makeSnapshot(all, readRunningCsv(document.running.csv()).market);
            return std::pair(snapshot, before ? pickNews(*before, *snapshot) : std::vector<std::string>());
        },
        [this](auto merged) {
            std::tie(m_snapshot, m_news) = std::move(merged);
            m_planner.plan(m_snapshot, policy());
        },
        [this](const QString& error) { m_planner.fail(error); });
}

void Workspace::openOffers(const QStringList& paths, bool keepsOthers)
{
    m_opening.run([paths](const std::stop_token& stop) { return readOffersFiles(paths, {}, stop); },
                  [this, keepsOthers](const std::vector<Source>& read) {
                      std::vector<Source> sources = keepsOthers ? m_sources : std::vector<Source>();
                      std::erase_if(sources, isSample);
                      sources.insert(sources.end(), read.begin(), read.end());
                      setSources(std::move(sources));
                      Q_EMIT openingChanged();
                  },
                  [this](const QString& error) { failOpening(error); });
    Q_EMIT openingChanged();
}

void Workspace::openSavedPlan(const QString& path)
{
    m_opening.run([path](const std::stop_token&) { return readSavedPlan(path); },
                  [this](const SavedPlan& opened) {
                      // Owned machines are among the saved offers already.
                      const auto replace = [&](Document& document) {
                          document.policy = opened.plan->policy();
                          document.inventory = Document().inventory;
                          document.running = runningSheet(*opened.running);
                      };
                      edit(tr("Open plan"), replace);
                      markSaved(replace);
                      std::vector<Source> sources = opened.sources;
                      for (Source& source : sources) source.info.isSaved = true;
                      setSources(std::move(sources));
                      m_merging.stop();
                      m_snapshot = opened.plan->table.snapshotPtr();
                      m_planner.plan(m_snapshot, policy(), opened.plan);
                      Q_EMIT openingChanged();
                  },
                  [this](const QString& error) { failOpening(error); });
    Q_EMIT openingChanged();
}

void Workspace::cancelOpening()
{
    m_opening.stop();
    Q_EMIT openingChanged();
}

void Workspace::failOpening(const QString& message)
{
    Q_EMIT openingChanged();
    Q_EMIT failed(message);
}

} // namespace muster
