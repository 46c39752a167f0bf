#include "driver.h"
#include "engine/base/text.h"
#include "formats/policy/policy_toml.h"

#include <QAction>
#include <QInputDialog>
#include <QRegularExpression>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,kind,market,price,gpus,disk_price\n"
                                    "sure,aws,catalog,on-demand,3,1,0\n"
                                    "risky,aws,catalog,spot,1,1,0\n";

void willName(Driver& driver, const QString& name)
{
    driver.onNextModal([name](QWidget* modal) {
        auto* dialog = qobject_cast<QInputDialog*>(modal);
        if (!dialog) return false;
        dialog->setTextValue(name);
        dialog->accept();
        return true;
    });
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scenariosStandSideBySideAndFollowTheOffers()
    {
        Driver driver(Driver::openingPlain(offers, "fleet.need = 10\ncost.hours = 2"));
        driver.trigger("page-compare");
        QVERIFY(driver.find("no-scenarios").isVisible());
        driver.click("no-spot");
        driver.trigger("add-fastest");
        VERIFY_HAS(driver.text("total-0"), "$20.00");
        VERIFY_HAS(driver.text("total-1"), "$60.00 $40.00 more");
        VERIFY_HAS(driver.text("total-2"), "Not the same work as Cheapest");
        VERIFY_HAS(driver.text("fleet-0"), "10 machines, 10 GPUs 10 spot");
        VERIFY_HAS(driver.text("notices-0"), "spot");
        VERIFY_HAS(driver.text("differences"), "Budget: Not set; Not set; $24.00");
        QVERIFY(driver.text("differences").find("Need") == std::string::npos);
        driver.click("same-settings");
        VERIFY_HAS(driver.text("differences"), "Need: 10; 10; 10");

        driver.choose("base", "No spot");
        VERIFY_HAS(driver.text("total-0"), "$40.00 less");
        driver.workspace().setSources({offersFrom("id,kind,market,price\nrisky,catalog,spot,2\n")}, true);
        driver.settle();
        VERIFY_HAS(driver.text("total-0"), "$40.00\n");
        VERIFY_HAS(driver.text("total-1"), "No fleet");

        driver.click("scenario-2/use");
        QCOMPARE(driver.plan().units, 6.0);
        driver.trigger("scenario-1/remove");
        QCOMPARE(driver.workspace().document().scenarios.size(), 2U);
        driver.workspace().history().undo();
        QCOMPARE(driver.workspace().document().scenarios.size(), 3U);
    }

    void creditAndTaxLeadFromThePartsToTheTotal()
    {
        Driver driver(Driver::openingPlain(offers, "fleet.need = 10"));
        driver.workspace().edit({}, [](Document& document) {
            document.accounts = {.tax = 0.5, .list = {{.provider = "aws", .credit = 20}}};
        });
        driver.trigger("page-compare");
        driver.click("no-spot");
        VERIFY_HAS(driver.text("parts-0"), "Rent $10.00\nCredit used \u2212$10.00\nTax None");
        VERIFY_HAS(driver.text("parts-1"), "Rent $30.00\nCredit used \u2212$20.00\nTax +$5.00");
        driver.willChooseFile(scratch("credit.html"));
        driver.trigger("scenarios-html");
        VERIFY_HAS(contentOf(scratch("credit.html")), "Credit used</th><td><p>-$10.00</p></td><td><p>-$20.00</p>");
    }

    void aFinishTimeWithoutItsDownloadsIsMarked()
    {
        Driver driver(Driver::openingPlain("id,market,price,gpus,download_mbps,disk_price,download_price\n"
                                           "slow,spot,1,1,100,0,0\nfast,on-demand,2,1,100000,0,0\n",
                                           "cost = {image_gb = 45, disk_gb = 45}\n"
                                           "work = {amount = 9, deadline_hours = 10, rate = [{per_hour = 1}]}"));
        driver.trigger("page-compare");
        driver.click("no-spot");
        VERIFY_HAS(driver.text("finish-0"), "may make it late");
        QVERIFY(!contains(driver.text("finish-1"), "late"));
    }

    void onlyScenariosThatDifferAreOffered_data()
    {
        textColumns({"market", "policy", "ways"});
        textRow("no spot on sale", {"id,price\na,1\n", "", "Largest within budget"});
        textRow("a service",
                {std::string(offers), "work = {per_second = 1, rate = [{per_second = 1}]}", "Spot allowed"});
        textRow("a batch on spot",
                {std::string(offers),
                 "require.allow = ['spot']\nwork = {amount = 9, deadline_hours = 10, rate = [{per_hour = 1}]}",
                 "No spot|Fastest within budget"});
    }

    void onlyScenariosThatDifferAreOffered()
    {
        QFETCH(std::string, market);
        QFETCH(std::string, policy);
        QFETCH(std::string, ways);
        Driver driver(Driver::opening(market, policy));
        driver.trigger("page-compare");
        QStringList shown;
        for (const char* name : {"no-spot", "with-spot", "fastest"})
            if (driver.find(name).isVisible()) shown << qs(driver.text(name));
        QCOMPARE(shown.join(u'|'), qs(ways));
    }

    void theReportLeadsWithTheCheapestThatMeetsTheDeadline()
    {
        Driver driver(Driver::openingPlain("id,price,gpu,gpus\nslow,1,L4,1\nfast,6,H100 SXM,1\n",
                                           "work = {amount = 20, deadline_hours = 10, rate = [{where = 'gpu = L4', "
                                           "per_hour = 1}, {where = 'gpu = H100', per_hour = 4}]}"));
        driver.workspace().edit({}, [](Document& document) {
            Policy late = document.policy;
            late.editDemand([](DemandKeys& keys) { keys.deadlineHours = 30; });
            Policy other = document.policy;
            other.speeds.rates.erase(other.speeds.rates.begin());
            document.scenarios = {{"Only fast", other}, {"Late", late}, {"Mixed", document.policy}};
        });
        driver.trigger("page-compare");
        const std::string verdict = "\u201cMixed\u201d costs least of those that meet the deadline of 10 h: $2";
        VERIFY_HAS(driver.text("best-buy"), verdict);
        driver.willChooseFile(scratch("deadline.html"));
        driver.trigger("scenarios-html");
        const std::string report = contentOf(scratch("deadline.html"));
        QVERIFY(report.find(verdict) < report.find("<table>") && !contains(report, "gpu =") &&
                !contains(report, "per_hour"));
    }

    void fourAreKeptSavedAndReopened()
    {
        Scenarios kept;
        {
            Driver driver(Driver::opening(offers));
            driver.trigger("page-compare");
            for (const char* need : {"2", "3", "4", "5"}) {
                driver.workspace().editPolicy({}, [&](Policy& policy) { policy.resize(std::stod(need)); });
                driver.settle();
                willName(driver, qs("Mine"));
                driver.trigger("add-keep");
            }
            kept = driver.workspace().document().scenarios;
            COMPARE_TEXT(kept.back().name, "Mine (4)");
            QVERIFY(!driver.find<QAction>("add-no-spot").isEnabled());
            driver.willChooseFile(scratch("four.muster"));
            driver.trigger("save-plan");
        }
        QVERIFY(Driver({}, true).workspace().document().scenarios == kept);
        QVERIFY(Driver({.plan = scratch("four.muster")}).workspace().document().scenarios == kept);
        QCOMPARE(parsedJson(contentOf(scratch("four.muster")))[u"format_version"].toInt(), newestFormatVersion);
    }

    void aScenarioOfJobsHasThemWhateverThePresentPlan()
    {
        Driver driver(Driver::opening(offers));
        driver.workspace().edit({}, [](Document& document) {
            document.workload = {{"name", "gpus", "count"}, {{"train", "1", "7"}}};
            document.scenarios = {{"Jobs", {JobList()}}, {"Odd", parsePolicy("require.where = ['rack = 1']")}};
        });
        driver.trigger("page-compare");
        VERIFY_HAS(driver.text("total-0"), "$24.50");
        VERIFY_HAS(driver.text("total-1"), "rack");
        VERIFY_HAS(driver.text("total-2"), "$3.00");
    }

    void exportsKeepTextAsText()
    {
        Driver driver(Driver::opening("id,price\n<i>x</i>,2\n"));
        driver.workspace().edit({}, [](Document& document) {
            document.scenarios = {{"=1+1 <script>{0}", document.policy}};
        });
        driver.trigger("page-compare");
        for (const std::string format : {"html", "xlsx"}) {
            driver.willChooseFile(scratch("sides." + format));
            driver.trigger("scenarios-" + format);
        }
        const std::string page = contentOf(scratch("sides.html"));
        for (const char* part : {"=1+1 &lt;script&gt;{0}", "&lt;i&gt;x", "$2.00"}) VERIFY_HAS(page, part);
        QVERIFY(page.find("<script") == std::string::npos && page.find("<i>") == std::string::npos);

        const auto part = [](const char* name) {
            return run(qs("unzip"), {qs("-p"), scratch("sides.xlsx"), qs(name)}).output;
        };
        VERIFY_HAS(part("xl/sharedStrings.xml"), "=1+1 &lt;script&gt;");
        QVERIFY(part("xl/worksheets/*.xml").find("<f>") == std::string::npos);
        QVERIFY(
            qs(part("xl/worksheets/sheet2.xml")).contains(QRegularExpression(qs(R"(<c r="C2"( s="\d+")?><v>2</v>)"))));
    }
};

QTEST_MAIN(CompareTest)
#include "compare_test.moc"
