#include "driver.h"
#include "engine/base/text.h"
#include "formats/export_formats.h"
#include "state/remembered/preferences.h"

#include <QComboBox>
#include <QDir>
#include <QListWidget>
#include <QMessageBox>
#include <QTextBrowser>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,price,gpu,gpus,instance_type,region,disk_price\n"
                                    "1,vast,1,RTX 4090,1,,,0\n"
                                    "2,vast,4,RTX 4090,1,,,0\n"
                                    "g6,aws,3,L4,1,g6.xlarge,us-east-1,0\n";

QListWidgetItem& chooseFormat(Driver& driver, std::string_view name)
{
    auto& list = driver.find<QListWidget>("export/formats");
    list.setCurrentItem(list.findItems(qs(exportFormat(name).title), Qt::MatchExactly).at(0));
    driver.settle();
    return *list.currentItem();
}

/// Every file of a folder, or the one file.
std::string contentAt(const QString& path)
{
    if (!QFileInfo(path).isDir()) return contentOf(path);
    std::string all;
    for (const QFileInfo& file : QDir(path).entryInfoList(QDir::Files))
        all += file.fileName().toStdString() + contentOf(file.filePath());
    return all;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWindowAndTheCommandLineExportTheSameBytes()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2\nlaunch.image = 'pytorch/pytorch'"));
        for (const ExportFormat& format : exportFormats()) {
            const std::string name(format.name);
            const bool isFolder = format.launcher && name != "vast";
            const QString path = scratch("window-" + name + ".out");
            if (isFolder) QDir().mkpath(path);
            driver.trigger("export-plan");
            chooseFormat(driver, name);
            QCOMPARE(driver.find("export/preview-page").isVisible(), name == "html" || name == "xlsx");
            driver.willChooseFile(path);
            driver.click("export/save");
            const Finished cli = runCli(qs(fmt::format("plan --offers offers.csv --policy policy.toml "
                                                       "--format {0} --output cli-{0}{1}",
                                                       name, isFolder ? "/" : "")));
            QVERIFY2(cli.code == 0 && QFileInfo::exists(path) && !contentAt(path).empty() &&
                         contentAt(scratch("cli-" + name)) == contentAt(path),
                     name.c_str());
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    }

    void theUsersFilesInAFolderAreAskedAboutAndKept()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2"));
        const QString folder = QFileInfo(written("mine/launch.sh", "my script")).path();
        const std::string before = contentAt(folder);
        driver.trigger("export-plan");
        chooseFormat(driver, "dstack");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Save}) {
            COMPARE_TEXT(contentAt(folder), before);
            driver.willChooseFile(folder);
            driver.willAnswer(answer);
            driver.click("export/save");
        }
        COMPARE_TEXT(contentOf(scratch("mine/earlier-1-launch.sh")), "my script");
        VERIFY_HAS(contentOf(scratch("mine/launch.sh")), "dstack");
    }

    void aNameWhoseEndingIsAddedIsAskedAboutToo()
    {
        Driver driver(Driver::opening(offers));
        driver.trigger("export-plan");
        chooseFormat(driver, "csv");
        const QString path = written("typed.csv", "mine");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Save}) {
            COMPARE_TEXT(contentOf(path), "mine");
            driver.willChooseFile(scratch("typed"));
            driver.willAnswer(answer);
            driver.click("export/save");
        }
        VERIFY_HAS(contentOf(path), "RTX 4090");
    }

    void theReportIsShownLaidOut()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2"));
        driver.trigger("export-plan");
        chooseFormat(driver, "html");
        const auto& page = driver.find<QTextBrowser>("export/preview-page");
        VERIFY_HAS(page.toPlainText().toStdString(), "$4.00 for 2 of 2");
        QVERIFY(!page.toPlainText().contains(u'<'));
        QVERIFY(!page.document()->resource(QTextDocument::ImageResource, QUrl(qs("chart:1"))).value<QImage>().isNull());
    }

    void itOpensOnThePlansLauncher()
    {
        Driver driver(Driver::opening(offers, "launch.with = 'ec2-fleet'"));
        remember(Preference::ExportFormat, qs("skypilot"));
        driver.trigger("export-plan");
        VERIFY_HAS(driver.find<QListWidget>("export/formats").currentItem()->text().toStdString(), "EC2 Fleet");
    }

    void theAnswerOffersAFleetThatCanBeLaunched()
    {
        Driver driver(Driver::opening(std::string(offers) + "x,acme,0.25,L4,1,,,0\n"));
        QTRY_VERIFY(driver.workspace().planner().insights().isComplete);
        VERIFY_HAS(driver.text("launch-advice"), "The next best is $1.00, with the Vast CLI.");
        VERIFY_HAS(driver.find("launch-advice").toolTip().toStdString(), "acme x: it rents only from Vast.ai.");
        driver.click("plan-for-nearest-launcher");
        QTRY_VERIFY(driver.workspace().planner().insights().isComplete);
        COMPARE_TEXT(picksOf(driver.plan()), "1");
        COMPARE_TEXT(driver.find<QComboBox>("launch.with").currentText().toStdString(), "Vast CLI");
        COMPARE_TEXT(driver.text("launcher-price"), "+$0.75");
        VERIFY_HAS(driver.text("launch-advice"), "You can launch this fleet with the Vast CLI");
    }

    void aGreyLauncherCanBePlannedFor()
    {
        Driver driver(Driver::opening(offers));
        driver.trigger("export-plan");
        QVERIFY(!chooseFormat(driver, "vast").data(Qt::ForegroundRole).isValid());
        const QListWidgetItem& item = chooseFormat(driver, "ec2-fleet");
        QVERIFY(item.data(Qt::ForegroundRole).isValid());
        VERIFY_HAS(driver.text("export/export-summary"), "vast 1 (1x RTX 4090), which EC2 Fleet cannot rent");
        QVERIFY(!driver.find("export/save").isEnabled());

        driver.click("export/plan-for-launcher");
        COMPARE_TEXT(picksOf(driver.plan()), "g6");
        QVERIFY(!item.data(Qt::ForegroundRole).isValid());
        QVERIFY(driver.find("export/save").isEnabled());
        QVERIFY(!driver.find("export/plan-for-launcher").isVisible());
        driver.workspace().history().undo();
        driver.settle();
        COMPARE_TEXT(picksOf(driver.plan()), "1");
    }
};

QTEST_MAIN(ExportTest)
#include "export_test.moc"
