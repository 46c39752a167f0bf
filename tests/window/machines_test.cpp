#include "driver.h"
#include "engine/base/text.h"
#include "state/models/sheet_model.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMessageBox>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>

using namespace muster;
using namespace muster::test;

namespace {

/// The cells of one column, or of its headings where there is none.
std::string cellsOf(Driver& driver, std::string_view table, int column = -1)
{
    const QAbstractItemModel& model = *driver.find<QTableView>(table).model();
    QStringList cells;
    for (int place = 0; place < (column < 0 ? model.columnCount() : model.rowCount()); ++place)
        cells << (column < 0 ? model.headerData(place, Qt::Horizontal) : model.index(place, column).data()).toString();
    return cells.join(u'|').toStdString();
}

Startup withLab(std::string_view policy)
{
    Startup startup = Driver::opening("id,price,gpus,vram_gb\nrented,9,1,24\n", policy);
    startup.inventory = written(
        "lab.csv", "id,gpus,vram_gb,watts,rack\nbig,4,24,2000,A\nmid,2,24,1000,B\nsmall,1,24,900,B\nold,1,8,300,B\n");
    return startup;
}

constexpr std::string_view labPolicy = "fleet.need = 7\nfleet.unit = 'gpus'\nrequire.where = ['vram_gb >= 24']\n"
                                       "cost.hours = 10\ncost.electricity_price = 0.2\n";

} // namespace

class MachinesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTabsOfOwnedMachinesComeIntoSight()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.trigger("page-running");
        driver.workspace().edit({}, [](Document& document) { document = exampleLab(); });
        driver.settle();
        const QTabBar& tabs = driver.find<QTabBar>("machine-tabs");
        QTRY_VERIFY(!tabs.tabRect(tabs.count() - 1).isEmpty() &&
                    tabs.rect().contains(tabs.tabRect(tabs.count() - 1).center()));
    }

    void anotherGpuDropsTheOldOnesFigures_data()
    {
        textColumns({"row", "gpu", "figures"});
        textRow("filled in", {"RTX 3090,,", "L40S", "48 8.9"});
        textRow("as an earlier save wrote them", {"RTX 3090,24,8.6", "T4", "16 7.5"});
        textRow("a model that the table lacks", {"RTX 3090,,", "Homebrew 9", " "});
        textRow("no model", {"RTX 3090,,", "", " "});
        textRow("memory from the name", {"A100-80GB,,", "L4", "24 8.9"});
        textRow("typed memory", {"RTX 3090,48,", "RTX 4090", "48 8.9"});
        textRow("both typed", {"Homebrew 9,20,7.0", "L4", "20 7.0"});
    }

    void anotherGpuDropsTheOldOnesFigures()
    {
        QFETCH(std::string, row);
        QFETCH(std::string, gpu);
        QFETCH(std::string, figures);
        Startup startup = Driver::opening(fourOffers);
        startup.inventory = written("cards.csv", "id,gpus,gpu,vram_gb,compute_capability\nmine,1," + row);
        Driver driver(startup);
        QAbstractItemModel& hosts = *driver.find<QTableView>("inventory-table").model();
        QVERIFY(hosts.setData(hosts.index(0, 1), qs(gpu), Qt::EditRole));
        driver.settle();
        const Market& market = driver.plan().market();
        const auto figure = [&](FieldId id) { return market.column(id).exactText(rowOf(market, "mine")); };
        COMPARE_TEXT(figure(field::VramGb) + " " + figure(field::ComputeCapability), figures);
    }

    void ownedMachinesSayWhatThePlanDoesWithThem()
    {
        Driver driver(withLab(labPolicy));
        driver.trigger("page-owned");
        VERIFY_HAS(cellsOf(driver, "inventory-table"), "Name|GPU model|GPUs|vCPUs|RAM, GB|Available, W");
        COMPARE_TEXT(cellsOf(driver, "inventory-verdicts", 2), "Used|Used|Used|Rejected");
        VERIFY_HAS(driver.text("inventory-table-totals"), "Available, W: 4,200");

        // It could mean 3.5, and must not leave the "3" behind.
        driver.type("inventory/power-limit", "3,500");
        QVERIFY(driver.workspace().policy().rules.empty());
        VERIFY_HAS(driver.text("inventory/limit-remark"), "no comma");
        driver.type("inventory/power-limit", "3.5 kW");
        COMPARE_TEXT(picksOf(driver.plan()), "big mid rented");
        COMPARE_TEXT(cellsOf(driver, "inventory-verdicts", 1), "0.400|0.200|\u2013|\u2013");
        VERIFY_HAS(cellsOf(driver, "inventory-verdicts", 3), "||Would exceed 3,500 W|Fails");
        for (const char* figure : {"uses: 2 of 4", "GPUs in use: 6 of 8", "3 kW of the 3.5 kW limit", "$6.00 at $0.20"})
            VERIFY_HAS(driver.text("inventory/figures"), figure);
        COMPARE_TEXT(driver.text("inventory/power-gauge"),
                     "Rack A: 2,000 W\nRack B: 1,000 W\nLeft under the limit: 500 W");
        driver.workspace().history().undo();
        QVERIFY(driver.workspace().policy().rules.empty());
    }

    void racksThatHaveNoRoomAreSummed()
    {
        std::string lab = "id,watts,rack\n";
        for (int rack = 0; rack < 12; ++rack) lab += fmt::format("m{0},100,r{0}\n", rack);
        Startup startup = Driver::opening(fourOffers, "fleet.need = 12");
        startup.inventory = written("racks.csv", lab);
        Driver driver(startup);
        driver.trigger("page-owned");
        VERIFY_HAS(driver.text("inventory/power-gauge"), "100 W\n4 others: 400 W\nMachines in use: 1,200 W");
    }

    void retypingTheLimitKeepsItsRule()
    {
        Driver driver(
            withLab(std::string(labPolicy) + "[[rule]]\nname = 'B'\nwhere = 'rack = B'\nsum = 'watts'\nat_most = 1"));
        driver.trigger("page-owned");
        driver.type("inventory/power-limit", "");
        QVERIFY(driver.workspace().policy().rules.empty());
        driver.type("inventory/power-limit", "950");
        QVERIFY((driver.workspace().policy().rules ==
                 std::vector<Rule>{{.name = "B", .where = "rack = B", .sum = "watts", .atMost = Amount{950}}}));
    }

    void jobsSayWhereTheyRunOrWhyNot()
    {
        Driver driver(withLab(labPolicy));
        driver.trigger("page-jobs");
        QApplication::clipboard()->setText(qs("name\tgpus\tcount\ntrain\t4\t1\nserve\t2\t2\nhuge\t8\t1\n"));
        driver.click("workload/paste");
        COMPARE_TEXT(cellsOf(driver, "workload-verdicts", 1), "Placed|1 of 2|No place");
        VERIFY_HAS(cellsOf(driver, "workload-verdicts", 2), "big|Not enough free GPUs on 3 machines|");
        VERIFY_HAS(driver.text("workload-table-totals"), "GPUs: 16");
        driver.click("plan-jobs");
        QVERIFY(driver.plan().policy().traits().placesJobs);
    }

    void severalInstancesAreLostAtOnce()
    {
        Startup startup = Driver::opening("id,kind,price\nlisted,catalog,1\n",
                                          "fleet = {need = 9, count_running = 'all'}\nrequire.where = ['price < 2']");
        startup.running =
            written("held.csv", "id,kind,count,price\nlisted,catalog,5,1\nx,catalog,2,1\ny,catalog,1,3\n");
        Driver driver(startup);
        driver.trigger("page-running");
        VERIFY_HAS(cellsOf(driver, "running-verdicts", 2), "||Fails");
        VERIFY_HAS(driver.text("running/figures"), "They cost: $10.00");
        auto& table = driver.find<QTableView>("running-table");
        table.selectionModel()->select({table.model()->index(0, 0), table.model()->index(1, 0)},
                                       QItemSelectionModel::ClearAndSelect);
        driver.find<QSpinBox>("lost-count").setValue(3);
        driver.click("running/lost");
        QCOMPARE(driver.plan().snapshot().runningCounts, (std::vector{2.0, 1.0}));
        COMPARE_TEXT(picksOf(driver.plan()), "listed*6");
    }

    void losingOneOfSeveralAlikeKeepsTheRest()
    {
        Startup startup = Driver::opening("id,price\nrented,1\n", "fleet.need = 3");
        startup.inventory = written("nodes.csv", "id,stock\nnode,3\n");
        Driver driver(startup);
        driver.trigger("page-running");
        driver.click("running/adopt-first");
        driver.find<QTableView>("running-table").selectRow(0);
        driver.click("running/lost");
        COMPARE_TEXT(picksOf(driver.plan()), "rented");
        QVERIFY(driver.plan().runningUnits == 2 && driver.find("notices").isHidden());
    }

    void aServicesRunningShareIsForASecond()
    {
        Startup startup =
            Driver::opening("id,price,gpus\nnew,1,1\n", "work = {per_second = 9, rate = [{per_second = 4}]}");
        startup.running = written("serving.csv", "id,gpus\nold,2\n");
        Driver driver(startup);
        driver.trigger("page-running");
        VERIFY_HAS(driver.text("running/figures"), "Toward the need: 8 of 10.8");
    }

    void aTotalSaysWhereItIsNotWhole()
    {
        Startup startup = Driver::opening(fourOffers);
        startup.inventory = written("part.csv", "id,stock,watts,vcpus\na,3,100,8\nb,1,,8\n");
        Driver driver(startup);
        for (const char* total : {"vCPUs: 32", "W: \u2265 300"})
            VERIFY_HAS(driver.text("inventory-table-totals"), total);
    }

    void pricesAreTypedInTheUsersCurrency()
    {
        Startup startup = Driver::opening("id,price\nrented,9\n");
        startup.inventory = written("mine.csv", "id,price\nmine,2.5\n");
        startup.accounts = written("accounts.toml", "currency = 'EUR'\nrates.EUR = 1.25");
        Driver driver(startup);
        QAbstractItemModel& hosts = *driver.find<QTableView>("inventory-table").model();
        VERIFY_HAS(cellsOf(driver, "inventory-table"), "Price, \u20ac/h");
        COMPARE_TEXT(cellsOf(driver, "inventory-table", 8), "2.000");
        QVERIFY(hosts.setData(hosts.index(0, 8), qs("4")));
        driver.settle();
        QCOMPARE(driver.plan().totals.cost, 5.0);
    }

    void aPastedPriceInItsOwnCurrencyIsNotConverted()
    {
        Workspace workspace;
        workspace.edit({}, [](Document& document) {
            document.accounts = {.currency = "EUR", .rates = {{"EUR", 1.25}}};
            document.inventory = {{"id", "price", "currency"}};
        });
        SheetModel hosts(workspace, SheetKind::inventory(), nullptr);
        hosts.paste(qs("quoted\t4\tEUR\nplain\t4\n"), {});
        QCOMPARE(hosts.rowCount(), 2);
        COMPARE_TEXT(hosts.sheet().rows[0][1] + " " + hosts.sheet().rows[1][1], "4 5");
    }

    void loadedInstancesReplaceTheirProvidersUnderEitherName()
    {
        Sheet running{{"id", "provider"}, {{"a", "vast"}, {"b", "Vast.ai"}, {"c", "aws"}}};
        replaceRunning(running, "vast", {});
        QCOMPARE(running.rows.size(), 1U);
        COMPARE_TEXT(running.rows[0][0], "c");
    }

    void sizeClassesWriteWhatTheCommandLineDoes()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.trigger("page-size-classes");
        driver.willChooseFile(written(
            "rows.csv", "app,n_size_classes,et_avg,et_n,expavg_credit\nx,2,1,1,99\nx,2,0.5,1,99\nx,2,0.2,1,99\n"));
        driver.click("open-census");
        written("project/size_census_x", "BOINC's own");
        driver.willChooseFile(scratch("project"));
        driver.willAnswer(QMessageBox::Save);
        driver.click("write-census");
        COMPARE_TEXT(contentOf(scratch("project/earlier-1-size_census_x")), "BOINC's own");
        QCOMPARE(runCli(qs("census rows.csv --output by-cli")).code, 0);
        QVERIFY(QFileInfo(scratch("project/size_census_x")).size() > 0);
        COMPARE_TEXT(contentOf(scratch("project/size_census_x")), contentOf(scratch("by-cli/size_census_x")));
    }

    void theExampleLabAsksFirstAndStartsClean()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.type("fleet.need", "2");
        driver.click("running/adopt");
        driver.willAnswer(QMessageBox::Cancel);
        driver.click("inventory/example");
        QCOMPARE(driver.plan().runningUnits, 2.0);
        driver.willChooseFile(scratch("with-running.muster"));
        driver.trigger("save-plan");
        driver.willAnswer(QMessageBox::Discard);
        driver.click("inventory/example");
        QVERIFY(driver.workspace().document() == exampleLab());
    }

    void owningMachinesAndLosingThem()
    {
        Driver driver(Driver::opening(fourOffers, "fleet.need = 2"));
        QAbstractItemModel& hosts = *driver.find<QTableView>("inventory-table").model();
        const QAbstractItemModelTester tester(&hosts);
        driver.click("inventory/add");
        QApplication::clipboard()->setText(qs("ID\tWatts\tPrice\tRack\nbig\t1200,5\t9\tr1\n"));
        driver.click("inventory/paste");
        for (const char* name : {"", "BIG"}) QVERIFY(!hosts.setData(hosts.index(0, 0), qs(name)));
        VERIFY_HAS(driver.text("inventory/refusal"), "used twice");
        QVERIFY(!hosts.setData(hosts.index(0, 2), qs("-1")));
        COMPARE_TEXT(driver.text("inventory/refusal"), "Not changed: GPUs: -1 is negative.");
        COMPARE_TEXT(picksOf(driver.plan()), "machine-1 a");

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
        driver.trigger("page-power");
        driver.find<QTabWidget>("power-tables").setCurrentWidget(&driver.find("caps"));
        const std::string caps = driver.text("caps");
        driver.type("power.margin", "80%");
        VERIFY_HAS(driver.text("power-figures"), "Starvation factor: 0.750");
        QVERIFY(driver.text("caps") != caps);
        driver.willChooseFile(scratch("placed.json"));
        driver.click("power-export");
        QCOMPARE(parsedJson(contentOf(scratch("placed.json")))[u"caps"].toArray().size(),
                 driver.find<QTableView>("placements").model()->rowCount());

        driver.trigger("page-size-classes");
        const QAbstractItemModel& classes = *driver.find<QTableView>("classes").model();
        QCOMPARE(classes.rowCount(), 3);
        driver.willChooseFile(
            written("boinc.csv", "app,et_avg,et_n,expavg_credit\nx,1,1,99\nx,0.5,1,99\nx,0.2,1,99\n"));
        driver.click("open-census");
        QCOMPARE(classes.index(2, 3).data().toString(), qs("62.5%"));
    }
};

QTEST_MAIN(MachinesTest)
#include "machines_test.moc"
