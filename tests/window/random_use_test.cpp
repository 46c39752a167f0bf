#include "driver.h"
#include "engine/market/sample_market.h"
#include "formats/offers/inventory.h"
#include "formats/offers/offer_files.h"
#include "formats/power/workload_file.h"
#include "support/stand_ins.h"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>

#include <array>
#include <malloc.h>
#include <random>

using namespace muster;
using namespace muster::test;

namespace {

/// Works the real widgets at random, without waiting for the window between actions.
class RandomUser {
public:
    explicit RandomUser(Driver& driver) : m_driver(driver) {}

    void act()
    {
        QUndoStack& history = m_driver.workspace().history();
        switch (below(18)) {
        case 0: history.undo(); break;
        case 1: history.redo(); break;
        case 2: m_driver.window().live().refresh(); break;
        case 3: m_driver.workspace().setSources({sampleMarket(100 + below(400), below(99))}, true); break;
        case 4: chooseAnItem(); break;
        case 5: turnATab(); break;
        case 6: useTheTable(); break;
        case 7: addSomething(); break;
        case 8: dragSomething(); break;
        case 9: pressAButton(); break;
        case 10:
            below(8) == 0 ? m_driver.workspace().edit({}, [](Document& document) { document = exampleLab(); })
                          : pressAButton();
            break;
        case 11: turnAPage(); break;
        case 12: chooseAKind(); break;
        default: typeSomething();
        }
        QTest::qWait(below(4) == 0 ? below(12) : 0);
    }

private:
    int below(int limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }

    template <typename Widget>
    Widget* anyOnShow(const QString& names = {})
    {
        QList<Widget*> widgets = m_driver.window().findChildren<Widget*>(QRegularExpression(u'^' + names));
        widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.isEmpty() ? nullptr : widgets[below(static_cast<int>(widgets.size()))];
    }

    void typeSomething()
    {
        static const QStringList texts =
            qs("|0|1|2|3|8|13|0.1|0.3|0.99|50%|x|-1|gpus >= 2|country = EU|market = spot|(|rank < 9|kind = owned")
                .split(u'|');
        QLineEdit* edit = anyOnShow<QLineEdit>(qs("[^q]|query"));
        if (!edit) return;
        edit->selectAll();
        QTest::keyClick(edit, Qt::Key_Backspace);
        QTest::keyClicks(edit, texts[below(static_cast<int>(texts.size()))]);
        while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
    }

    void chooseAnItem()
    {
        if (auto* box = anyOnShow<QComboBox>()) QTest::keyClick(box, below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
    }

    void turnATab()
    {
        if (auto* tabs = anyOnShow<QTabBar>()) tabs->setCurrentIndex(below(tabs->count()));
        const QList<QAction*> charts = m_driver.window().findChildren<QAction*>(QRegularExpression(qs("^chart-")));
        charts[below(static_cast<int>(charts.size()))]->trigger();
    }

    void turnAPage()
    {
        constexpr std::array pages = {"page-market", "page-2", "page-3", "page-4", "page-5", "page-compare"};
        m_driver.find<QAction>(below(2) == 0 ? "page-1" : pages[below(pages.size())]).trigger();
    }

    /// Or a segment of any other chooser.
    void chooseAKind()
    {
        if (auto* segment = anyOnShow<QAbstractButton>(qs("\\d$"))) segment->click();
    }

    void useTheTable()
    {
        auto* table = anyOnShow<QTableView>();
        if (!table || table->model()->rowCount() == 0) return;
        table->selectRow(below(table->model()->rowCount()));
        if (table->objectName() == u"offers" && below(2) == 0)
            table->horizontalHeader()->setSortIndicator(below(table->model()->columnCount()), Qt::DescendingOrder);
    }

    void addSomething()
    {
        QMenu* menu = m_driver.find<QToolButton>(below(2) == 0 ? "add-rule" : "add-constraint").menu();
        Q_EMIT menu->aboutToShow();
        const Policy& policy = m_driver.workspace().policy();
        if (policy.rules.size() + policy.constraints.size() < 7) menu->actions()[below(5)]->trigger();
    }

    void dragSomething()
    {
        auto* widget = anyOnShow<QWidget>(qs("(range|prices|models|trade-off|size|tail.drop-slider)$"));
        if (!widget) return;
        if (auto* area = qobject_cast<QAbstractScrollArea*>(widget)) widget = area->viewport();
        const auto anywhere = [&] { return QPoint(below(widget->width()), widget->height() / 2); };
        QTest::mousePress(widget, Qt::LeftButton, {}, anywhere());
        QTest::mouseMove(widget, anywhere());
        QTest::mouseRelease(widget, Qt::LeftButton, {}, anywhere());
    }

    void pressAButton()
    {
        if (auto* button = anyOnShow<QAbstractButton>(
                qs("(enabled|remove|fold|keep-unknown|add|adopt|lost|cancel|chip-.*|more-notices|remedy|way-out|way-in|"
                   "close-inspector|show-charts|section-.*-more)$")))
            button->click();
    }

    Driver& m_driver;
    std::mt19937 m_random{7};
};

} // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePlanOnShowIsNeverStale()
    {
        const LoopbackServer server(goodAnswer);
        Driver driver({.sources = {qs("skypilot:runpod=" + server.address())}, .wantsSample = true});
        Workspace& workspace = driver.workspace();
        RandomUser user(driver);
        int compared = 0;
        for (unsigned round = 0; round < seeds(24); ++round) {
            if (round % 3 == 0) workspace.edit({}, [](Document& document) { document = {}; });
            if (round % 2 == 0) driver.window().showPage(Page::Plan);
            for (int action = 0; action < 15; ++action) user.act();
            QVERIFY(QTest::qWaitFor([&] { return driver.window().live().progress().empty(); }, 60'000));
            driver.settle();
            if (round % 40 == 39) qInfo("%u actions: %zu MB in use", 15 * (round + 1), mallinfo2().uordblks >> 20);

            std::vector<Source> sources = workspace.sources();
            sources.push_back(readInventory(workspace.document().inventory.csv()));
            PlanPtr fresh;
            const std::string refusal = refusalOf([&] {
                fresh = makePlan(makeSnapshot(sources, readRunningCsv(workspace.document().running.csv()).market,
                                              workspace.policy().plansJobs
                                                  ? parseWorkload(workspace.document().workload.csv())
                                                  : Workload()),
                                 workspace.policy());
            });
            QCOMPARE(workspace.planner().error().isEmpty(), refusal.empty());
            if (!fresh || workspace.policy().timeLimit < Policy().timeLimit) continue;
            QVERIFY(driver.plan().policy() == workspace.policy() &&
                    driver.window().view().shown()->plan == workspace.plan());
            // A search that ran out of time can end anywhere.
            const auto ranOut = [](const Plan& plan) {
                return plan.policy().method == Method::Optimal &&
                       (plan.status == PlanStatus::Feasible || plan.status == PlanStatus::Short);
            };
            if (ranOut(driver.plan()) || ranOut(*fresh)) continue;
            COMPARE_TEXT(picksOf(driver.plan()), picksOf(*fresh));
            ++compared;
        }
        QVERIFY(compared > 5);
    }
};

QTEST_MAIN(RandomUseTest)
#include "random_use_test.moc"
