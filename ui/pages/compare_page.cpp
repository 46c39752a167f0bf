#include "pages/compare_page.h"

#include "engine/base/text.h"
#include "engine/explain/variations.h"
#include "engine/wording/policy_wording.h"
#include "engine/wording/scenario_wording.h"
#include "formats/report/phrases.h"
#include "formats/report/scenario_report.h"
#include "pages/compare_cells.h"
#include "pages/page_parts.h"
#include "state/scenario_planner.h"
#include "widgets/controls.h"
#include "widgets/displays.h"
#include "widgets/file_prompts.h"
#include "widgets/panes.h"

#include <QAction>
#include <QInputDialog>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>

namespace muster {
namespace {

constexpr std::size_t mostSettingRows = 100;

/// Its children stand a pixel apart, so that its ground shows as the lines of a table.
QWidget* ruled()
{
    QWidget* block = filled(new QWidget, QPalette::Mid);
    column(block)->setSpacing(1);
    return block;
}

QWidget* tableRow(const QString& title, const QString& note, const std::vector<QWidget*>& cells, int margin = 16)
{
    QWidget* side = filled(new QWidget, QPalette::AlternateBase);
    side->setFixedWidth(scaled(168));
    QVBoxLayout* words = column(side);
    words->setContentsMargins(scaled(space::padding), scaled(margin), scaled(space::gap), 0);
    words->setSpacing(0);
    words->addWidget(shortLabel(title, fontOf(Type::Strong)));
    if (!note.isEmpty()) words->addWidget(caption(note));
    words->addStretch();

    auto* whole = new QWidget;
    QHBoxLayout* line = row({side});
    line->setSpacing(1);
    for (QWidget* cell : cells) {
        cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        line->addWidget(cell, 1);
    }
    whole->setLayout(line);
    return whole;
}

/// A scenario's name and its buttons. It outlives a replan, so that it keeps the focus.
struct Head {
    QWidget* whole = filled(new QWidget, QPalette::Base);
    ShortLabel* name = shortLabel({}, fontOf(Type::Title));
    ShortLabel* aim = shortLabel({}, fontOf(Type::Caption), QPalette::PlaceholderText);
    Badge* current = new Badge;
    QPushButton* use = nullptr;
    QPushButton* keep = nullptr;
    QToolButton* more = nullptr;
};

class ComparePage : public QWidget {
public:
    ComparePage(Workspace& workspace, const std::function<void()>& compareWithSaved)
        : m_workspace(workspace), m_planner(workspace), m_base(comboBox("base", tr("Measure against"))),
          m_baseLabel(plainLabel(tr("Measure against"), m_base))
    {
        setObjectName(qs("compare-page"));
        m_views->addWidget(emptyState());
        m_views->addWidget(table());
        QVBoxLayout* layout = column(this);
        layout->setSpacing(0);
        layout->addLayout(toolRow(compareWithSaved));
        layout->addWidget(divider());
        layout->addWidget(m_views, 1);
        setFocusProxy(m_add);
        markAsPane(this);
        connect(&m_planner, &ScenarioPlanner::changed, this, &ComparePage::follow);
        connect(m_base, &QComboBox::textActivated, this, [this](const QString& name) {
            m_baseName = name.toStdString();
            follow();
        });
    }

protected:
    void showEvent(QShowEvent*) override { m_planner.setActive(true); }
    void hideEvent(QHideEvent*) override { m_planner.setActive(false); }

private:
    /// A way to add a scenario: as a menu's item, and as a button of the empty page.
    struct Offer {
        std::optional<Variation> variation;
        QAction* action;
        QPushButton* button;
        QString help;
    };

    const std::vector<Outcome>& outcomes() const { return m_planner.outcomes(); }

    QPushButton* offer(std::string_view name, const QString& title, const QString& help,
                       std::optional<Variation> variation)
    {
        const auto run = [this, variation] { variation ? vary(*variation) : keepPresent(); };
        QAction* action = m_addMenu->addAction(title, this, run);
        action->setObjectName(qs(fmt::format("add-{}", name)));
        QPushButton* button = (variation ? pushButton : primaryButton)(name, title, this, run);
        m_offers.push_back({variation, action, button, help});
        return button;
    }

