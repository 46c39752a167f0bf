#include "driver.h"
#include "engine/base/text.h"
#include "formats/policy/accounts_toml.h"
#include "state/remembered/preferences.h"
#include "state/remembered/remembered_mappings.h"
#include "state/remembered/remembered_scenarios.h"
#include "state/session/recent_files.h"

#include <QMenu>
#include <QPushButton>
#include <QScopeGuard>

#include <csignal>
#include <sys/resource.h>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,price,disk_price\ng6,aws,3,0\n";

void keep(Driver& driver, const std::string& name, double need)
{
    driver.workspace().edit({}, [&](Document& document) { addScenario(document.scenarios, {name, {Machines{need}}}); });
    driver.settle();
}

std::string namesOf(const Scenarios& scenarios)
{
    std::vector<std::string> names;
    for (const Scenario& scenario : scenarios) names.push_back(scenario.name);
    return joined(names, " ");
}

std::string shownIn(Driver& driver) { return namesOf(driver.workspace().document().scenarios); }

void bringBackTheFirst(Driver& driver)
{
    driver.trigger("page-compare");
    QMenu* menu = driver.find<QPushButton>("add-scenario").menu();
    menu->popup({});
    driver.find<QMenu>("set-aside").actions().at(0)->trigger();
    menu->close();
    driver.settle();
}

} // namespace

/// What Muster remembers survives other people's plans, other windows and a full disk.
class RememberingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSavedPlansScenariosDoNotReplaceYours()
    {
        const QString theirs = written("theirs.muster", savedPlanText(*planFor(offers), {{"Theirs", {Machines{9}}}}));
        {
            Driver driver(Driver::opening(offers));
            keep(driver, "Mine", 2);
            driver.willChooseFile(theirs);
            driver.trigger("open-plan");
            COMPARE_TEXT(shownIn(driver), "Theirs");
            bringBackTheFirst(driver);
            COMPARE_TEXT(shownIn(driver), "Theirs Mine");
            for (const char* shown : {"Theirs", "Mine"}) {
                driver.workspace().history().undo();
                COMPARE_TEXT(shownIn(driver), shown);
                COMPARE_TEXT(namesOf(rememberedScenarios()), "Mine");
            }
        }
        {
            Driver driver({.plan = theirs}, true);
            keep(driver, "Added", 3);
            driver.trigger("example-lab");
        }
        Driver next({}, true);
        COMPARE_TEXT(shownIn(next), "Added Mine");
    }

    void twoWindowsKeepEachOthersScenarios()
    {
        {
            Driver first(Driver::opening(offers));
            keep(first, "Old", 2);
            Driver second(Driver::opening(offers), true);
            first.trigger("page-compare");
            first.trigger("scenario-0/remove");
            for (const char* name : {"A", "B", "C"}) keep(first, name, 3);
            for (const char* name : {"A", "D"}) keep(second, name, 4);
        }
        Driver next({}, true);
        COMPARE_TEXT(shownIn(next), "A D A (2) B");
        next.trigger("page-compare");
        next.trigger("scenario-1/remove");
        bringBackTheFirst(next);
        COMPARE_TEXT(shownIn(next), "A A (2) B C");
        COMPARE_TEXT(namesOf(rememberedScenarios()), "A A (2) B C");
    }

    void twoWindowsKeepEachOthersFilesAndMappings()
    {
        const auto importSheet = [](Driver& driver, const std::string& name, const std::string& headings) {
            driver.willChooseFile(written(name, headings + "\nn1,8\n"));
            driver.click("inventory/open");
            driver.click("import/accept");
        };
        Startup startup = Driver::opening(offers);
        startup.accounts = written("old-accounts.toml", "tax = 0.1");
        Driver first(startup);
        startup.policy = written("second.toml", "");
        startup.accounts = written("new-accounts.toml", "tax = 0.2");
        Driver second(startup, true);
        importSheet(second, "east.csv", "Hostname,Cores");
        importSheet(first, "west.csv", "Node name,CPU cores");
        first.trigger("save-policy");
        QCOMPARE(remembered(Preference::AccountsFile).toString(), startup.accounts);
        QCOMPARE(recentFiles(Part::Policy).size(), 2);
        QCOMPARE(recentFiles(Part::Inventory).size(), 2);
        QCOMPARE(rememberedMappings().size(), 2U);
    }

    void yourOwnPlanLeavesYourAccountsWhole()
    {
        Startup startup = Driver::opening(offers);
        startup.accounts = written("accounts.toml",
                                   "account = [{provider = 'gcp', credit = 4321}, {provider = 'aws', discount = 0.5}]");
        Driver driver(startup);
        driver.willChooseFile(scratch("own.muster"));
        driver.trigger("save-plan");
        QCOMPARE(readSavedPlan(scratch("own.muster")).plan->snapshot().accounts.list.size(), 1U);
        driver.willChooseFile(scratch("own.muster"));
        driver.trigger("open-plan");
        QCOMPARE(driver.plan().totals.cost, 1.5);
        QVERIFY(driver.workspace().document().accounts == readAccountsFile(startup.accounts));
        QCOMPARE(driver.workspace().origin(Part::Accounts)->path, startup.accounts);
    }

    void aFullDiskIsNamedAndLosesNothingRemembered()
    {
        Driver driver(Driver::opening(offers));
        keep(driver, "Old", 2);
        {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit tight{16, usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &tight);
            const auto lift = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
            keep(driver, "New", 3);
            remember(Preference::RowAllowance, 7);
        }
        QCOMPARE(remembered(Preference::RowAllowance).toInt(), 7);
        VERIFY_HAS(driver.takeError(), "File too large");
        COMPARE_TEXT(namesOf(rememberedScenarios()), "Old");
        driver.type("fleet.need", "2");
        COMPARE_TEXT(namesOf(rememberedScenarios()), "Old New");
    }
};

QTEST_MAIN(RememberingTest)
#include "remembering_test.moc"
