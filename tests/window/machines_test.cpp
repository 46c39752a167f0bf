#include "driver.h"
#include "engine/base/text.h"
#include "pages/sheet_editor.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QTableView>

using namespace muster;
using namespace muster::test;

class MachinesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
        SheetModel& hosts = SheetEditor::in(driver.window(), SheetKind::inventory()).model();
        QVERIFY(hosts.setData(hosts.index(0, 1), qs(gpu), Qt::EditRole));
        driver.settle();
        const Market& market = driver.plan().market();
        const auto figure = [&](FieldId id) { return market.column(id).exactText(rowOf(market, "mine")); };
        COMPARE_TEXT(figure(field::VramGb) + " " + figure(field::ComputeCapability), figures);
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
        COMPARE_TEXT(driver.text("inventory/refusal"), "Not changed: gpus: -1 is negative.");
        COMPARE_TEXT(picksOf(driver.plan()), "host-1 a");
        VERIFY_HAS(driver.text("plan"), "Owned: 1 machine");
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
        driver.type("power.margin", "80%");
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

QTEST_MAIN(MachinesTest)
#include "machines_test.moc"