    QWidget* emptyState()
    {
        m_addMenu->setToolTipsVisible(true);
        return named(
            new EmptyState(
                Icon::Compare, tr("No scenarios yet"),
                tr("A scenario is a policy kept under a name. Up to four stand side by side, all planned on the "
                   "same prices. Keep the present plan and change it on the Plan page, or start from a usual "
                   "question."),
                {offer("keep", tr("Keep the present plan\u2026"), tr("Keeps the policy under a name"), std::nullopt),
                 offer("no-spot", tr("No spot"), tr("The same plan with on-demand machines only"), Variation::NoSpot),
                 offer("with-spot", tr("Spot allowed"), tr("The same plan with spot machines allowed"),
                       Variation::WithSpot),
                 offer("fastest", tr("Fastest within budget"),
                       tr("A batch's earliest finish, or else the largest fleet, within the budget. With no budget, "
                          "within about a fifth more than the plan costs"),
                       Variation::Fastest)}),
            "no-scenarios", tr("No scenarios yet"));
    }

    QHBoxLayout* toolRow(const std::function<void()>& compareWithSaved)
    {
        m_add = withIcon(named(new QPushButton(tr("&Add scenario")), "add-scenario", tr("Add scenario")), Icon::Plus);
        m_add->setMenu(m_addMenu);
        m_export = withIcon(
            named(new QPushButton(tr("Export comparison")), "export-scenarios", tr("Export comparison")), Icon::Export);
        m_export->setMenu(new QMenu(m_export));
        m_export->menu()
            ->addAction(tr("Web page\u2026"), this, [this] { exportAs("html"); })
            ->setObjectName(qs("scenarios-html"));
        m_export->menu()
            ->addAction(tr("Workbook\u2026"), this, [this] { exportAs("xlsx"); })
            ->setObjectName(qs("scenarios-xlsx"));
        m_saved = pushButton("with-saved", tr("With a saved plan\u2026"), this, compareWithSaved);
        m_saved->setToolTip(tr("Shows what has changed since a plan was saved"));
        m_base->setFixedWidth(scaled(170));
        QHBoxLayout* line = row({styledLabel(tr("Options side by side"), Type::Title), m_prices, m_baseLabel, m_base,
                                 m_saved, m_export, m_add});
        line->setStretch(1, 1);
        line->setSpacing(scaled(space::gap));
        line->setContentsMargins(scaled(space::padding), scaled(space::wide), scaled(space::padding),
                                 scaled(space::wide));
        m_baseLabel->setForegroundRole(QPalette::PlaceholderText);
        return line;
    }

    QWidget* headOf(std::size_t place)
    {
        Head& head = m_heads[place];
        head.whole->setObjectName(qs(fmt::format("scenario-{}", place)));
        head.use = pushButton("use", tr("Use this plan"), this, [this, place] { use(place); });
        head.use->setToolTip(tr("Makes its policy the present one; Undo brings the old one back"));
        head.keep = pushButton("keep-present", tr("Keep\u2026"), this, [this] { keepPresent(); });
        head.more = iconButton("more", Icon::More, tr("More"));
        head.more->setPopupMode(QToolButton::InstantPopup);
        head.more->setMenu(new QMenu(head.more));
        for (const auto& [name, title, run] : {std::tuple("rename", tr("Re&name\u2026"), &ComparePage::rename),
                                               {"replace", tr("Replace with the &present plan"), &ComparePage::replace},
                                               {"remove", tr("&Remove"), &ComparePage::remove}})
            head.more->menu()
                ->addAction(title, this, [this, place, run = run] { (this->*run)(place); })
                ->setObjectName(qs(name));
        head.name->setMinimumHeight(scaled(space::control));
        QHBoxLayout* line = row({head.name, head.current, head.use, head.keep, head.more});
        line->setStretch(0, 1);
        QVBoxLayout* lines = column(head.whole);
        lines->setSpacing(scaled(2));
        lines->setContentsMargins(scaled(20), scaled(10), scaled(space::gap), scaled(10));
        lines->addLayout(line);
        lines->addWidget(head.aim);
        return head.whole;
    }

