#include "driver.h"
#include "engine/base/text.h"
#include "engine/policy/settings.h"
#include "engine/ranking/tail.h"
#include "formats/policy/policy_toml.h"
#include "offers/offer_grid.h"

#include <QAbstractItemModelTester>
#include <QChartView>
#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QToolButton>
#include <QValueAxis>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = R"(id,price,gpu,gpus,host,country,reliability,download_price
a,1,L4,1,h1,US,0.90,0.5
b,2,L4,1,h2,US,0.97,0
c,3,L4,1,h3,US,0.99,0
<b>d&e</b>,5,L4,1,h4,DE,0.995,0
)";

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void firstLaunchShowsAFinishedPlanOnInventedOffers()
    {
        Driver driver;
        QVERIFY(driver.window().windowTitle().contains(u"Muster") && driver.find("sample-notice").isVisible());
        for (const char* part :
             {"proven cheapest", "The tail cut costs", "By listed price alone", "spares", "invented"})
            VERIFY_HAS(driver.text("plan"), part);
        VERIFY_HAS(driver.text("rule-0/summary"), "costs $");
        for (const char* chart : {"prices", "fleet"})
            QCOMPARE(driver.find<QChartView>(chart).chart()->series().size(), 2);
        QVERIFY(!driver.workspace().hasUnsavedEdits());
    }

    void everySettingHasAnEditor()
    {
        Driver driver(Driver::opening(offers));
        for (const Setting& setting : settings())
            QVERIFY2(driver.window().findChild<QWidget*>(qs(setting.key)), setting.key.c_str());
    }

    void editsReplanAndUndo()
    {
        Driver driver(Driver::opening(offers));
        driver.type("fleet.need", "2");
        COMPARE_TEXT(picksOf(driver.plan()), "a b");
        driver.type("cost.download_gb", "12,5");
        COMPARE_TEXT(picksOf(driver.plan()), "b c");
        VERIFY_HAS(driver.text("plan"), "$9.25 (+85%)");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("cost.download_gb"), "a b0");
        driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(driver.workspace().policy().downloadGb, 12.5);
        driver.type("cost.hours", "x");
        QCOMPARE(driver.workspace().policy().hours, 1.0);
        driver.type("fleet.need", "2.5");
        VERIFY_HAS(driver.text("plan"), "whole number");
    }

    void theChangeInCostIsMeasuredFromBeforeTheTyping()
    {
        Driver driver(Driver::opening(offers, "cost.hours = 10"));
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

    void theKeyboardKeepsItsPlaceInThePolicy()
    {
        Driver driver(Driver::opening(offers, "rule = [{at_most = 3}]"));
        driver.find("rule-0/remove").setFocus();
        driver.press(Qt::Key_Space);
        QCOMPARE(QApplication::focusWidget(), &driver.find("add-rule"));
        driver.press(Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &driver.find("cost.hours"));
        driver.press(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &driver.find("add-rule"));
    }

    void theExampleLabAsksFirstAndStartsClean()
    {
        Driver driver(Driver::opening(offers));
        driver.type("fleet.need", "2");
        driver.click("running/adopt");
        driver.willAnswer(QMessageBox::Cancel);
        driver.click("inventory/example");
        QCOMPARE(driver.plan().runningUnits, 2.0);
        driver.workspace().markSaved([&](Document& saved) { saved = driver.workspace().document(); });
        driver.click("inventory/example");
        QVERIFY(driver.workspace().document() == exampleLab());
    }

    void aConstraintNeedsNoQueryLanguage()
    {
        Driver driver(Driver::opening(offers));
        const auto add = [&](const std::string& key) {
            Q_EMIT driver.find<QToolButton>("add-constraint").menu()->aboutToShow();
            driver.trigger("add-constraint/" + key);
        };
        add("reliability");
        driver.drag("constraint-0/range", 0.02, 0.5);
        COMPARE_TEXT(picksOf(driver.plan()), "b");
        QCOMPARE(driver.workspace().history().count(), 2);
        driver.type("constraint-0/least", "0.98");
        driver.click("constraint-0/keep-unknown");
        COMPARE_TEXT(driver.text("constraint-0/query"), "reliability >= 0.98 or reliability is unknown");
        COMPARE_TEXT(driver.text("constraint-0/summary"), "2 fail \u00b7 costs $2.00");

        add("country");
        driver.find<QListWidget>("constraint-1/values")
            .findItems(qs("DE  (1)"), Qt::MatchExactly)
            .at(0)
            ->setCheckState(Qt::Checked);
        driver.settle();
        QCOMPARE(driver.plan().cost, 5.0);
        driver.click("constraint-1/enabled");
        driver.click("constraint-0/remove");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("constraint-0/query"), "acountry = DE");
    }

    void norDoesARule()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2"));
        driver.find<QToolButton>("add-rule").menu()->actions().at(0)->trigger();
        driver.settle();
        COMPARE_TEXT(driver.text("rule-0/summary"), "has 1 (min 1) \u00b7 costs $3.00");
        driver.choose("rule-0/where-field", "host");
        driver.choose("rule-0/where-value", "= h3");
        COMPARE_TEXT(picksOf(driver.plan()), "a c");
        driver.choose("rule-0/where-field", "all picks");
        driver.choose("rule-0/by", "country");
        driver.type("rule-0/at-most", "50%");
        QVERIFY(driver.workspace().policy().rules == parsePolicy("rule = [{by = 'country', at_most = '50%'}]").rules);
    }

    void aShortfallOffersAnUndoableWayOut()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 3\nrequire.where = ['reliability >= 0.99']"));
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
        Driver driver(Driver::opening(offers));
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
        Driver driver(Driver::opening(offers));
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

    void owningMachinesAndLosingThem()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2"));
        QAbstractItemModel& hosts = *driver.find<QTableView>("inventory-table").model();
        const QAbstractItemModelTester tester(&hosts);
        driver.click("inventory/add");
        QApplication::clipboard()->setText(qs("ID\tWatts\tPrice\tRack\nbig\t1200,5\t9\tr1\n"));
        driver.click("inventory/paste");
        for (const char* name : {"", "BIG"}) QVERIFY(!hosts.setData(hosts.index(0, 0), qs(name)));
        VERIFY_HAS(driver.text("inventory/refusal"), "used twice");
        COMPARE_TEXT(picksOf(driver.plan()), "host-1 a");
        VERIFY_HAS(driver.text("plan"), "Owned: 1 instances");
        driver.willChooseFile(scratch("hosts.csv"));
        driver.click("inventory/save");
        VERIFY_HAS(contentOf(scratch("hosts.csv")), ",1200.5,");

        driver.click("running/adopt");
        COMPARE_TEXT(picksOf(driver.plan()), "");
        driver.find<QTableView>("running-table").selectRow(1);
        driver.click("running/lost");
        COMPARE_TEXT(picksOf(driver.plan()), "b");
        driver.workspace().history().setIndex(0);
        driver.settle();
        COMPARE_TEXT(picksOf(driver.plan()), "a b");
    }

    void toppingUpRaisesTheCountOfAnOfferThatAlreadyRuns()
    {
        Driver driver(Driver::opening("id,kind,price\nlisted,catalog,1\n", "fleet.need = 3"));
        driver.click("running/adopt");
        driver.type("fleet.need", "5");
        driver.click("running/adopt");
        QCOMPARE(driver.plan().snapshot().runningCounts, std::vector{5.0});
    }

    void thePowerAndSizePagesFollowEdits()
    {
        Driver driver;
        driver.trigger("example-lab");
        QCOMPARE(driver.workspace().document().inventory.rows.size(), 8U);
        driver.trigger("page-4");
        const std::string caps = driver.text("caps");
        driver.type("power.margin", "0.8");
        VERIFY_HAS(driver.text("power-notes"), "margin): 0.750");
        QVERIFY(driver.text("caps") != caps);
        driver.willChooseFile(scratch("placed.json"));
        driver.click("power-export");
        QCOMPARE(parsedJson(contentOf(scratch("placed.json")))[u"caps"].toArray().size(),
                 driver.find<QTableView>("placements").model()->rowCount());

        driver.trigger("page-5");
        const QAbstractItemModel& classes = *driver.find<QTableView>("classes").model();
        QCOMPARE(classes.rowCount(), 3);
        driver.willChooseFile(
            written("boinc.csv", "app,et_avg,et_n,expavg_credit\nx,1,1,99\nx,0.5,1,99\nx,0.2,1,99\n"));
        driver.click("open-census");
        QCOMPARE(classes.index(2, 3).data().toString(), qs("62.5%"));
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
