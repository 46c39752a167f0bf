#include "driver.h"
#include "formats/policy/stored_json.h"
#include "formats/tools/tool_formats.h"
#include "state/document/part_text.h"
#include "support/tool_samples.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>

using namespace muster;
using namespace muster::test;

namespace {

void drop(Driver& driver, std::initializer_list<std::string_view> texts)
{
    QList<QUrl> urls;
    for (const std::string_view text : texts)
        urls << QUrl::fromLocalFile(written(fmt::format("output-{}.csv", urls.size()), text));
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent enter({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent dropped({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window(), &enter);
    QApplication::sendEvent(&driver.window(), &dropped);
    QCoreApplication::processEvents();
    driver.settle();
}

/// Jobs, owned machines and running instances.
std::string rowCounts(Driver& driver)
{
    const Document& document = driver.workspace().document();
    return fmt::format("{} {} {}", document.workload.rows.size(), document.inventory.rows.size(),
                       document.running.rows.size());
}

} // namespace

class ToolFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDroppedFileLandsInItsTable()
    {
        Driver driver(Driver::opening(fourOffers));
        for (const auto& [text, counts] : {std::pair{samples::sacct, "4 0 0"},
                                           {samples::rawNextflow, "2 0 0"},
                                           {samples::pods, "3 0 0"},
                                           {samples::sinfo, "0 5 0"},
                                           {samples::nodes, "0 2 2"},
                                           {samples::azure, "0 0 2"}}) {
            drop(driver, {text});
            COMPARE_TEXT(rowCounts(driver), counts);
            QCOMPARE(driver.workspace().sources().front().market->size(), 4U);
            for (const Part part : {Part::Workload, Part::Inventory, Part::Running})
                QVERIFY(driver.workspace().origin(part)->path.isEmpty());
            driver.workspace().history().undo();
            COMPARE_TEXT(rowCounts(driver), "0 0 0");
        }
    }

    void aPipelineIsPlannedInOneRegion()
    {
        Driver driver(Driver::opening(fourOffers));
        drop(driver, {samples::rawNextflow});
        QVERIFY(driver.workspace().policy().kind() == JobKind::Jobs);
        QVERIFY(driver.workspace().policy().same == std::vector<std::string>{"region"});
    }

    void oneClickShowsWhatCouldBeSaved()
    {
        Driver driver(Driver::opening("id,provider,kind,instance_type,region,gpus,vcpus,ram_gb,price\n"
                                      "big,acme,catalog,big,east,0,8,32,1\nlean,acme,catalog,lean,east,0,8,32,0.75\n"
                                      "far,acme,catalog,lean,west,0,8,32,0.5\n"));
        driver.workspace().edit({}, [](Document& document) {
            readPart(document, Part::Running, "id,provider,instance_type,region\nweb,acme,big,east\n");
        });
        driver.trigger("page-running");
        driver.click("show-savings");
        VERIFY_HAS(driver.text("savings/savings-headline"), "saves $180.00 a month");
        driver.choose("savings/savings-reach", "In any region of the same provider");
        VERIFY_HAS(driver.text("savings/savings-headline"), "saves $360.00 a month");
        driver.willChooseFile(scratch("savings.html"));
        driver.click("savings/export-savings");
        VERIFY_HAS(contentOf(scratch("savings.html")), "lean at acme west");
    }

    void filesDroppedTogetherAreJoined()
    {
        Driver driver(Driver::opening(fourOffers));
        drop(driver, {samples::aws, samples::arvados, samples::gcloud, samples::sacct});
        COMPARE_TEXT(rowCounts(driver), "4 0 6");
        QCOMPARE(driver.plan().snapshot().offerCount, 4U + 4);
        QCOMPARE(driver.plan().market().text(field::Id, 4), "small");
        VERIFY_HAS(driver.find<QMessageBox>("import-remarks").text().toStdString(), "1 instance: stopped");
        QCOMPARE(driver.workspace().document().workload.cell(1, "nodes"), "2");
        QCOMPARE(driver.workspace().document().workload.cell(1, "start"), "2026-03-02T00:00:00");
    }

    void outputThatCannotBeReadNamesTheCommand()
    {
        Driver driver(Driver::opening(fourOffers));
        drop(driver, {"1|a|COMPLETED|00:05:16|4\n"});
        VERIFY_HAS(driver.takeError(), "Run: sacct ");
        COMPARE_TEXT(rowCounts(driver), "0 0 0");
    }

    void oneListOfNodesServesBothOptions()
    {
        Startup startup = Driver::opening(fourOffers);
        startup.inventory = startup.running = written("nodes.json", samples::nodes);
        Driver driver(startup);
        COMPARE_TEXT(rowCounts(driver), "0 2 2");
    }

    void theEmptyTablesShowEveryCommand()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.window().showPage(Page::Machines);
        driver.settle();
        const QList<QLineEdit*> fields = driver.window().findChildren<QLineEdit*>();
        for (const ToolFormat& format : toolFormats())
            if (!format.fills(ImportKind::Offers) && !format.command.empty())
                QCOMPARE(std::ranges::count(fields, qs(format.command), &QLineEdit::text), std::ssize(format.kinds));
        driver.click("copy-command-1");
        QVERIFY(std::ranges::count(toolFormats(), QApplication::clipboard()->text().toStdString(),
                                   &ToolFormat::command) == 1);
    }

    void recoveryKeepsWhatItsReleaseMeant_data()
    {
        QTest::addColumn<int>("version");
        QTest::addColumn<QString>("cells");
        QTest::newRow("when the columns were the user's own") << 2 << qs(",,");
        QTest::newRow("today") << 3 << qs("4,2026-03-01T14:05:09,0");
    }

    void recoveryKeepsWhatItsReleaseMeant()
    {
        QFETCH(int, version);
        QFETCH(QString, cells);
        written("muster/recovery/old.json",
                sealed("muster-recovery", version,
                       jsonObject({{"inventory", json("id\n")},
                                   {"workload", json("name,nodes,start,hours\na,4,2026-03-01T14:05:09,0\n")},
                                   {"running", json("id\n")}})));
        Driver driver(Driver::opening(fourOffers));
        driver.click("restore");
        const Sheet& jobs = driver.workspace().document().workload;
        QCOMPARE(qs(fmt::format("{},{},{}", jobs.cell(0, "nodes"), jobs.cell(0, "start"), jobs.cell(0, "hours"))),
                 cells);
    }
};

QTEST_MAIN(ToolFilesTest)
#include "tool_files_test.moc"
