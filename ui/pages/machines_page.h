#pragma once

#include "state/holdings_watch.h"
#include "state/live_sources.h"

#include <QWidget>

#include <optional>

class QStackedWidget;
class QTabBar;

namespace muster {

class FileCommands;

/// My machines: what the user runs, owns and has to do, and what the plan makes of it.
class MachinesPage : public QWidget {
public:
    enum Tab { Running, Owned, Jobs, Power, SizeClasses };

    MachinesPage(Workspace& workspace, LiveSources& live, FileCommands& files);
    ~MachinesPage() override;

    static Tab tabOf(Part table) { return table == Part::Running ? Running : table == Part::Inventory ? Owned : Jobs; }
    void showTab(int tab);
    /// Empty unless one of the tables is in sight.
    std::optional<Part> shownTable() const;

protected:
    void showEvent(QShowEvent*) override { m_holdings.setActive(true); }
    void hideEvent(QHideEvent*) override { m_holdings.setActive(false); }

private:
    HoldingsWatch m_holdings;
    QTabBar* m_tabs;
    QStackedWidget* m_stack;
};

} // namespace muster
