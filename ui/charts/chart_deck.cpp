#include "charts/chart_deck.h"

#include "charts/plan_charts.h"
#include "engine/policy/job_fields.h"
#include "widgets/controls.h"
#include "widgets/displays.h"

#include <QActionGroup>
#include <QStackedWidget>

#include <utility>

namespace muster {
namespace {

/// One chart at a time, under a title that is also its chooser.
class Slot : public QWidget {
public:
    Slot(std::string_view name, const QString& spokenName, std::function<void()> changed)
        : m_title(flatButton(name, {}, spokenName)), m_choices(new QActionGroup(this)), m_header(row({m_title})),
          m_charts(new QStackedWidget), m_changed(std::move(changed))
    {
        m_title->setFont(fontOf(Type::Strong));
        m_title->setMenu(new QMenu(this));
        m_title->setPopupMode(QToolButton::InstantPopup);
        m_title->setFixedHeight(scaled(space::smallControl));
        m_header->addStretch();
        setFocusProxy(m_title);
        setRightMargin(0);
        QVBoxLayout* layout = column(this);
        layout->addLayout(m_header);
        layout->addWidget(m_charts, 1);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    /// `word` names it on the switch.
    QAction* add(std::string_view name, const QString& title, const QString& word, const ChartPage& page)
    {
        QAction* choice = m_choices->addAction(m_title->menu()->addAction(title));
        choice->setObjectName(qs("chart-") + qs(name));
        choice->setIconText(word);
        choice->setCheckable(true);
        m_charts->addWidget(page.chart);
        if (page.controls) {
            m_header->addWidget(page.controls, 1);
            page.controls->hide();
        }
        connect(choice, &QAction::toggled, this, [this, page](bool isChosen) {
            if (page.controls) page.controls->setVisible(isChosen);
            if (!isChosen) return;
            m_charts->setCurrentWidget(page.chart);
            m_changed();
        });
        return choice;
    }

    /// Null until one is chosen.
    const QAction* chosen() const { return m_choices->checkedAction(); }
    void retitle(const QAction& choice) { m_title->setText(choice.text()); }
    void setRightMargin(int pixels)
    {
        m_header->setContentsMargins(scaled(8), scaled(6), scaled(space::padding) + pixels, 0);
    }

private:
    QToolButton* m_title;
    QActionGroup* m_choices;
    QHBoxLayout* m_header;
    QStackedWidget* m_charts;
    std::function<void()> m_changed;
};

class ChartDeck : public QWidget {
public:
    ChartDeck(Workspace& workspace, OfferView& view)
        : m_workspace(workspace),
          m_market(new Slot("market-charts", tr("Choose a chart of the market"), [this] { arrangeSoon(); })),
          m_fleet(new Slot("fleet-charts", tr("Choose a chart of the fleet"), [this] { arrangeSoon(); })),
          m_line(divider(Qt::Vertical)),
          m_switch(new Segmented("chart-switch", tr("Chart"), {tr("Fleet"), tr("Prices")}))
    {
        QAction* prices = m_market->add("prices", tr("Prices"), tr("Prices"), priceChart(workspace, view));
        m_market->add("models", tr("Prices by model"), tr("Models"), modelChart(view));
        m_alternatives = m_fleet->add("alternatives", {}, tr("Sites"), alternativesChart(workspace, view));
        m_demand = m_fleet->add("demand", tr("The fleet over time"), tr("Demand"), demandChart(workspace));
        m_cards = m_fleet->add("cards", tr("A million tokens at full load"), tr("Cards"), cardChart(view));
        m_timeline = m_fleet->add("timeline", tr("Timeline"), tr("Timeline"), timelineChart(workspace, view));
        m_size = m_fleet->add("size", {}, tr("Cost"), sizeChart(workspace));
        m_fullness = m_fleet->add("fullness", tr("How full the machines are"), tr("Packing"), fullnessChart(workspace));
        m_tradeOff = m_fleet->add("trade-off", tr("Trade-off"), tr("Trade-off"), tradeOffChart(view));
        m_mix = m_fleet->add("mix", tr("The fleet's mix"), tr("Mix"), mixChart(workspace));
        QHBoxLayout* layout = row({m_market, m_line, m_fleet});
        layout->setSpacing(0);
        setLayout(layout);
        m_switch->setParent(this);
        m_switch->onChosen = [this](int) { arrange(); };
        prices->setChecked(true);
        connect(&workspace.planner(), &Planner::planChanged, this, &ChartDeck::followKind);
        followKind();
    }

protected:
    void resizeEvent(QResizeEvent*) override { arrange(); }

private:
    void followKind()
    {
        const Policy& policy = m_workspace.plan()->policy();
        const JobKind kind = policy.kind();
        const DemandTraits traits = policy.traits();
        const bool hasDeadline = traits.choosesLease || traits.queues();
        const bool hasSizes = hasDeadline || (policy.goal != Goal::Most && traits.isPlainAmount() && !traits.curve);
        m_alternatives->setText(isKnown(m_workspace.plan()->costOverBudget) ? tr("Nearest fleets")
                                : kind == JobKind::Cluster                  ? tr("The same cluster elsewhere")
                                                                            : tr("The best fleets elsewhere"));
        m_alternatives->setVisible(!policy.same.empty());
        m_demand->setVisible(traits.curve != nullptr);
        m_cards->setVisible(traits.countsWork && policy.speeds.model.isSet());
        m_timeline->setVisible(traits.placesJobs);
        m_size->setText(hasDeadline ? tr("Cost against finish time") : tr("Cost by size"));
        m_size->setVisible(hasSizes);
        m_fullness->setVisible(traits.placesJobs);

        // The first whose condition holds fits the job best.
        const std::array<std::pair<bool, QAction*>, 9> fits = {{{m_demand->isVisible(), m_demand},
                                                                {m_cards->isVisible(), m_cards},
                                                                {traits.queues(), m_timeline},
                                                                {traits.placesJobs, m_fullness},
                                                                {traits.choosesLease, m_size},
                                                                {traits.countsWork, m_tradeOff},
                                                                {!policy.same.empty(), m_alternatives},
                                                                {hasSizes, m_size},
                                                                {true, m_mix}}};
        QAction* fitting = std::ranges::find(fits, true, &std::pair<bool, QAction*>::first)->second;
        // The user's own choice stands until the job changes.
        if (std::exchange(m_fitting, fitting) != fitting || !m_fleet->chosen()->isVisible()) fitting->setChecked(true);
        arrange();
    }

