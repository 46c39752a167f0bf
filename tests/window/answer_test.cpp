#include "charts/chart_view.h"
#include "charts/lab_charts.h"
#include "driver.h"
#include "engine/base/text.h"
#include "engine/policy/job_fields.h"
#include "engine/ranking/tail.h"
#include "formats/import/offer_files.h"
#include "formats/power/workload_file.h"
#include "state/document/part_text.h"

#include <QAbstractItemModelTester>
#include <QChartView>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QTableView>
#include <QValueAxis>

#include <set>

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

/// The headings of the columns on show, from left to right.
std::string headingsOf(Driver& driver)
{
    const auto& table = driver.find<QTableView>("offers");
    QStringList headings;
    for (int place = 0; place < table.model()->columnCount(); ++place)
        if (const int column = table.horizontalHeader()->logicalIndex(place); !table.isColumnHidden(column))
            headings << table.model()->headerData(column, Qt::Horizontal).toString();
    return headings.join(u'|').toStdString();
}

Startup sampleWith(const char* preset) { return {.wantsSample = true, .preset = qs(preset)}; }

} // namespace

class AnswerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void firstLaunchShowsAFinishedPlanOnInventedOffers()
    {
        Driver driver;
        QVERIFY(driver.window().windowTitle().contains(u"Muster") && driver.find("load-real-prices").isVisible());
        for (const char* part : {"Proven cheapest", "Picking by list price", "spares", "Invented prices"})
            VERIFY_HAS(driver.text("plan"), part);
        VERIFY_HAS(driver.text("tail-price"), "+$");
        QCOMPARE(driver.find<QChartView>("prices").chart()->series().size(), 2);
        VERIFY_HAS(driver.text("prices"), "Offers against Listed price, $ per GPU-hour");
        VERIFY_HAS(driver.text("size"), "Total, $ against ");
        QVERIFY(!driver.workspace().hasUnsavedEdits());
    }

    void theAnswerAddsUp()
    {
        Driver driver(Driver::opening("id,kind,provider,price,gpu,gpus,disk_price\nbig,catalog,aws,2,L4,2,0.72\n",
                                      "fleet = {need = 6, unit = 'gpus'}\ncost = {hours = 10, disk_gb = 100}"));
        COMPARE_TEXT(driver.text("total"), "Total cost: $63.00, 6 GPUs on 3 machines");
        COMPARE_TEXT(driver.text("time"), "Runs for: 10 h, 60 GPU-hours");
        COMPARE_TEXT(driver.text("unit-cost"), "Per GPU-hour: $1.05, Listed at $1.00");
        COMPARE_TEXT(driver.text("cost-parts"), "Rent: $60.00\nDisk: $3.00");
        VERIFY_HAS(driver.text("fleet"), "3 \u00d7 L4 2 GPUs each, AWS, $63.00 in all");
        QVERIFY(driver.find("payment").isHidden());
        driver.workspace().editPolicy({}, [](Policy& policy) { policy.resize(4); });
        driver.settle();
        COMPARE_TEXT(driver.text("cost-change"), "\u2212$21.00 from before");

        driver.workspace().edit({}, [](Document& document) {
            document.accounts = {.currency = "EUR",
                                 .tax = 0.1,
                                 .rates = {{"EUR", 2}},
                                 .list = {{.provider = "aws", .discount = 0.5, .credit = 2}}};
        });
        driver.settle();
        COMPARE_TEXT(replaced(driver.text("payment"), "\u20ac", "E"),
                     "List price: E21.00\nDiscount: \u2212E10.00\nCredit used: \u2212E1.00\nTax, 10%: E1.00\n"
                     "Left to pay: E11.00\nBest without credit: E12.10");
        VERIFY_HAS(driver.text("total"), "To pay, with credit and tax: \u20ac11.00");
        QVERIFY(!contains(driver.text("plan"), "Picking by list price"));
        driver.window().view().setCurrent(0);
        driver.settle();
        VERIFY_HAS(driver.text("bill"), "One machine: \u20ac5.50");
        QVERIFY2(!contains(driver.text("plan") + headingsOf(driver), "$"), driver.text("plan").c_str());
    }

    void eachKindOfJobHasItsColumnsAndChart_data()
    {
        textColumns({"preset", "columns", "last", "chart"});
        textRow("machines", {"batch-job", "Status|Offer|Provider|Place|Type or ID", "$ per GPU-hour", "size"});
        textRow("cluster", {"training", "Status|Offer|Provider|Place|Type or ID", "$ per GPU-hour", "alternatives"});
        textRow("CPUs",
                {"cpu-spot", "Status|Type or ID|Provider|Place|vCPUs|RAM, GB", "$ per vCPU-hour", "alternatives"});
        textRow("batch", {"work-batch", "Status|Offer|Provider|Place|Type or ID", "$ per 1,000", "size"});
        textRow("service", {"work-service", "Status|Offer|Provider|Place|Type or ID", "$ per million", "trade-off"});
    }

    void eachKindOfJobHasItsColumnsAndChart()
    {
        QFETCH(std::string, preset);
        QFETCH(std::string, columns);
        QFETCH(std::string, last);
        QFETCH(std::string, chart);
        Driver driver(sampleWith(preset.c_str()));
        QVERIFY2(headingsOf(driver).starts_with(columns) && headingsOf(driver).ends_with(last),
                 headingsOf(driver).c_str());
        QVERIFY(driver.find(chart).isVisible() && driver.find("prices").isVisible());
        VERIFY_HAS(driver.text("prices"), preset == "cpu-spot" ? "per vCPU-hour" : "per GPU-hour");

        driver.window().resize(1280, 720);
        driver.settle();
        QTRY_VERIFY(driver.find<QTableView>("offers").height() < 500);
        const auto& table = driver.find<QTableView>("offers");
        QVERIFY(table.viewport()->height() >= 10 * table.rowHeight(0));
        QVERIFY(table.horizontalHeader()->length() <= table.viewport()->width());
        QVERIFY(headingsOf(driver).ends_with(last));
    }

    void realOffersThatDifferNeverLookTheSame()
    {
        REQUIRE_SHARED_DATA();
        const PlanPtr plan = quickPlan(rankOffers(
            makeSnapshot(readOffersFiles({sharedFile("skypilot"), sharedFile("vast/sweep-2026-08-08.jsonl")})), {}));
        std::set<QString> looks;
        for (Row row = 0; row < plan->snapshot().offerCount; ++row) {
            const QString look =
                qs(sellerOf(*plan, row).whole() + '|' + placeOf(*plan, row).whole() + '|' + nameOf(*plan, row));
            QVERIFY2(looks.insert(look).second, qPrintable(look));
        }
        QVERIFY(looks.size() > 100'000);
    }

    void theFleetListsEveryPickAndSorts()
    {
        std::string offers = "id,price,stock\n";
        for (int offer = 1; offer <= 61; ++offer) offers += fmt::format("m{0},{0},{1}\n", offer, offer == 30 ? 3 : 1);
        Driver driver(Driver::opening(offers, "fleet.need = 62"));
        auto& list = driver.find<QListView>("fleet");
        const QAbstractItemModelTester tester(list.model());
        const auto line = [&](int row) { return list.model()->index(row, 0).data().toString().toStdString(); };
        QCOMPARE(list.model()->rowCount(), 60);
        driver.trigger("fleet-order-1");
        COMPARE_TEXT(line(0) + "|" + line(1),
                     "3 \u00d7 m30, $90.00 in all, 1 spare|1 \u00d7 m60, $60.00 in all, 1 spare");
        list.setFocus();
        driver.press(Qt::Key_Down);
        VERIFY_HAS(driver.text("why"), "It is number 60 of 61");
        driver.press(Qt::Key_Right);
        COMPARE_TEXT(line(2), "m61, Spare, +$1.00");
        driver.press(Qt::Key_Down);
        VERIFY_HAS(driver.text("why"), "$1.00 more");
        driver.press(Qt::Key_Left);
        QCOMPARE(list.model()->rowCount(), 60);
    }

    void aLineOfAJobListOpensIntoItsJobs()
    {
        Driver driver(Driver::opening("id,kind,price,vcpus\nlarge,catalog,3,8\n", "work.jobs = true"));
        driver.workspace().edit({}, [](Document& document) {
            document.workload = workloadSheet({{.name = "align", .count = 3, .vcpus = 2, .hours = 2}});
        });
        driver.settle();
        COMPARE_TEXT(driver.text("unit-cost"), "Per job: $2.17, On average");
        VERIFY_HAS(driver.text("fullness"), "75% of vCPUs");
        QVERIFY2(headingsOf(driver).ends_with("Price $/h") && !contains(headingsOf(driver), "each"),
                 headingsOf(driver).c_str());
        driver.find("fleet").setFocus();
        driver.press(Qt::Key_Right);
        VERIFY_HAS(driver.text("fleet"), "\nalign \u00d7 3, 2 h, 2 vCPUs");
    }

    void aPipelineOnAGpuMachineIsNamedByWhatItUses()
    {
        Driver driver(
            Driver::opening("id,price,gpu,gpus,vcpus\na,2,L4,1,64\n", "work.jobs = true\nfleet.same = ['provider']"));
        driver.workspace().edit({}, [](Document& document) {
            readPart(document, Part::Workload, "name,vcpus,hours\nCORE:RNA:ALIGN (s:1),4,1\nCORE:RNA:INDEX,4,1\n");
        });
        driver.settle();
        VERIFY_HAS(driver.text("fleet"), "L4 64 vCPUs");
        VERIFY_HAS(driver.text("fleet"), ": ALIGN (s:1), INDEX");
        COMPARE_TEXT(driver.text("concern-speed"), "Speed, warning: Jobs in any order");
    }

    void theHeadlineIsWhatIsLeftToPay()
    {
        Driver driver(Driver::opening("id,provider,price,disk_price\ncheap,lambda,10,0\ndear,aws,100,0\n"));
        driver.workspace().edit(
            {}, [](Document& document) { document.accounts.list = {{.provider = "aws", .credit = 96}}; });
        driver.settle();
        VERIFY_HAS(driver.text("total"), "To pay, after credit: $4.00");
        COMPARE_TEXT(driver.text("cost-change"), "\u2212$6.00 from before");
        VERIFY_HAS(driver.notices(), "uses $96.00 of credit to save $6.00");
    }

    void waysOutAreAfterCreditAndNeverLieOverTheCharts()
    {
        Driver driver(Driver::openingPlain("id,kind,provider,region,price,gpu,gpus,caveat\na,catalog,aws,one,10,L4,8," +
                                               qs("Doubtful ").repeated(16).toStdString() +
                                               "\nb,catalog,aws,two,11,L4,8,\n",
                                           "fleet = {need = 16, unit = 'gpus', same = ['site', 'gpu'], budget = 12}"));
        driver.window().resize(1280, 700);
        driver.workspace().edit(
            {}, [](Document& document) { document.accounts.list = {{.provider = "aws", .credit = 5}}; });
        driver.settle();
        for (const char* part : {"$15.00", "after credit", "16 GPUs (L4)"}) VERIFY_HAS(driver.text("no-fleet"), part);
        QVERIFY(!driver.find("offers").isVisible());
        for (const char* below : {"charts", "offers"}) {
            QVERIFY(driver.find(below).isVisible());
            QVERIFY(!partInSight(driver.find("no-fleet")).intersects(partInSight(driver.find(below))));
            driver.click("show-charts");
        }
    }

    void withNothingToRentSpotHasNoVerdictAndWorkHasACost()
    {
        Startup startup = Driver::openingPlain("id,price,market,gpus\ns,1,spot,1\nd,2,,1\n",
                                               "work = {per_second = 1, rate = [{per_second = 1}]}");
        startup.running = written("serving.csv", "id,price,gpus\nold,3600,1\n");
        Driver driver(startup);
        QVERIFY(!contains(driver.notices(), "Spot"));
        VERIFY_HAS(driver.text("unit-cost"), "$1.00, With what runs");
    }

    void aKindsFieldsComeBackWhoeverChangedTheKind()
    {
        Driver driver(sampleWith("work-batch"));
        driver.workspace().editPolicy({}, [](Policy& policy) { policy.resize(1234); });
        driver.workspace().editPolicy({}, [](Policy& policy) { policy = asKind(policy, JobKind::Jobs); });
        for (const char* kind : {"kind/3", "kind/2"}) driver.click(kind);
        QVERIFY(driver.workspace().policy().traits().size == 1234);
    }

    void cardsOfSeveralSizesShowTheirMemory()
    {
        Driver driver(
            Driver::opening("id,price,gpu,gpus,vram_gb\na,1,A100 SXM,2,40\nb,2,A100 SXM,2,80\n", "fleet.need = 2"));
        for (const char* cards : {"A100 SXM 2\u00d740 GB", "A100 SXM 2\u00d780 GB"})
            VERIFY_HAS(driver.text("fleet"), cards);
    }

    void overTheBudgetNamesTheExcessAndEachWayOut()
    {
        Driver driver(Driver::opening(fourOffers, "fleet.budget = 2.5\nrequire.where = ['reliability >= 0.99']"));
        COMPARE_TEXT(driver.text("cause"), "The cheapest fleet costs $3.00, which is $0.50 over your budget of $2.50.");
        for (const char* part :
             {"Proven impossible", "Pay for the job as it is\n$3.00", "$0.50 under", "1 machine, 1 GPU"})
            VERIFY_HAS(driver.text("no-fleet"), part);
        VERIFY_HAS(headingsOf(driver), "Fails on");
        QVERIFY(!driver.find("summary").isVisible());
        driver.follow("no-fleet", "Raise the budget");
        QVERIFY(driver.plan().totals.cost == 3 && driver.find("summary").isVisible() &&
                !driver.find("no-fleet").isVisible());
    }

    void aWayOutThatLosesTheGpusSaysSo()
    {
        Driver driver(Driver::opening("id,price,gpu,gpus\ncard,3,L4,1\nplain,1,,0\n",
                                      "fleet.budget = 2\nrequire.where = ['gpu = L4']"));
        VERIFY_HAS(driver.text("no-fleet"), "These machines have no GPU.");
    }

    void aJobThatNoOfferCanTakeIsNamedWithWhatItLacks()
    {
        Driver driver(Driver::opening(fourOffers, "work.jobs = true"));
        driver.workspace().edit({}, [](Document& document) {
            readPart(document, Part::Workload, "name,gpus,where\nfine,1,\nshot,1,gpu = A10G\n");
        });
        driver.settle();
        COMPARE_TEXT(driver.text("cause"), "The job \"shot\" fits no offer, since none has gpu = A10G.");
    }

    void aClusterOverTheBudgetListsTheNearestOnes()
    {
        Driver driver(Driver::openingPlain("id,price,stock,site\na,2,2,north\nb,3,2,south\n",
                                           "fleet = {need = 2, same = ['site'], budget = 3}"));
        QVERIFY(driver.find("alternatives").isVisible());
        COMPARE_TEXT(driver.text("alternatives"), "north, $4.00, $1.00 over\nsouth, $6.00, $3.00 over");
        driver.follow("no-fleet", "Raise the budget");
        COMPARE_TEXT(driver.text("alternatives"), "north, $4.00, Picked");
    }

    void whatIsOverTheBudgetAfterCreditSaysSo()
    {
        Driver driver(Driver::opening("id,provider,price\na,aws,10\n", "fleet.budget = 5"));
        driver.workspace().edit(
            {}, [](Document& document) { document.accounts.list = {{.provider = "aws", .credit = 2}}; });
        driver.settle();
        VERIFY_HAS(driver.text("cause"), "costs $8.00 after credit, which is $3.00 over");
    }

    void aSmallerFleetElsewhereDoesNotPassForACheaperOne()
    {
        Driver driver(Driver::openingPlain("id,price,stock,site\na,2,5,north\nb,3,2,south\n",
                                           "fleet = {goal = 'most', same = ['site'], budget = 10}"));
        COMPARE_TEXT(driver.text("alternatives"),
                     "north, 5 machines, $10.00, Picked\nsouth, 2 machines, $6.00, \u2212$4.00");
    }

    void plainWordsAreReadAndTheChartsFollow()
    {
        Driver driver(
            Driver::opening("id,price,gpu,gpus,country\na,1,L4,1,US\nb,9,H100 SXM,1,DE\nc,8,H100 SXM,1,US\n"));
        driver.type("filter", "h100 eu");
        COMPARE_TEXT(driver.shownIds() + driver.text("showing") + driver.text("chip-picked"),
                     "bShowing 1 of 30 picked");
        VERIFY_HAS(driver.text("filter-terms"), "H100");
        VERIFY_HAS(driver.find<QComboBox>("price-model").currentText().toStdString(), "H100 SXM");
        driver.follow("filter-terms", "H100");
        COMPARE_TEXT(driver.find<QLineEdit>("filter").text().trimmed().toStdString(), "eu");
        driver.type("filter", "l4 eu");
        QVERIFY(driver.find("no-offer-matches").isVisible());
        VERIFY_HAS(driver.text("prices"), "No offer is on show");
        driver.type("filter", "h100");
        driver.click("make-constraint");
        COMPARE_TEXT(picksOf(driver.plan()), "c");
    }

    void anAddedColumnIsRemembered()
    {
        const Startup startup = Driver::opening(fourOffers);
        {
            Driver driver(startup);
            Q_EMIT driver.find<QMenu>("columns").aboutToShow();
            driver.trigger("columns/host");
        }
        Driver driver(startup, true);
        VERIFY_HAS(headingsOf(driver), "|Host|$ each, 1 h");
        driver.trigger("reset-layout");
        QVERIFY(!contains(headingsOf(driver), "Host"));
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

    void aChartThatIsEmptiedDropsTheWorkInHand()
    {
        auto speeds = std::make_shared<const SpeedDistribution>(SpeedDistribution{.speeds = {1, 2, 3}});
        const std::unique_ptr<ChartView> chart(speedChart(speeds));
        chart->show();
        chart->refresh();
        speeds = nullptr;
        chart->refresh();
        Background::drain();
        VERIFY_HAS(chart->accessibleDescription().toStdString(), "Nothing here states this speed");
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

    void anotherKindOfJobHasNoChangeInCostAndSpeaksOfSpeeds()
    {
        Driver driver;
        driver.click("kind/3");
        QVERIFY(driver.plan().hasFleet());
        COMPARE_TEXT(driver.text("cost-change"), "");
        VERIFY_HAS(driver.notices(), "Speeds are estimated from the model's shape");
    }

    void aShortfallOffersAnUndoableWayOut()
    {
        Driver driver(Driver::opening(fourOffers, "fleet.need = 3\nrequire.where = ['reliability >= 0.99']"));
        VERIFY_HAS(driver.text("plan"), "Only 2 of the 3 machines can be had");
        driver.follow("plan", "Show them");
        COMPARE_TEXT(driver.shownIds(), "a b");
        driver.click("show-every-offer");
        QCOMPARE(driver.window().view().shown()->rows.size(), 4U);
        driver.follow("plan", "Reliability at least 97%");
        QCOMPARE(driver.plan().totals.cost, 10.0);
        driver.workspace().history().undo();
        driver.settle();
        QVERIFY(!driver.plan().hasFleet());
    }

    void withNoFleetTheNearMissesComeFirst()
    {
        Driver driver(Driver::opening(fourOffers, "require.where = ['reliability >= 0.98', 'price > 9']"));
        COMPARE_TEXT(driver.shownIds(), "c <b>d&e</b> a b");
        QCOMPARE(cellText(driver.plan(), composite::Failure, 0).whole(), qs("Reliability at least 98% and 1 more"));
    }

    void theFilterOnlyLooksUntilItIsMadeAConstraint()
    {
        Driver driver(Driver::opening(fourOffers));
        const QAbstractItemModelTester tester(driver.find<QTableView>("offers").model());
        driver.type("filter", "price > 2");
        COMPARE_TEXT(driver.shownIds() + picksOf(driver.plan()), "c <b>d&e</b>a");
        driver.type("filter", "(");
        VERIFY_HAS(driver.text("filter-fault"), "last valid search");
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
        VERIFY_HAS(QApplication::clipboard()->text().toStdString(), "\t<b>d&e</b>\t");
        driver.follow("why", "Pin");
        QCOMPARE(driver.plan().totals.cost, 5.0);
        driver.trigger("why/Ban this host");
        VERIFY_HAS(driver.text("why"), "Host: h4");
        driver.follow("why", "Relax");
        QCOMPARE(driver.plan().totals.cost, 5.0);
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
        const double cost = driver.plan().totals.cost;
        driver.drag("prices", share, share + 0.15);
        QVERIFY(driver.workspace().policy().tail.drop > 0.3 && driver.plan().totals.cost > cost);
        QCOMPARE(driver.workspace().history().count(), 1);
        driver.drag("prices", 0.7, 0.8);
        VERIFY_HAS(driver.text("filter"), "listed_gpu_price >= ");
        QVERIFY(!driver.shownIds().empty() && driver.workspace().history().count() == 1);
    }
};

QTEST_MAIN(AnswerTest)
#include "answer_test.moc"
