#include "charts/chart_view.h"
#include "driver.h"
#include "formats/policy/policy_toml.h"
#include "state/session/recent_files.h"
#include "support/stand_ins.h"

#include <QDirIterator>
#include <QMessageBox>
#include <QMimeData>
#include <QScrollBar>
#include <QSettings>
#include <QTableView>
#include <QTextBrowser>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,price,gpu,gpus,instance_type,region,disk_price\n"
                                    "1,vast,1,L4,1,,,0\n"
                                    "2,vast,4,L4,1,,,0\n"
                                    "g6,aws,3,L4,1,g6.xlarge,us-east-1,0\n";

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadFileLeavesTheMarketAsItWas()
    {
        Driver driver(Driver::opening(offers));
        driver.willChooseFile(written("bad.json", R"([{"name": "x", "<b>cost</b>": 1}])"));
        driver.trigger("add-prices");
        VERIFY_HAS(driver.takeError(), "bad.json: ");
        driver.willChooseFile(written("bad.csv", "name,<b>cost</b>\nx,1\n"));
        driver.trigger("add-prices");
        QVERIFY(!driver.find("import/accept").isEnabled());
        driver.click("import/cancel");
        COMPARE_TEXT(driver.shownIds(), "1 g6 2");
    }

    void droppedFilesOpenByTheirKind()
    {
        Driver driver;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(written("dropped.csv", offers)),
                       QUrl::fromLocalFile(written("dropped.toml", "fleet.need = 3"))});
        QDragEnterEvent enter({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window(), &enter);
        QApplication::sendEvent(&driver.window(), &drop);
        QCoreApplication::processEvents();
        driver.settle();
        QCOMPARE(driver.plan().totals.cost, 8.0);
        QVERIFY(!driver.find("load-real-prices").isVisible());
        QCOMPARE(recentFiles(Part::Policy), QStringList{scratch("dropped.toml")});
    }

    void closingAsksBeforeEditsAreLost()
    {
        Driver driver(Driver::opening(offers));
        driver.type("fleet.need", "2");
        driver.willAnswer(QMessageBox::Cancel);
        QVERIFY(!driver.window().close());
        driver.willAnswer(QMessageBox::Save);
        QVERIFY(driver.window().close());
        QCOMPARE(readPolicyFile(scratch("policy.toml")).demandKeys().need, std::optional(2.0));
        driver.click("running/adopt");
        QVERIFY(driver.workspace().hasUnsavedEdits());
    }

    void aSavedPlanReopensAndCompares()
    {
        {
            Driver driver(Driver::opening(offers, "fleet.need = 2"));
            driver.willChooseFile(scratch("kept.muster"));
            driver.trigger("save-plan");
        }
        Driver driver({.plan = scratch("kept.muster")});
        COMPARE_TEXT(picksOf(driver.plan()), "1 g6");
        driver.type("fleet.need", "3");
        driver.willChooseFile(scratch("kept.muster"));
        driver.trigger("compare-plan");
        VERIFY_HAS(driver.text("compare-summary"), "1 added, 0 gone, 0 repriced; the total to pay changes by +$4.00");
        const QAbstractItemModel& settings = *driver.find<QTableView>("setting-changes").model();
        QCOMPARE(settings.rowCount(), 1);
        QCOMPARE(settings.index(0, 0).data().toString() + settings.index(0, 2).data().toString(), qs("Need3"));

        Source fresh = offersFrom("id,provider,price\n9,vast,2\n");
        fresh.info.name = "vast";
        driver.workspace().putSource(fresh);
        driver.settle();
        COMPARE_TEXT(driver.shownIds(), "9 g6");
    }

    void chartsSaveAsPictures()
    {
        Driver driver;
        auto& chart = static_cast<ChartView&>(driver.find("prices"));
        for (const QString& path : {scratch("chart.png"), scratch("chart.svg")}) {
            driver.willChooseFile(path);
            chart.askAndSave();
            QCOMPARE(qs(driver.text("news")), qs("Saved ") + path);
        }
        QCOMPARE(QImage(scratch("chart.png")).size(), 2 * chart.size());
        QVERIFY(!QImage(scratch("chart.png")).allGray());
        VERIFY_HAS(contentOf(scratch("chart.svg")), "Listed price, $ per GPU-hour");
    }

    void aRefreshKeepsThePlaceAndTellsTheNews()
    {
        const std::string key = "typed-key-0123456789";
        LoopbackServer server(VastStandIn{.machines = 90});
        Driver driver(
            Driver::opening(offers, "fleet.need = 2\nrequire.where = ['market = on-demand', 'gpu = RTX_4090']"));
        driver.window().live().client().addAddress("vast=" + server.address());
        driver.window().live().client().limits.rateWindow = {};
        driver.trigger("choose-sources");
        driver.type("vast-key", key);
        QVERIFY(server.requests().empty());
        driver.click("vast-test");
        QTRY_VERIFY_WITH_TIMEOUT(driver.text("vast-key-state").starts_with("It works. There is no keychain"), 60'000);
        driver.click("sources/vast");
        driver.click("sources/load");
        driver.awaitSources();
        COMPARE_TEXT(driver.text("source-faults"), "");
        QCOMPARE(driver.plan().snapshot().offerCount, 63U);

        auto& table = driver.find<QTableView>("offers");
        table.selectRow(40);
        driver.settle();
        const auto currentMachine = [&] {
            return std::string(driver.plan().table.text(field::Machine, driver.window().view().current().value_or(0)));
        };
        const std::pair before(currentMachine(), table.verticalScrollBar()->value());
        server.setHandler(VastStandIn{.machines = 90, .priceFactor = 2, .goneMachine = 1, .replies = 50});
        driver.trigger("refresh");
        driver.awaitSources();
        QVERIFY(before.second > 0 && before == std::pair(currentMachine(), table.verticalScrollBar()->value()) &&
                table.currentIndex().row() == 39);
        for (const char* part : {"no longer listed", "from $0.202 to $0.404"}) VERIFY_HAS(driver.notices(), part);
        driver.click("constraint-1/enabled");
        VERIFY_HAS(driver.text("source-faults"), "did not ask for");

        server.setHandler([](const Asked&) { return Answer{401}; });
        driver.trigger("refresh");
        driver.awaitSources();
        VERIFY_HAS(driver.text("source-faults"), "the key was refused");
        QVERIFY(driver.plan().hasFleet() && driver.find("retry").isVisible());
        QSettings().sync();
        for (QDirIterator files(scratch(""), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            QVERIFY(contentOf(files.next()).find(key) == std::string::npos);

        Driver reopened({}, true);
        reopened.awaitSources();
        // The file's three are reopened too.
        QCOMPARE(reopened.plan().snapshot().offerCount, 59U + 3);
        // Any request would have failed, and be named here.
        COMPARE_TEXT(reopened.text("source-faults"), "");
    }

    void oneClickLoadsListPricesWithNoKey()
    {
        const LoopbackServer server(goodAnswer);
        Driver driver;
        for (const QString& name : LiveSources::listPriceNames())
            driver.window().live().client().addAddress(name.toStdString() + "=" + server.address());
        driver.trigger("choose-sources");
        QCOMPARE(driver.find<QAbstractButton>("sources/skypilot:gcp").text(), qs("Google Cloud"));
        QVERIFY(server.requests().empty());
        driver.click("sources/list-prices");
        driver.awaitSources();
        QCOMPARE(driver.window().live().loadedNames().size(), LiveSources::listPriceNames().size());
        QVERIFY(driver.plan().snapshot().offerCount > 0 && !driver.plan().snapshot().isInvented());
    }

    void helpShowsAndSearchesTheManual()
    {
        Driver driver(Driver::opening(offers));
        driver.trigger("page-compare");
        driver.trigger("manual");
        VERIFY_HAS(driver.text("manual-text"), "Fastest within budget");
        driver.type("manual-search", "size_census_");
        VERIFY_HAS(driver.text("manual-text"), "size_census_");
        driver.type("manual-search", "");
        Q_EMIT driver.find<QTextBrowser>("manual-text").anchorClicked(QUrl(qs("queries.md")));
        QVERIFY(driver.text("manual-text").starts_with("Queries"));
    }

    void cancellingAndClosingMidRequest()
    {
        const KeyInEnvironment vastKey("VAST_API_KEY");
        const KeyInEnvironment runpodKey("RUNPOD_API_KEY");
        const LoopbackServer server([](const Asked&) { return Answer{.manner = Answer::Manner::Stall}; });
        QStringList sources;
        for (const char* name : {"vast=", "runpod=", "shadeform=", "skypilot:aws="})
            sources << qs(name + server.address());
        Driver driver({.sources = sources, .wantsSample = true});
        QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), 4U, 60'000);
        driver.type("fleet.need", "3");
        QCOMPARE(driver.plan().policy().traits().load, 3.0);
        driver.click("cancel");
        QVERIFY(driver.window().live().progress().empty() && driver.plan().hasFleet());
        driver.trigger("refresh");
        QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), 8U, 60'000);
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