    QWidget* table()
    {
        std::vector<QWidget*> heads(m_heads.size());
        for (std::size_t place = 0; place < heads.size(); ++place) heads[place] = headOf(place);
        m_same = linkButton("same-settings", {}, this, [this] {
            m_showsSame = !m_showsSame;
            follow();
        });
        QWidget* band = filled(new QWidget, QPalette::Window);
        QHBoxLayout* line = row({heading(tr("Settings that differ")), m_marked, m_same});
        line->setStretch(1, 1);
        line->setSpacing(scaled(space::gap));
        line->setContentsMargins(scaled(space::padding), 0, scaled(space::padding), 0);
        band->setLayout(line);
        band->setFixedHeight(scaled(40));

        QWidget* whole = ruled();
        for (QWidget* part : {m_figures, band, m_settings, m_notices}) whole->layout()->addWidget(part);
        static_cast<QVBoxLayout*>(whole->layout())->addWidget(filled(new QWidget, QPalette::Base), 1);
        auto* scroller = named(new QScrollArea, "scenarios", tr("Scenarios side by side"));
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setWidgetResizable(true);
        scroller->setWidget(whole);
        scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

        // The names stay in sight, over their columns.
        QWidget* names = ruled();
        names->layout()->addWidget(tableRow(tr("Scenario"), {}, heads));
        names->layout()->setContentsMargins(0, 0, 0, 1);
        QHBoxLayout* top = row({names});
        top->setContentsMargins(0, 0, scroller->verticalScrollBar()->sizeHint().width(), 0);
        auto* both = new QWidget;
        QVBoxLayout* layout = column(both);
        layout->setSpacing(0);
        layout->addLayout(top);
        layout->addWidget(scroller, 1);
        return both;
    }

    /// Why the offer cannot be taken up; empty where it can.
    QString obstacleTo(const Offer& offer) const
    {
        if (!m_workspace.planner().isSettled()) return tr("The present plan is not ready.");
        Scenarios tried = m_workspace.document().scenarios;
        try {
            if (offer.variation)
                addVariation(tried, *m_workspace.plan(), *offer.variation);
            else if (holds(tried, m_workspace.policy()))
                refuse("the present plan is among the scenarios already");
            else
                addScenario(tried, {"tried"});
        } catch (const InputError& error) {
            return asSentence(error.what());
        }
        return {};
    }

    void follow()
    {
        for (const Offer& each : m_offers) {
            const QString obstacle = obstacleTo(each);
            each.action->setEnabled(obstacle.isEmpty());
            each.button->setEnabled(obstacle.isEmpty());
            each.action->setToolTip(obstacle.isEmpty() ? each.help : obstacle);
            each.button->setToolTip(each.action->toolTip());
        }
        const bool hasAny = !outcomes().empty();
        const Snapshot& snapshot = m_workspace.plan()->snapshot();
        m_views->setCurrentIndex(hasAny ? 1 : 0);
        m_prices->say(!hasAny ? QString()
                      : snapshot.isInvented()
                          ? tr("All planned on the same invented prices")
                          : tr("The same prices for all: %1").arg(qs(priceAgeText(snapshot.sources))));
        m_export->setEnabled(hasAny && m_planner.isDone());
        m_saved->setEnabled(m_workspace.planner().isSettled());
        m_base->setVisible(outcomes().size() > 1);
        m_baseLabel->setVisible(outcomes().size() > 1);
        if (!hasAny) return;

        QStringList names;
        for (const Outcome& outcome : outcomes()) names << qs(outcome.name);
        setItems(*m_base, names);
        m_base->setCurrentIndex(static_cast<int>(std::max<qsizetype>(0, names.indexOf(qs(m_baseName)))));
        for (std::size_t place = 0; place < m_heads.size(); ++place) showHead(place);
        showFigures(outcomes()[m_base->currentIndex()]);
        showSettings(m_base->currentIndex());
    }

