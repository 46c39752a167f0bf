#include "engine/base/text.h"
#include "plan/panels.h"
#include "present/answer/ways_out.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"
#include "state/document/prepared_edit.h"
#include "widgets/controls.h"
#include "widgets/displays.h"
#include "widgets/panes.h"

#include <QGridLayout>

#include <utility>

namespace muster {
namespace {

constexpr int cardsAcross = 3;

Note* note(const QString& text, Type type, QPalette::ColorRole role = QPalette::WindowText)
{
    auto* label = new Note(role, text);
    label->setFont(fontOf(type));
    return label;
}

QHBoxLayout* spacedRow(std::initializer_list<QWidget*> widgets)
{
    QHBoxLayout* layout = row(widgets);
    layout->setSpacing(scaled(space::gap));
    return layout;
}

class NoFleetPanel : public QWidget {
public:
    NoFleetPanel(Workspace& workspace, std::function<void(const Check&)> showFailing, QWidget* corner)
        : m_workspace(workspace), m_planner(workspace.planner()), m_showFailing(std::move(showFailing)),
          m_title(styledLabel({}, Type::Total)), m_proof(new Badge),
          m_cause(named(note({}, Type::Title), "cause", tr("Why there is no fleet"))),
          m_undo(pushButton("undo-edit", tr("Undo the last edit"), this, [&workspace] { workspace.history().undo(); })),
          m_waysHeading(heading({})), m_waysNote(caption({})), m_cards(new QGridLayout),
          m_more(linkButton("more-ways", {}, this,
                            [this] {
                                m_showsAll = !m_showsAll;
                                showWays();
                            })),
          m_obstacles(new QVBoxLayout)
    {
        QFont lead = fontOf(Type::Title);
        lead.setWeight(QFont::Normal);
        m_cause->setFont(lead);
        m_cards->setSpacing(scaled(space::wide));
        m_obstacles->setSpacing(0);
        QVBoxLayout* layout = column(this);
        layout->setContentsMargins(scaled(space::padding), scaled(space::padding), scaled(space::padding),
                                   scaled(space::gap));
        layout->setSpacing(scaled(10));
        layout->addLayout(spacedRow({m_title, m_proof, nullptr, corner}));
        layout->addWidget(m_cause);
        layout->addWidget(m_undo, 0, Qt::AlignLeft);
        layout->addSpacing(scaled(space::tight));
        layout->addLayout(spacedRow({m_waysHeading, m_waysNote, nullptr, m_more}));
        layout->addLayout(m_cards);
        layout->addLayout(m_obstacles);
        markAsPane(this);
        for (const auto changed : {&Planner::stateChanged, &Planner::insightsChanged})
            connect(&m_planner, changed, this, &NoFleetPanel::follow);
    }

private:
    void follow()
    {
        const PlanPtr plan = m_planner.current();
        const bool hasFailed = !m_planner.error().isEmpty();
        if (!hasFailed && (plan->hasFleet() || !m_planner.isSettled())) {
            // The ways out were those of an earlier policy.
            m_work.stop();
            m_explained = nullptr;
            for (int place = 0; place < m_cards->count(); ++place) m_cards->itemAt(place)->widget()->setEnabled(false);
            m_more->setEnabled(false);
            return;
        }
        const std::optional<Shortfall>& shortfall = m_planner.insights().shortfall;
        if (!hasFailed && shortfall && m_explained == plan) return;
        m_explained = shortfall ? plan : nullptr;
        m_work.stop();
        m_more->setEnabled(true);
        m_title->setText(hasFailed ? tr("No plan") : tr("No fleet fits"));
        if (hasFailed)
            m_proof->say({});
        else if (plan->isProven())
            m_proof->say(plan->policy().speeds.model.isSet() ? tr("Impossible at estimated speeds")
                                                             : tr("Proven impossible"),
                         Tone::Error, Icon::Error);
        else
            m_proof->say(tr("Not proven"), Tone::Warning, Icon::Warning);
        m_undo->setVisible(hasFailed && m_workspace.history().canUndo());
        m_cause->say(hasFailed   ? qs(capitalised(withLabels(m_planner.error().toStdString())))
                     : shortfall ? qs(causeSentence(*plan, *shortfall))
                                 : tr("Looking for the cause, and for ways out\u2026"));
        m_ways = shortfall && !hasFailed ? waysOut(*plan, *shortfall) : std::vector<WayOut>();
        m_waysNote->setText(m_ways.empty()          ? QString()
                            : shortfall->isComplete ? tr("One click, and Undo takes it back")
                                                    : tr("The search was cut short, so smaller changes may also do"));
        showWays();
        showObstacles(hasFailed ? nullptr : plan.get());
        if (m_ways.empty()) return;
        m_work.run(
            [plan, ways = m_ways](const std::stop_token& stop) { return withOutlines(ways, *plan, cardsAcross, stop); },
            [this](std::vector<WayOut> ways) {
                m_ways = std::move(ways);
                showWays();
            },
            // The cards stand without their outlines.
            [](const QString&) {});
    }

