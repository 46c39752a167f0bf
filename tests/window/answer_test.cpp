#include "charts/chart_view.h"
#include "driver.h"
#include "engine/base/text.h"
#include "engine/ranking/tail.h"

#include <QAbstractItemModelTester>
#include <QChartView>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QTableView>
#include <QValueAxis>

using namespace muster;
using namespace muster::test;

namespace {

class FailingChart : public ChartView {
public:
    FailingChart() : ChartView("failing", {}) {}

protected:
    void load() override
    {
        compute([](const std::stop_token&) -> int { throw std::bad_alloc(); }, [](int) {});
    }
    void paintOverlay(QPainter&) override {}
};

} // namespace

class AnswerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void firstLaunchShowsAFinishedPlanOnInventedOffers()
    {
        Driver driver;
        QVERIFY(driver.window().windowTitle().contains(u"Muster") && driver.find("load-real-prices").isVisible());
        for (const char* part :
             {"proven cheapest", "The tail cut costs", "By listed price alone", "spares", "invented"})
            VERIFY_HAS(driver.text("plan"), part);
        VERIFY_HAS(driver.text("rule-0/price"), "+$");
        for (const char* chart : {"prices", "fleet"})
            QCOMPARE(driver.find<QChartView>(chart).chart()->series().size(), 2);
        QVERIFY(!driver.workspace().hasUnsavedEdits());
    }

    void thePriceChartTellsModelsOfOneTitleApart()
    {
        Driver driver(Driver::opening("id,price,gpu,gpus\nx,1,,1\ny,50,Unnamed GPU,1\n"));
        auto& models = driver.find<QComboBox>("price-model");
        QVERIFY(models.count() == 2 && models.itemText(0) == models.itemText(1));
        QTest::keyClick(&models, Qt::Key_Down);
        driver.settle();
        QCOMPARE(models.currentIndex(), 1);
        const auto* chart = driver.find<QChartView>("prices").chart();
        QVERIFY(static_cast<QValueAxis*>(chart->axes(Qt::Horizontal).front())->max() >= 50);
    }

    void aChartSaysWhyItIsMissing()
    {
        FailingChart chart;
        chart.show();
        QTRY_COMPARE_WITH_TIMEOUT(chart.accessibleDescription(),
                                  qs("The chart cannot be drawn: There is not enough memory."), 60'000);
    }

    void theChangeInCostIsMeasuredFromBeforeTheTyping()
    {
        Driver driver(Driver::opening(fourOffers, "cost.hours = 10"));
        driver.type("cost.hours", "2");
        driver.press(Qt::Key_5);
        QCOMPARE(driver.workspace().planner().costChange(), 15.0);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.workspace().planner().costChange(), -15.0);
    }

    void offersWithNoCostAreNotDroppedInSilence()
    {
        Driver driver(Driver::opening("id,price,disk_price\nstated,5,0\nlisted,1,\n", "cost.disk_gb = 720"));
        COMPARE_TEXT(picksOf(driver.plan()), "stated");
        driver.follow("plan", "Assume disk");
        QVERIFY(driver.plan().cost == 1.1 && driver.plan().bill.isEstimate);
    }

    void aShortfallOffersAnUndoableWayOut()
    {
        Driver driver(Driver::opening(fourOffers, "fleet.need = 3\nrequire.where = ['reliability >= 0.99']"));
        VERIFY_HAS(driver.text("plan"), "2 of 3 instances can be had");
        driver.follow("plan", "Show them");
        COMPARE_TEXT(driver.shownIds(), "a b");
        driver.click("show-every-offer");
        QCOMPARE(driver.window().view().shown()->rows.size(), 4U);
        driver.follow("plan", "Change to reliability >= 0.97");
        QCOMPARE(driver.plan().cost, 10.0);
        driver.workspace().history().undo();
        driver.settle();
        QVERIFY(!driver.plan().hasFleet());
    }

    void theFilterOnlyLooksUntilItIsMadeAConstraint()
    {
        Driver driver(Driver::opening(fourOffers));
        const QAbstractItemModelTester tester(driver.find<QTableView>("offers").model());
        driver.type("filter", "price > 2");
        COMPARE_TEXT(driver.shownIds() + picksOf(driver.plan()), "c <b>d&e</b>a");
        driver.type("filter", "(");
        VERIFY_HAS(driver.text("filter-fault"), "last valid filter");
        COMPARE_TEXT(driver.shownIds(), "c <b>d&e</b>");
        driver.press(Qt::Key_Escape);
        driver.click("chip-eligible");
        COMPARE_TEXT(driver.shownIds(), "a");
        driver.type("filter", "country = EU");
        driver.click("make-constraint");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("filter"), "<b>d&e</b>");
    }

    void theSelectionFollowsItsOffer()
    {
        Driver driver(Driver::opening(fourOffers));
        auto& table = driver.find<QTableView>("offers");
        table.setFocus();
        table.selectRow(3);
        driver.settle();
        VERIFY_HAS(driver.text("why"), "<b>d&e</b>");
        VERIFY_HAS(driver.text("why"), "$4.00 more");
        table.horizontalHeader()->setSortIndicator(field::Price, Qt::DescendingOrder);
        driver.settle();
        QCOMPARE(table.currentIndex().row(), 0);
        driver.press(Qt::Key_C, Qt::ControlModifier);
        VERIFY_HAS(QApplication::clipboard()->text().toStdString(), "\t<b>d&e</b>\n");
        driver.follow("why", "Pin");
        QCOMPARE(driver.plan().cost, 5.0);
        driver.follow("why", "Ban host");
        VERIFY_HAS(driver.text("why"), "excluded by");
        driver.follow("why", "Relax");
        QCOMPARE(driver.plan().cost, 5.0);
    }

    void thePriceChartCutsAndBrushes()
    {
        Driver driver;
        auto& chart = driver.find<QChartView>("prices");
        const auto* axis = static_cast<QValueAxis*>(chart.chart()->axes(Qt::Horizontal).front());
        const double cut =
            tailCut(*driver.plan().ranking, driver.plan().snapshot().models.of(driver.plan().picks.front().row))
                .cutPrice();
        const QRectF plot = chart.chart()->plotArea();
        const double share =
            (plot.left() + plot.width() * (cut - axis->min()) / (axis->max() - axis->min())) / chart.width();
        const double cost = driver.plan().cost;
        driver.drag("prices", share, share + 0.15);
        QVERIFY(driver.workspace().policy().tailDrop > 0.3 && driver.plan().cost > cost);
        QCOMPARE(driver.workspace().history().count(), 1);
        driver.drag("prices", 0.7, 0.8);
        VERIFY_HAS(driver.text("filter"), "listed_gpu_price >= ");
        QVERIFY(!driver.shownIds().empty() && driver.workspace().history().count() == 1);
    }
};

QTEST_MAIN(AnswerTest)
#include "answer_test.moc"