    void showHead(std::size_t place)
    {
        const Head& head = m_heads[place];
        head.whole->setVisible(place < outcomes().size());
        if (place >= outcomes().size()) return;
        const Outcome& outcome = outcomes()[place];
        const bool isKept = place < m_workspace.document().scenarios.size();
        const bool isPresent = outcome.policy == m_workspace.policy();
        const bool isTight = outcomes().size() == mostScenarios;
        head.name->say(qs(outcome.name));
        head.aim->say(qs(aimText(outcome.policy)));
        head.current->say(isKept && isPresent ? (isTight ? tr("Present") : tr("Present plan")) : QString(), Tone::Info);
        head.use->setVisible(!isPresent);
        head.use->setText(isTight ? tr("Use") : tr("Use this plan"));
        head.use->setAccessibleName(tr("Use the plan %1").arg(qs(outcome.name)));
        head.keep->setVisible(!isKept);
        head.keep->setEnabled(outcome.plan != nullptr);
        head.more->setVisible(isKept);
        head.more->setAccessibleName(tr("More for %1").arg(qs(outcome.name)));
    }

    static void clear(QWidget& block) { qDeleteAll(block.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

    static void append(QWidget& block, QWidget* line)
    {
        block.layout()->addWidget(line);
        // At once, or the table would be laid out empty first, and lose its place.
        line->show();
    }

    void showFigures(const Outcome& base)
    {
        clear(*m_figures);
        clear(*m_notices);
        const auto add = [&](std::string_view name, const QString& title, const QString& note, const auto& cellOf) {
            std::vector<QWidget*> cells;
            for (const Outcome& outcome : outcomes())
                cells.push_back(named(cellOf(outcome), fmt::format("{}-{}", name, cells.size()),
                                      title + qs(", ") + qs(outcome.name)));
            append(name == "notices" ? *m_notices : *m_figures, tableRow(title, note, cells));
        };
        add("total", tr("Total cost"), {}, [&](const Outcome& each) { return totalCell(each, base, outcomes()); });
        add("finish", tr("Finish time"), {}, [&](const Outcome& each) { return finishCell(each, base, outcomes()); });
        add("parts", tr("Cost parts"), tr("Bars share one scale"),
            [&](const Outcome& each) { return partsCell(each, outcomes()); });
        add("fleet", tr("Fleet"), tr("GPUs are per machine"),
            [&](const Outcome& each) { return fleetCell(each, outcomes().size() > 2); });
        add("notices", tr("Notices"), {}, noticesCell);
    }

    void showSettings(std::size_t base)
    {
        clear(*m_settings);
        std::vector<SettingRow> rows = settingRows(outcomes());
        const auto same = static_cast<std::size_t>(std::ranges::stable_partition(rows, &SettingRow::differs).size());
        const std::size_t wanted = m_showsSame ? rows.size() : rows.size() - same;
        m_marked->say(same == rows.size() ? tr("None do")
                      : wanted > mostSettingRows
                          ? tr("The first %1; the export has all that differ").arg(mostSettingRows)
                          : tr("Marked where they differ from %1").arg(qs(outcomes()[base].name)));
        m_same->setVisible(same > 0);
        m_same->setText(m_showsSame ? tr("Hide those that are the same")
                                    : tr("Show the %1 that are the same").arg(same));
        m_same->setAccessibleName(m_same->text());
        rows.resize(std::min(wanted, mostSettingRows));
        QStringList spoken;
        for (const SettingRow& setting : rows) {
            std::vector<QWidget*> cells;
            QStringList values;
            for (std::size_t place = 0; place < setting.values.size(); ++place) {
                const QString value = setting.values[place].empty()
                                          ? tr("Without \u201c%1\u201d").arg(qs(std::ranges::max(setting.values)))
                                          : qs(setting.values[place]);
                cells.push_back(settingCell(value, setting.stated[place] != setting.stated[base]));
                values << cells.back()->accessibleDescription();
            }
            append(*m_settings, tableRow(qs(setting.label), {}, cells, 10));
            spoken << qs(setting.label) + qs(": ") + values.join(qs("; "));
        }
        m_settings->setAccessibleDescription(spoken.join(u'\n'));
    }

    void change(const QString& title, const std::function<void(Scenarios&)>& edit)
    {
        try {
            m_workspace.edit(title, [&](Document& document) { edit(document.scenarios); });
        } catch (const InputError& error) {
            showError(this, asSentence(withLabels(error.what())));
        }
    }

    std::optional<std::string> askName(const QString& title, const std::string& suggestion)
    {
        bool isGiven = false;
        const QString name =
            QInputDialog::getText(this, title, tr("Name:"), QLineEdit::Normal, qs(suggestion), &isGiven);
        return isGiven ? std::optional(name.toStdString()) : std::nullopt;
    }

    void keepPresent()
    {
        const Policy policy = m_workspace.policy();
        if (const auto name =
                askName(tr("Keep as a Scenario"), freeName(m_workspace.document().scenarios, usualName(policy))))
            change(tr("Keep scenario"), [&](Scenarios& scenarios) { addScenario(scenarios, {*name, policy}); });
    }

    void vary(Variation variation)
    {
        change(tr("Add scenario"),
               [&](Scenarios& scenarios) { addVariation(scenarios, *m_workspace.plan(), variation); });
        m_add->setFocus();
    }

    void use(std::size_t place)
    {
        const Policy used = outcomes()[place].policy;
        m_workspace.editPolicy(tr("Use scenario"), [&](Policy& policy) { policy = used; });
    }

    void rename(std::size_t place)
    {
        const std::optional<std::string> name = askName(tr("Rename the Scenario"), outcomes()[place].name);
        if (!name) return;
        change(tr("Rename scenario"), [&](Scenarios& scenarios) {
            scenarios[place].name.clear();
            scenarios[place].name = freeName(scenarios, *name);
        });
    }

    void replace(std::size_t place)
    {
        change(tr("Replace scenario"), [&](Scenarios& scenarios) {
            validate(m_workspace.policy());
            scenarios[place].policy = m_workspace.policy();
        });
    }

    void remove(std::size_t place)
    {
        change(tr("Remove scenario"),
               [&](Scenarios& scenarios) { scenarios.erase(scenarios.begin() + static_cast<std::ptrdiff_t>(place)); });
    }

    void exportAs(const std::string& format)
    {
        // A report measures against its first scenario.
        std::vector<Outcome> ordered = outcomes();
        const auto base = ordered.begin() + m_base->currentIndex();
        std::rotate(ordered.begin(), base, base + 1);
        const QString path = askWhereToSave(this, tr("Export the Comparison"), qs("comparison." + format));
        if (path.isEmpty()) return;
        m_exporting.run([ordered, format](const std::stop_token&) { return scenarioReport(ordered, format); },
                        [this, path](const std::string& bytes) { saveOrSay(this, path, bytes); },
                        [this](const QString& error) { showError(this, error); });
    }

    Workspace& m_workspace;
    ScenarioPlanner m_planner;
    std::string m_baseName;
    bool m_showsSame = false;
    std::vector<Offer> m_offers;
    std::array<Head, mostScenarios> m_heads;
    QComboBox* m_base;
    QLabel* m_baseLabel;
    QStackedWidget* m_views = new QStackedWidget;
    QMenu* m_addMenu = new QMenu(this);
    ShortLabel* m_prices = shortLabel({}, fontOf(Type::Body), QPalette::PlaceholderText);
    ShortLabel* m_marked = shortLabel({}, fontOf(Type::Caption), QPalette::PlaceholderText);
    QWidget* m_figures = ruled();
    QWidget* m_notices = ruled();
    QWidget* m_settings = named(ruled(), "differences", tr("Settings that differ"));
    QPushButton* m_add = nullptr;
    QPushButton* m_export = nullptr;
    QPushButton* m_saved = nullptr;
    QPushButton* m_same = nullptr;
    Background m_exporting;
};

} // namespace

QWidget* comparePage(Workspace& workspace, const std::function<void()>& compareWithSaved)
{
    return new ComparePage(workspace, compareWithSaved);
}

} // namespace muster
