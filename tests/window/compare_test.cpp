#include "driver.h"
#include "engine/explain/variations.h"
#include "formats/policy/policy_toml.h"
#include "formats/report/json_reports.h"
#include "formats/report/scenario_report.h"
#include "support/stand_ins.h"

#include <QAction>
#include <QApplication>
#include <QInputDialog>
#include <QRegularExpression>
#include <QTimer>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,kind,market,price,gpus\n"
                                    "sure,aws,catalog,on-demand,3,1\nrisky,aws,catalog,spot,1,1\n";

constexpr std::string_view batch = "[work]\namount = 100\ndeadline_hours = 10\nstep_hours = 1\nstart_minutes = 60\n"
                                   "[[work.rate]]\nper_hour = 10\n";

void willName(const QString& name)
{
    QTimer::singleShot(0, qApp, [name] {
        auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
        dialog->setTextValue(name);
        dialog->accept();
    });
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aVariationChangesOnlyWhatItMust_data()
    {
        textColumns({"policy", "variation", "expected"});
        textRow("no spot", {"fleet.need = 2", "0", "sure*2"});
        textRow("a demand for spot", {"require.where = ['market = spot']", "0", "sure"});
        textRow("a ban on on-demand", {"require.exclude = ['market != spot']", "0", "sure"});
        textRow("a share of spot", {"fleet.need = 2\n[[rule]]\nwhere = 'market = spot'\nat_least = 1", "0", "sure*2"});
        textRow("what only spot meets stays", {"require.where = ['price < 2']", "0", ""});
        textRow("no spot twice",
                {"require.exclude = ['market = spot']", "0", "the plan already keeps spot offers out"});
        textRow("spot allowed", {"require.exclude = ['market = spot']", "1", "risky"});
        textRow("spot twice", {"", "1", "the plan already allows spot offers"});
        textRow("the most for a fifth more", {"fleet.need = 10", "2", "risky*12"});
        textRow("the most for the budget", {"fleet.need = 10\nfleet.budget = 30", "2", "risky*30"});
        textRow("a batch for its budget", {"fleet.budget = 15\n" + std::string(batch), "2", "risky*5"});
        textRow("a service", {"work.per_second = 1\n[[work.rate]]\nper_second = 1", "2",
                              "a service runs for its whole lease, so no fleet is faster"});
    }

    void aVariationChangesOnlyWhatItMust()
    {
        QFETCH(std::string, policy);
        QFETCH(std::string, variation);
        QFETCH(std::string, expected);
        const PlanPtr plan = planFor(offers, policy);
        std::string picks;
        const std::string refusal = refusalOf([&] {
            picks = picksOf(*makePlan(plan->table.snapshotPtr(),
                                      variationOf(*plan, static_cast<Variation>(std::stoi(variation))).policy));
        });
        COMPARE_TEXT(picks + refusal, expected);
    }

    void thePlanKeptBesideSpotIsNotCalledCheapest()
    {
        Scenarios scenarios;
        addVariation(scenarios, *planFor(offers, "require.exclude = ['market = spot']"), Variation::WithSpot);
        COMPARE_TEXT(scenarios.at(0).name + ", " + scenarios.at(1).name, "No spot, Spot allowed");
    }

    void scenariosStandSideBySideAndFollowTheOffers()
    {
        Driver driver(Driver::opening(offers, "fleet.need = 10\ncost.hours = 2"));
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

    void fourAreKeptSavedAndReopened()
    {
        Scenarios kept;
        {
            Driver driver(Driver::opening(offers));
            driver.trigger("page-compare");
            for (const char* need : {"2", "3", "4", "5"}) {
                driver.workspace().editPolicy({}, [&](Policy& policy) { policy.need = std::stod(need); });
                driver.settle();
                willName(qs("Mine"));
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
        QCOMPARE(parsedJson(contentOf(scratch("four.muster")))[u"format_version"].toInt(), 2);
    }

    void aScenarioOfJobsHasThemWhateverThePresentPlan()
    {
        Driver driver(Driver::opening(offers));
        driver.workspace().edit({}, [](Document& document) {
            document.workload = {{"name", "gpus", "count"}, {{"train", "1", "7"}}};
            document.scenarios = {{"Jobs", {.plansJobs = true}}, {"Odd", parsePolicy("require.where = ['rack = 1']")}};
        });
        driver.trigger("page-compare");
        VERIFY_HAS(driver.text("total-0"), "$7.00");
        VERIFY_HAS(driver.text("total-1"), "rack");
        VERIFY_HAS(driver.text("total-2"), "$1.00");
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

    void theCommandComparesPolicies_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("code");
        QTest::addColumn<std::string>("said");
        const auto add = [](const char* words, int code, const std::string& said) {
            QTest::newRow(words) << qs(words) << code << said;
        };
        add("any.toml sure.toml", 0, "$2.00 more");
        add("any.toml sure.toml --format html", 0, "$2.00 more");
        add("any.toml sure.toml --format csv --set fleet.need=5", 0, "sure,optimal,15,15,");
        add("any.toml any.toml --format csv", 0, "any (2),optimal,1,");
        add("any.toml none.toml --format json", 0, "\"cost\": null");
        add("any.toml jobs.toml --workload jobs.csv", 0, "$6.00 more, for other work");
        add("none.toml none.toml", 1, "No fleet");
        add("any.toml odd.toml", 2, "muster-cli: odd: ");
        add("any.toml sure.toml --workload jobs.csv", 2, "work.jobs");
        add("any.toml", 2, "usage");
        add("any.toml sure.toml --format vast", 2, "html or xlsx");
        add("any.toml sure.toml --output sure.toml", 2, "would overwrite");
    }

    void theCommandComparesPolicies()
    {
        QFETCH(QString, words);
        QFETCH(std::string, said);
        written("both.csv", offers);
        written("jobs.csv", "name,gpus,count\ntrain,1,7\n");
        written("any.toml", "fleet.need = 1\n");
        written("sure.toml", "require.where = ['market = on-demand']\n");
        written("none.toml", "require.where = ['gpus > 8']\n");
        written("odd.toml", "require.where = ['rack = 1']\n");
        written("jobs.toml", "work.jobs = true\n");
        const Finished done = runCli(qs("compare --offers both.csv ") + words);
        VERIFY_HAS(done.output + done.errors, said);
        QTEST(done.code, "code");
    }

    void aLiveSearchLeavesOutOnlyWhatNoPolicyCanUse()
    {
        const LoopbackServer vast{VastStandIn()};
        written("big.toml", "require.where = ['gpus >= 4', 'reliability >= 0.5']\n");
        written("small.toml", "require.where = ['reliability >= 0.5']\n");
        qputenv("VAST_API_KEY", "test-key");
        const Finished done = runCli(qs("compare big.toml small.toml --source vast=" + vast.address()));
        qunsetenv("VAST_API_KEY");
        QCOMPARE(done.code, 0);
        const QJsonObject asked = parsedJson(vast.requests().at(0).body);
        QVERIFY(asked.contains(u"reliability"));
        QVERIFY(!asked.contains(u"num_gpus"));
    }

    void whatIsGoneSaysWhy_data()
    {
        textColumns({"now", "why", "onSale"});
        textRow("dearer", {"a,aws,5,1\nb,aws,2,1\n", "no longer picked", "true"});
        textRow("not listed", {"b,aws,2,1\n", "no longer on sale", "false"});
        textRow("sold out", {"a,aws,1,0\nb,aws,2,1\n", "no longer on sale", "false"});
        textRow("another provider", {"b,gcp,2,1\n", "its provider is not loaded", "null"});
    }

    void whatIsGoneSaysWhy()
    {
        QFETCH(std::string, now);
        QFETCH(std::string, why);
        QFETCH(std::string, onSale);
        const std::string headings = "id,provider,price,stock\n";
        const PlanComparison comparison = compared(planFor(headings + "a,aws,1,1\n"), planFor(headings + now));
        QCOMPARE(comparison.gone.size(), 1U);
        COMPARE_TEXT(std::string(comparison.gone.front().whyText()), why);
        VERIFY_HAS(comparisonJson(comparison), "\"on_sale\": " + onSale);
    }
};

QTEST_MAIN(CompareTest)
#include "compare_test.moc"
