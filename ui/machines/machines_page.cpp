#include "machines/machines_page.h"

#include "engine/base/text.h"
#include "engine/view/market_traits.h"
#include "machines/machine_tabs.h"
#include "state/models/sheet_columns.h"
#include "state/remembered/preferences.h"
#include "widgets/displays.h"
#include "widgets/page_parts.h"
#include "widgets/panes.h"

#include <QGridLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace muster {

namespace {

void setTabShown(QTabBar& tabs, int tab, bool isShown)
{
    // Setting what a tab already has makes the bar forget that an earlier change needs laying out.
    if (tabs.isTabVisible(tab) == isShown) return;
    tabs.setTabVisible(tab, isShown);
    tabs.updateGeometry();
}

} // namespace

MachinesPage::MachinesPage(Workspace& workspace, LiveSources& live, FileCommands& files)
    : m_holdings(workspace), m_tabs(named(new QTabBar, "machine-tabs", tr("Parts of My machines"))),
      m_stack(new QStackedWidget)
{
    const TabContext context{workspace, files, m_holdings};
    for (const auto& [title, help, tab] :
         {std::tuple(tr("Running"), tr("Instances that you already rent"), runningTab(context, live)),
          {tr("Owned"), tr("Machines that you own"), ownedTab(context)},
          {tr("Jobs"), tr("What is to run on the fleet"), jobsTab(context)},
          {tr("Power"), tr("Watts and power caps of the planned fleet"), powerTab(context)},
          {tr("Size classes"), tr("Machines grouped by speed, for jobs and for BOINC"), sizeClassesTab(workspace)}}) {
        m_tabs->setTabToolTip(m_tabs->addTab(title), help);
        m_stack->addWidget(tab);
    }
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);

    m_tabs->setMaximumWidth(tabsWidth());

    // The tabs lie over the room that each tab's row of buttons leaves for them.
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    QHBoxLayout* corner = row({m_tabs});
    corner->setContentsMargins(scaled(space::tight), std::max(0, scaled(space::header) - m_tabs->sizeHint().height()),
                               0, 0);
    grid->addLayout(corner, 0, 0, Qt::AlignTop | Qt::AlignLeft);
    grid->addWidget(m_stack, 0, 0);
    m_tabs->raise();
    setFocusProxy(m_tabs);
    markAsPane(m_tabs);

    const auto count = [this, &workspace] {
        for (const SheetKind& kind : SheetKind::all()) {
            const std::size_t rows = (workspace.document().*kind.member).rows.size();
            const QString text =
                rows == 0 ? QString() : qs(groupedNumber(rowsTotal(workspace.document().*kind.member, kind.part)));
            const Tab tab = kind.part == Part::Running ? Running : kind.part == Part::Inventory ? Owned : Jobs;
            auto* old = static_cast<Badge*>(m_tabs->tabButton(tab, QTabBar::RightSide));
            if ((old ? old->text() : QString()) == text) continue;
            Badge* badge = text.isEmpty() ? nullptr : new Badge(text);
            if (badge) badge->resize(badge->sizeHint());
            m_tabs->setTabButton(tab, QTabBar::RightSide, badge);
            // A hidden tab bar does not tell its layout that it has grown.
            m_tabs->updateGeometry();
            delete old;
        }
    };
    connect(&workspace, &Workspace::documentChanged, this, count);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        m_stack->setCurrentIndex(tab);
        remember(Preference::Choice, tab, qs("machines"));
    });
    const auto showOwnedTabs = [this, &workspace] {
        const bool ownsAny =
            !workspace.document().inventory.rows.empty() || hasOwnedMachines(workspace.plan()->snapshot());
        for (const Tab tab : {Power, SizeClasses}) setTabShown(*m_tabs, tab, ownsAny || m_tabs->currentIndex() == tab);
    };
    connect(&workspace.planner(), &Planner::planChanged, this, showOwnedTabs);
    connect(m_tabs, &QTabBar::currentChanged, this, showOwnedTabs);
    count();
    m_tabs->setCurrentIndex(remembered(Preference::Choice, qs("machines")).toInt());
    showOwnedTabs();
}

MachinesPage::~MachinesPage()
{
    // The tabs refer to the holdings, which would otherwise go first.
    delete m_stack;
}

void MachinesPage::showTab(int tab)
{
    setTabShown(*m_tabs, tab, true);
    m_tabs->setCurrentIndex(tab);
    m_stack->currentWidget()->setFocus();
}

} // namespace muster