    /// The group learns of a choice only after the choice has told of it.
    void arrangeSoon()
    {
        QMetaObject::invokeMethod(
            this, [this] { arrange(); }, Qt::QueuedConnection);
    }

    void arrange()
    {
        const bool isList = m_fleet->chosen() == m_alternatives;
        // Under the ways out there is too little height for the prices to be worth their half.
        const bool isNearest = isList && isKnown(m_workspace.plan()->costOverBudget);
        const bool isWide = !isNearest && width() >= scaled(isList ? 800 : 640);
        for (Slot* slot : {m_market, m_fleet}) {
            slot->retitle(*slot->chosen());
            m_switch->button(slot == m_fleet ? 0 : 1)->setText(slot->chosen()->iconText());
        }
        m_switch->setVisible(!isWide);
        m_switch->resize(m_switch->sizeHint().width(), scaled(space::smallControl));
        m_switch->move(width() - m_switch->width() - scaled(space::padding), scaled(6));
        m_line->setVisible(isWide);
        setFocusProxy(isWide || m_switch->current() == 1 ? m_market : m_fleet);
        m_market->setVisible(isWide || m_switch->current() == 1);
        m_fleet->setVisible(isWide || m_switch->current() == 0);
        for (Slot* slot : {m_market, m_fleet})
            slot->setRightMargin(isWide ? 0 : m_switch->width() + scaled(space::gap));
        auto* both = static_cast<QHBoxLayout*>(layout());
        both->setStretch(0, isList ? 48 : 55);
        both->setStretch(2, isList ? 52 : 45);
    }

    const Workspace& m_workspace;
    Slot* m_market;
    Slot* m_fleet;
    QWidget* m_line;
    Segmented* m_switch;
    QAction* m_alternatives = nullptr;
    QAction* m_demand = nullptr;
    QAction* m_cards = nullptr;
    QAction* m_timeline = nullptr;
    QAction* m_size = nullptr;
    QAction* m_fullness = nullptr;
    QAction* m_tradeOff = nullptr;
    QAction* m_mix = nullptr;
    QAction* m_fitting = nullptr;
};

} // namespace

QWidget* chartDeck(Workspace& workspace, OfferView& view)
{
    return named(new ChartDeck(workspace, view), "charts", QObject::tr("Charts"));
}

} // namespace muster