    void showWays()
    {
        const auto count = static_cast<int>(m_ways.size());
        m_waysHeading->setText(count == 1 ? tr("One way to a fleet") : tr("%1 ways to a fleet").arg(count));
        for (QLabel* label : {m_waysHeading, m_waysNote}) label->setVisible(count > 0);
        m_more->setText(m_showsAll ? tr("Fewer") : tr("%1 more").arg(count - cardsAcross));
        m_more->setAccessibleName(m_more->text());
        m_more->setVisible(count > cardsAcross);
        const bool hadFocus = focusWidget() && focusWidget()->hasFocus() && focusWidget() != m_more;
        setFocusProxy(m_undo->isHidden() ? nullptr : m_undo);
        clearLayout(*m_cards);
        for (int place = 0; place < cardsAcross; ++place)
            m_cards->setColumnStretch(place, place < std::max(2, count) ? 1 : 0);
        for (int place = 0; place < (m_showsAll ? count : std::min(count, cardsAcross)); ++place) {
            const auto [box, button] = card(m_ways[place], place == 0);
            m_cards->addWidget(box, place / cardsAcross, place % cardsAcross);
            if (place == 0) setFocusProxy(button);
        }
        if (hadFocus) setFocus();
    }

    std::pair<QWidget*, QPushButton*> card(const WayOut& way, bool isFirst)
    {
        auto* box = new Box;
        box->setChosen(isFirst);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QVBoxLayout* layout = column(box, 14);
        layout->addWidget(note(qs(way.change), Type::Strong));
        auto* beside = new ShortLabel(QPalette::PlaceholderText);
        beside->setFont(fontOf(Type::Caption));
        beside->say(qs(way.beside));
        layout->addLayout(spacedRow({styledLabel(qs(way.total), Type::Figure), beside}));
        layout->addWidget(note(qs(way.outline), Type::Body));
        if (!way.caution.empty()) {
            QHBoxLayout* line = spacedRow({});
            line->addWidget(new IconLabel(Icon::Warning, Tone::Warning), 0, Qt::AlignTop);
            line->addWidget(note(qs(way.caution), Type::Caption, QPalette::PlaceholderText), 1);
            layout->addLayout(line);
        }
        layout->addStretch();
        layout->addSpacing(scaled(space::tight));
        QPushButton* button =
            pushButton("way-out", qs(way.verb), this,
                       preparedEdit(m_workspace, qs(way.change), m_explained->policy(), way.remedy.policy));
        withLook(button, isFirst ? Look::Primary : Look::Plain)
            ->setAccessibleName(qs(way.change) + qs(", ") + qs(way.total));
        layout->addWidget(button);
        return {box, button};
    }

    void showObstacles(const Plan* plan)
    {
        clearLayout(*m_obstacles);
        // Where a job has no place, what keeps out most other offers is beside the point.
        if (!plan || !plan->unplaced.empty()) return;
        for (const Check* check : soleObstacles(*plan->ranking, 2)) {
            const Row count = plan->ranking->failingOnly(*check).count();
            const QString text = tr("%1 %2 only \u201c%3\u201d.")
                                     .arg(qs(counted(count, "offer")), count == 1 ? tr("fails") : tr("fail"),
                                          qs(checkName(*plan, *check)).left(90));
            QPushButton* show = linkButton("show-failing", tr("Show them"), this,
                                           [this, which = Check{check->kind, check->index}] { m_showFailing(which); });
            show->setAccessibleDescription(text);
            show->setFixedHeight(scaled(22));
            m_obstacles->addLayout(row({styledLabel(text, Type::Body, QPalette::PlaceholderText), show, nullptr}));
        }
    }

    Workspace& m_workspace;
    const Planner& m_planner;
    std::function<void(const Check&)> m_showFailing;
    QLabel* m_title;
    Badge* m_proof;
    Note* m_cause;
    QPushButton* m_undo;
    QLabel* m_waysHeading;
    QLabel* m_waysNote;
    QGridLayout* m_cards;
    QPushButton* m_more;
    QVBoxLayout* m_obstacles;
    /// The plan whose ways out are on show.
    PlanPtr m_explained;
    std::vector<WayOut> m_ways;
    bool m_showsAll = false;
    Background m_work;
};

} // namespace

QWidget* noFleetPanel(Workspace& workspace, const std::function<void(const Check&)>& showFailing, QWidget* corner)
{
    return named(new NoFleetPanel(workspace, showFailing, corner), "no-fleet", QObject::tr("No fleet"));
}

} // namespace muster
