#include "driver.h"
#include "engine/base/text.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/stored_json.h"
#include "support/stand_ins.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,price,disk_price\n1,vast,1,0\n2,vast,4,0\ng6,aws,3,0\n";

/// "a.toml*".
std::string title(Driver& driver)
{
    return driver.window().windowTitle().section(qs("[*]"), 0, 0).toStdString() +
           (driver.window().isWindowModified() ? "*" : "");
}

void undo(Driver& driver) { driver.press(Qt::Key_Z, Qt::ControlModifier); }

void openPolicy(Driver& driver, const QString& path)
{
    driver.willChooseFile(path);
    driver.trigger("open-policy");
}

QDir recoveryFolder() { return {scratch("muster/recovery")}; }

/// Leaves what a kill would: the recovery file, once it holds `part`, with no window that holds its lock.
void crashOnceStored(std::string_view part)
{
    const auto stored = [&] { return recoveryFolder().filePath(recoveryFolder().entryList({qs("*.json")}).value(0)); };
    QTRY_VERIFY_WITH_TIMEOUT(contentOf(stored()).find(part) != std::string::npos, 60'000);
    QVERIFY(QFile::copy(stored(), recoveryFolder().filePath(qs("left.json"))));
}

} // namespace

/// Nothing that the user wrote is lost: by saving, undoing, loading or crashing.
class KeepingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { recoveryFolder().removeRecursively(); }

    void undoBringsBackThePolicysFile_data()
    {
        textColumns({"action", "file", "titleThen"});
        textRow("another policy", {"open-policy", "b.toml", "b.toml"});
        textRow("an equal policy", {"open-policy", "twin.toml", "twin.toml"});
        textRow("a saved plan", {"open-plan", "b.muster", "Untitled policy"});
        for (const char* action : {"new-policy", "batch-job", "example-lab"})
            textRow(action, {action, "", "Untitled policy"});
    }

    void undoBringsBackThePolicysFile()
    {
        QFETCH(std::string, action);
        QFETCH(std::string, file);
        QFETCH(std::string, titleThen);
        written("b.toml", "fleet.need = 3");
        written("twin.toml", "fleet.need = 2");
        written("b.muster", savedPlanText(*planFor(offers)));
        Driver driver({.offers = {written("offers.csv", offers)}, .policy = written("a.toml", "fleet.need = 2\n")});
        if (!file.empty()) driver.willChooseFile(scratch(file));
        driver.trigger(action);
        COMPARE_TEXT(title(driver), titleThen);
        undo(driver);
        COMPARE_TEXT(title(driver), "a.toml");
        driver.press(Qt::Key_Y, Qt::ControlModifier);
        COMPARE_TEXT(title(driver), titleThen);
        undo(driver);
        driver.type("fleet.need", "1");
        driver.trigger("save-policy");
        COMPARE_TEXT(contentOf(scratch("a.toml")), "fleet.need = 1\n");
        COMPARE_TEXT(contentOf(scratch("b.toml")) + contentOf(scratch("twin.toml")), "fleet.need = 3fleet.need = 2");
    }

    void aPlanThatFailsToOpenLeavesThePolicyItsFile()
    {
        Driver driver(Driver::opening(offers));
        driver.willChooseFile(written("bad.muster", "{}"));
        driver.trigger("open-plan");
        VERIFY_HAS(driver.takeError(), "bad.muster");
        COMPARE_TEXT(title(driver), "policy.toml");
    }

    void undoAfterSaveAsStaysInTheNewFile()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2 # two\n"));
        driver.type("fleet.need", "3");
        driver.willChooseFile(scratch("copy.toml"));
        driver.trigger("save-policy-as");
        COMPARE_TEXT(title(driver) + contentOf(scratch("copy.toml")), "copy.tomlfleet.need = 3 # two\n");
        undo(driver);
        COMPARE_TEXT(title(driver), "copy.toml*");
        COMPARE_TEXT(contentOf(scratch("policy.toml")), "fleet.need = 2 # two\n");
    }

    void anEarlierOpeningOfAFileKnowsOfALaterSave()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 2"));
        openPolicy(driver, scratch("policy.toml"));
        driver.type("fleet.need", "3");
        driver.trigger("save-policy");
        undo(driver);
        undo(driver);
        COMPARE_TEXT(title(driver), "policy.toml*");
    }

    void undoBringsBackATablesFile()
    {
        Driver driver(Driver::opening(offers));
        for (const std::string name : {"east", "west"}) {
            driver.willChooseFile(written(name + ".csv", "id\n" + name + "-1\n"));
            driver.click("inventory/open");
        }
        undo(driver);
        QVERIFY(!driver.workspace().hasUnsavedEdits());
        QString suggested;
        driver.onNextModal([&](QWidget* modal) {
            auto* dialog = qobject_cast<QFileDialog*>(modal);
            if (!dialog) return false;
            suggested = dialog->selectedFiles().value(0);
            dialog->reject();
            return true;
        });
        driver.click("inventory/save");
        QCOMPARE(suggested, scratch("east.csv"));
    }

    void savingKeepsCommentsAndAsksAboutOtherHands()
    {
        const std::string text = "\ufeff# Job\r\n[cost]\r\nhours = 6 # a night\r\n[fleet]\r\nneed = 2\r\n";
        Driver driver(Driver::opening(offers, text));
        const auto file = [] { return contentOf(scratch("policy.toml")); };
        driver.trigger("save-policy");
        QVERIFY(file() == text);
        driver.type("cost.hours", "8");
        driver.trigger("save-policy");
        COMPARE_TEXT(file(), "# Job\r\n[cost]\r\nhours = 8 # a night\r\n[fleet]\r\nneed = 2\r\n");

        written("policy.toml", "# Ann's\ncost.hours = 9\nfleet.need = 2\n");
        driver.type("fleet.need", "3");
        driver.willAnswer(QMessageBox::Cancel);
        driver.trigger("save-policy");
        COMPARE_TEXT(title(driver) + file(), "policy.toml*# Ann's\ncost.hours = 9\nfleet.need = 2\n");
        driver.willAnswer(QMessageBox::Save);
        driver.trigger("save-policy");
        COMPARE_TEXT(title(driver) + file(), "policy.toml# Ann's\ncost.hours = 8\nfleet.need = 3\n");

        written("policy.toml", "[half");
        driver.willAnswer(QMessageBox::SaveAll);
        driver.willChooseFile(scratch("aside.toml"));
        driver.trigger("save-policy");
        COMPARE_TEXT(title(driver) + file(), "aside.toml[half");
    }

    void loadingFromVastKeepsOtherProvidersInstances()
    {
        const KeyInEnvironment key("VAST_API_KEY");
        const LoopbackServer server([](const Asked&) {
            return Answer{200,
                          R"({"instances": [{"id": 7, "actual_status": "running", "dph_base": 1, "num_gpus": 1}]})"};
        });
        Startup startup = Driver::opening(offers);
        startup.running = written("held.csv", "id,provider,count,team\ngone,Vast,1,\ng6,aws,2,red\nshelf,,1,\n");
        Driver driver(startup);
        driver.window().live().client().addAddress("vast=" + server.address());
        for (int time = 0; time < 2; ++time) {
            driver.click("from-account");
            driver.awaitSources();
            const Snapshot& snapshot = driver.plan().snapshot();
            QCOMPARE(snapshot.runningCounts, (std::vector{2.0, 1.0, 1.0}));
            COMPARE_TEXT(idsOf(*snapshot.market, {3, 4, 5}), "g6 shelf 7");
        }
        QVERIFY(driver.workspace().isEdited(Part::Running));
    }

    void aCrashLosesNeitherEditsNorFilesNorMarket()
    {
        {
            Driver crashing(Driver::opening(offers, "fleet.need = 2 # two\n"));
            crashing.type("fleet.need", "3");
            crashing.click("inventory/add");
            QVERIFY(!Recovery(crashing.workspace(), crashing.window().live()).hasLeftover());
            crashOnceStored("machine-1");
        }
        const QString left = recoveryFolder().filePath(qs("left.json"));
        QCOMPARE(parsedJson(contentOf(left))[u"format_version"].toInt(), newestFormatVersion);
        QFile file(left);
        QVERIFY(file.open(QIODevice::Append) &&
                file.setFileTime(QDateTime({2024, 3, 5}, {14, 7}), QFile::FileModificationTime));
        Driver driver({.policy = written("other.toml", "cost.hours = 2")});
        const QString notice = driver.find("recovery-notice").accessibleName();
        for (const char* part : {"policy.toml and the owned machines", "2024, 14:07"})
            VERIFY_HAS(notice.toStdString(), part);
        driver.click("restore");
        COMPARE_TEXT(picksOf(driver.plan()), "machine-1 1 g6");
        COMPARE_TEXT(title(driver), "policy.toml*");
        QVERIFY(!QFile::exists(left) && !driver.find("recovery-notice").isVisible());
        driver.trigger("save-policy");
        COMPARE_TEXT(contentOf(scratch("policy.toml")), "fleet.need = 3 # two\n");
        undo(driver);
        COMPARE_TEXT(title(driver), "other.toml");
    }

    void aRecoveredLiveMarketComesFromTheCache()
    {
        const LoopbackServer server(goodAnswer);
        const QString source = qs("skypilot:runpod=" + server.address());
        {
            Driver crashing({.sources = {source}});
            crashing.awaitSources();
            crashing.type("fleet.need", "3");
            crashOnceStored("skypilot:runpod");
        }
        const std::size_t asked = server.requests().size();
        Driver driver;
        driver.window().live().client().addAddress(source.toStdString());
        driver.click("restore");
        driver.awaitSources();
        QCOMPARE(driver.plan().snapshot().offerCount, 3U);
        QCOMPARE(server.requests().size(), asked);
    }

    void aRecoveredMarketThatIsGoneIsNamed()
    {
        {
            Driver crashing(Driver::opening(offers));
            crashing.type("fleet.need", "3");
            crashOnceStored("offers.csv");
        }
        QFile::remove(scratch("offers.csv"));
        Driver driver;
        driver.click("restore");
        VERIFY_HAS(driver.takeError(), "offers.csv: cannot open it");
        QCOMPARE(driver.workspace().policy().traits().load, 3.0);
    }

    void recoveredEurosDoNotBecomeDollars()
    {
        {
            Startup startup = Driver::opening(offers);
            startup.inventory = written("euros.csv", "id,price,currency\nmine,0.5,EUR\n");
            Driver crashing(startup);
            crashing.type("fleet.need", "2");
            crashOnceStored("EUR");
        }
        Driver driver;
        driver.click("restore");
        QCOMPARE(driver.workspace().document().inventory.rows.size(), 1U);
        COMPARE_TEXT(picksOf(driver.plan()), "1 g6");
    }

    void aLaunchStartsWhereTheLastOneEnded()
    {
        {
            Startup startup = Driver::opening(offers, "fleet.need = 4 # four\n");
            startup.inventory = written("mine.csv", "id\nmine\n");
            startup.running = written("held.csv", "id,provider\nx,aws\n");
            startup.accounts = written("accounts.toml", "[[account]]\nprovider = 'aws'\ndiscount = 0.5\n");
            Driver first(startup);
            first.type("fleet.need", "2");
        }
        Driver driver({}, true);
        COMPARE_TEXT(title(driver) + " " + picksOf(driver.plan()), "policy.toml mine 1 g6");
        QCOMPARE(driver.plan().totals.cost, 2.5);
        QVERIFY(!driver.workspace().history().canUndo());

        auto& recent = driver.find<QMenu>("recent");
        driver.window().files().fillRecentMenu(recent);
        QStringList names;
        for (const QAction* action : recent.actions())
            if (action->isEnabled() && !action->isSeparator()) names << action->text().section(u'/', -1);
        QCOMPARE(names.join(u' '), qs("policy.toml offers.csv mine.csv held.csv accounts.toml"));
    }

    void whatHasNoFileIsReopenedToo()
    {
        {
            Driver first;
            first.trigger("example-lab");
        }
        Driver driver({}, true);
        QVERIFY(driver.workspace().document() == exampleLab() && !driver.workspace().hasUnsavedEdits());
        QVERIFY(driver.plan().snapshot().isInvented());
    }

    void aLaunchThatNamesFilesKeepsOnlyTheAccounts()
    {
        Startup startup = Driver::opening(offers);
        startup.inventory = written("mine.csv", "id\nmine\n");
        startup.accounts = written("accounts.toml", "tax = 0.25");
        {
            const Driver first(startup);
        }
        Driver driver(Driver::opening(offers), true);
        COMPARE_TEXT(picksOf(driver.plan()), "1");
        QCOMPARE(driver.plan().totals.total(), 1.25);
    }

    void aFileThatIsGoneIsNamedAndTheRestReopens()
    {
        {
            const Driver first(Driver::opening(offers, "fleet.need = 2"));
        }
        QFile::remove(scratch("policy.toml"));
        // The message would keep the window from becoming active.
        std::string message;
        QTimer poll;
        connect(&poll, &QTimer::timeout, this, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                message = box->text().toStdString();
                box->close();
            }
        });
        poll.start(1);
        Driver driver({}, true);
        QTRY_VERIFY_WITH_TIMEOUT(!message.empty(), 60'000);
        VERIFY_HAS(message, "The policy could not be opened again");
        QCOMPARE(driver.plan().snapshot().offerCount, 3U);
    }

    void aSavedPlansAccountsNeverReplaceTheUsersFile()
    {
        written("plain.muster", savedPlanText(*planFor(offers)));
        Startup startup = Driver::opening(offers);
        startup.accounts = written("accounts.toml", "tax = 0.25 # VAT\n");
        {
            Driver first(startup);
            first.workspace().edit({}, [](Document& document) { document.accounts.tax = 0.5; });
            first.willAnswer(QMessageBox::Save);
            first.window().files().openPlan(scratch("plain.muster"));
            first.settle();
            QVERIFY(first.plan().snapshot().accounts.isEmpty() && first.workspace().document().accounts.isEmpty());
        }
        COMPARE_TEXT(contentOf(scratch("accounts.toml")), "tax = 0.5 # VAT\n");
        Driver driver({}, true);
        QCOMPARE(driver.plan().snapshot().accounts.tax, 0.5);
    }

    void aCrashLosesNeitherAccountsNorScenarios()
    {
        {
            Driver crashing(Driver::opening(offers, "fleet.need = 2"));
            crashing.workspace().edit({}, [](Document& document) {
                document.accounts.tax = 0.25;
                document.scenarios = {{"Three", {Machines{3}}}};
            });
            crashOnceStored("Three");
        }
        QCOMPARE(parsedJson(contentOf(recoveryFolder().filePath(qs("left.json"))))[u"format_version"].toInt(),
                 newestFormatVersion);
        Driver driver;
        driver.click("restore");
        QCOMPARE(driver.plan().totals.total(), 5.0);
        QVERIFY((driver.workspace().document().scenarios == Scenarios{{"Three", {Machines{3}}}}));
    }

    void aVersion3RecoveryFileOpens()
    {
        written("muster/recovery/old.json", contentOf(projectFile("tests/fixtures/recovery-version-3.json")));
        Driver driver(Driver::opening(offers));
        driver.click("restore");
        QCOMPARE(driver.workspace().policy().traits().load, 2.0);
        COMPARE_TEXT(joined(driver.workspace().policy().allow, " "), "arm");
        QCOMPARE(driver.plan().totals.running.total(), 100.0);
    }

    void aVersion2RecoveryFileOpens()
    {
        written("muster/recovery/old.json", contentOf(projectFile("tests/fixtures/recovery-version-2.json")));
        Driver driver(Driver::opening(offers));
        driver.click("restore");
        QCOMPARE(driver.plan().totals.total(), 5.0);
        QVERIFY((driver.workspace().document().scenarios == Scenarios{{"Three", {Machines{3}}}}));
    }

    void anOlderFilesCommandColumnDoesNotRun()
    {
        written("muster/recovery/old.json", sealed("muster-recovery", 2,
                                                   jsonObject({{"policy", json("work.jobs = true")},
                                                               {"inventory", json("id\n")},
                                                               {"workload", json("name,command\na,a note\n")},
                                                               {"running", json("id\n")}})));
        Driver driver(Driver::opening(offers));
        driver.click("restore");
        COMPARE_TEXT(driver.plan().snapshot().jobs.at(0).command, "");
    }

    void aVersion1RecoveryFileOpens()
    {
        written("muster/recovery/old.json", contentOf(projectFile("tests/fixtures/recovery-version-1.json")));
        Driver driver(Driver::opening(offers));
        driver.click("restore");
        QCOMPARE(driver.workspace().document().inventory.rows.size(), 8U);
        QCOMPARE(driver.workspace().document().workload.rows.size(), 4U);
        QCOMPARE(driver.workspace().policy().rules.size(), 1U);
        QCOMPARE(driver.plan().snapshot().offerCount, 11U);
        COMPARE_TEXT(title(driver), "Untitled policy*");
    }

    void aVersion1RecoveryFileKeepsPricesBesideAnyCurrency()
    {
        written("muster/recovery/old.json", sealed("muster-recovery", 1,
                                                   jsonObject({{"policy", json("require.where = ['currency = EUR']")},
                                                               {"inventory", json("id,price,currency\nmine,0.5,EUR\n")},
                                                               {"workload", json("name,watts\n")},
                                                               {"running", json("id\n")}})));
        Driver driver(Driver::opening(offers));
        driver.click("restore");
        COMPARE_TEXT(picksOf(driver.plan()), "mine");
        QCOMPARE(driver.plan().totals.cost, 0.5);
    }
};

QTEST_MAIN(KeepingTest)
#include "keeping_test.moc"
