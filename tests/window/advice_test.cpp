#include "driver.h"
#include "engine/base/text.h"

#include <QAbstractItemModelTester>
#include <QListView>
#include <QTableView>

using namespace muster;
using namespace muster::test;

class AdviceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNoticesButtonTakesItsCauseAway_data()
    {
        textColumns({"offers", "policy", "button", "picks"});
        textRow("spot", {"id,price,market\ns,1,spot\nd,2,\n", "", "No spot offers", "d"});
        textRow("architectures", {"id,price,cpu_arch\na,1,arm64\nx,2,x86_64\ny,3,x86_64\n", "fleet.need = 2",
                                  "No ARM processors", "x y"});
        textRow("burstable", {"id,price,burstable\nb,1,true\nu,2,\n", "", "Full cores only", "u"});
        textRow("no fabric", {"id,price,stock,site,interconnect\ne,1,2,one,ethernet\ni,2,2,two,infiniband\n",
                              "fleet = {need = 2, same = ['site']}", "A fast network between nodes", "i*2"});
        textRow("unverified",
                {"id,price,verification\nu,1,unverified\nv,2,verified\n", "", "No unverified hosts", "v"});
        const std::string catalog = "id,kind,stock,instance_type,region,price,caveat\n";
        textRow("a mispriced region",
                {catalog + "a,catalog,1,t,r,1,\nsibling,catalog,1,big,r,2,\nb,catalog,1,t,s,9,\nc,catalog,1,t,u,10,\n",
                 "", "Avoid this region", "b"});
        textRow("no disk", {"id,price,disk_price\na,1,72\nb,2,0\n", "", "Make it 50 GB", "b"});
        textRow(
            "a slow download",
            {"id,price,gpus,download_mbps,disk_price,download_price\nslow,1,1,100,0,0\nfast,2,1,10000,0,0\n",
             "cost = {image_gb = 45, disk_gb = 45}\nwork = {amount = 9, deadline_hours = 10, rate = [{per_hour = 1}]}",
             "Count it", "slow fast"});
        textRow("speeds left from the example",
                {"id,price,gpu,gpus\nold,1,RTX 3090,1\nmine,2,L4,1\n",
                 "work = {per_second = 0.01, rate = [{where = 'gpu = RTX_3090', "
                 "per_hour = 75, example = true}, {where = 'gpu = L4', per_hour = 40}]}",
                 "Remove them", "mine"});
        textRow("a small disk", {"id,price,disk_gb,disk_price,download_price\ns,1,20,0,0\nl,2,90,0,0\n",
                                 "cost = {disk_gb = 10, image_gb = 50}", "Make it 50 GB", "l"});
    }

    void aNoticesButtonTakesItsCauseAway()
    {
        QFETCH(std::string, offers);
        QFETCH(std::string, policy);
        QFETCH(std::string, button);
        QFETCH(std::string, picks);
        Driver driver(Driver::openingPlain(offers, policy));
        driver.followNotice(button);
        COMPARE_TEXT(picksOf(driver.plan()), picks);
        QVERIFY(!contains(driver.text("notices"), button) && driver.workspace().history().count() == 1);
    }

    void aMissingLifetimeIsSaidBeforeSpotsBreakEven()
    {
        Driver driver(Driver::openingPlain("id,price,market\ns,1,spot\nd,2,\n", "risk.enabled = true"));
        QVERIFY2(driver.notices().starts_with("Warning: Left out for having no known lifetime"),
                 driver.notices().c_str());
    }

    void offersWithNoCostAreNotDroppedInSilence()
    {
        Driver driver(Driver::openingPlain("id,price,disk_price\nstated,5,0\nlisted,1,\n", "cost.disk_gb = 720"));
        COMPARE_TEXT(picksOf(driver.plan()), "stated");
        VERIFY_HAS(driver.notices(), "Assume disk at $0.10/GB-month?");
        driver.followNotice("Assume these");
        QVERIFY(driver.plan().totals.cost == 1.1 && driver.plan().totals.bill.isEstimate);
    }

    void theStripHasAnItemForEachConcernAndOpensOneAtATime()
    {
        Driver driver(Driver::openingPlain(
            "id,kind,price,market,burstable,caveat\ns,catalog,1,spot,true,Too low.\nd,catalog,2,,,\n",
            "cost.hours = 10"));
        const QAbstractItemModelTester tester(driver.find<QListView>("notice-list").model());
        COMPARE_TEXT(
            driver.text("before-you-rent"),
            "Before you rent\nPrice, warning: In doubt\nStock, warning: Not confirmed\nHardware: Shared cores");
        QVERIFY(!driver.find("notice-list").isVisible());

        driver.click("concern-price");
        QVERIFY2(driver.text("notice-list").starts_with("Warning: s (spot): Too low"),
                 driver.text("notice-list").c_str());
        VERIFY_HAS(driver.text("notice-list"), "Spot wins while instances last over");
        driver.follow("notice-list", "Measured lifetimes");
        VERIFY_HAS(driver.text("notice-list"), "None is a forecast");

        driver.find("concern-hardware").setFocus();
        driver.press(Qt::Key_Space);
        QCOMPARE(driver.find<QListView>("notice-list").model()->rowCount(), 1);
        QVERIFY(!driver.find<QAbstractButton>("concern-price").isChecked());
        driver.press(Qt::Key_Space);
        QVERIFY(!driver.find("notice-list").isVisible());
    }

    void thatListPricesAreNoStockIsSaidOnce()
    {
        Driver driver(Driver::opening("id,kind,instance_type,price\nbig,catalog,t,1\n", "fleet.need = 500"));
        driver.click("concern-stock");
        QCOMPARE(driver.find<QListView>("notice-list").model()->rowCount(), 1);
        VERIFY_HAS(driver.text("notice-list"), "whose stock is unknown");
    }

    void failedSourcesShareOneBanner()
    {
        Driver driver(Driver::opening(fourOffers));
        for (const char* name : {"one", "two", "three"})
            driver.workspace().putSource({{.name = name, .kind = SourceKind::Live, .error = "no answer"}});
        driver.settle();
        QVERIFY(driver.find("notice-list").isVisible());
        COMPARE_TEXT(driver.text("notice-list"), "Warning: one: no answer. 2 more sources failed too.");
    }

    void theBadgeClaimsOnlyWhatIsKnown_data()
    {
        textColumns({"work", "badge"});
        textRow("own speeds", {"rate = [{per_second = 1}]", "Proven cheapest"});
        textRow("an example", {"rate = [{per_second = 1, example = true}]", "Cheapest at estimated speeds"});
        textRow("borrowed", {"table = 'serve-llama-3.1-8b/1024x256'", "Cheapest at estimated speeds"});
        textRow("scaled", {"estimate = 'batched', rate = [{where = 'gpu = L4', per_second = 1}]",
                           "Cheapest at estimated speeds"});
    }

    void theBadgeClaimsOnlyWhatIsKnown()
    {
        QFETCH(std::string, work);
        QFETCH(std::string, badge);
        Driver driver(
            Driver::opening("id,price,gpu,gpus,stock\na,1,H100 SXM,1,9\n", "work = {per_second = 1, " + work + "}"));
        COMPARE_TEXT(driver.text("proof"), badge);
    }

    void aSimplerFleetIsOneClickAway()
    {
        Driver driver(
            Driver::opening("id,provider,price,gpu,gpus\na,aws,1,L4,1\nb,gcp,1,A10,1\nc,aws,1.5,L4,1\nd,gcp,3,A10,1\n",
                            "fleet.need = 2"));
        COMPARE_TEXT(driver.text("simpler-fleet"), "A simpler fleet\n+$0.50\nAll L4 at AWS\nUse it");
        driver.click("use-simpler");
        COMPARE_TEXT(picksOf(driver.plan()), "a c");
        QVERIFY(!driver.find("simpler-fleet").isVisible());
        driver.workspace().history().undo();
        driver.workspace().editPolicy({}, [](Policy& policy) { policy.resize(3); });
        driver.settle();
        COMPARE_TEXT(driver.text("simpler-fleet"), "A simpler fleet\nNone can do this job");
    }

    void aMoveIsATableForTheHoursLeftWithAButton()
    {
        Startup startup = Driver::openingPlain("id,price,setup_fee\nfresh,1,4\n", "fleet.need = 2\ncost.hours = 10");
        startup.running = written("running.csv", "id,price\nkept,0.5\nheld,3\n");
        Driver driver(startup);
        COMPARE_TEXT(driver.text("concern-price"), "Price: Moving saves $16.00");
        driver.followNotice("See the move");
        COMPARE_TEXT(driver.text("swap-headline"),
                     "Moving saves $16.00 over the 10 h that are left. The move costs $4.00, "
                     "and pays for itself in about 2 h.");
        const QAbstractItemModel& lines = *driver.find<QTableView>("swap-lines").model();
        const auto line = [&](int row) {
            return fmt::format("{} {} {}", lines.index(row, 0).data().toString().toStdString(),
                               lines.index(row, 3).data().toString().toStdString(),
                               lines.index(row, 5).data().toString().toStdString());
        };
        COMPARE_TEXT(line(0) + ", " + line(1), "Stop held $30.00, Rent fresh $14.00");

        driver.type("hours-left", "90 min");
        QVERIFY(lines.rowCount() == 0 && !driver.find("plan-move").isEnabled());
        driver.type("hours-left", "1 day");
        VERIFY_HAS(driver.text("swap-headline"), "saves $44.00 over the 24 h");
        driver.click("plan-move");
        COMPARE_TEXT(picksOf(driver.plan()) + " " + std::string(driver.workspace().document().running.cell(0, "id")),
                     "fresh kept");
        QCOMPARE(driver.workspace().document().running.rows.size(), 1U);
    }
};

QTEST_MAIN(AdviceTest)
#include "advice_test.moc"
