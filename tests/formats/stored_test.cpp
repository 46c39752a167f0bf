#include "engine/base/text.h"
#include "engine/policy/settings.h"
#include "engine/wording/notice_wording.h"
#include "formats/io/files.h"
#include "formats/policy/accounts_toml.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/saved_plan.h"
#include "formats/policy/stored_json.h"
#include "formats/report/json_reports.h"
#include "support/fixtures.h"

using namespace muster;
using namespace muster::test;

class StoredTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPolicyOfVersion1KeepsEveryKey()
    {
        const Policy policy = readPolicyFile(projectFile("tests/fixtures/policy-version-1.toml"));
        for (const Setting& setting : settings())
            QVERIFY2((setting.get(policy) != setting.get(Policy())) == (setting.since == 1), setting.key.c_str());
        QVERIFY(policyToml(policy).starts_with("version = 1\n"));
        QCOMPARE(policy.constraints.size(), 5U);
        COMPARE_TEXT(policy.rules.at(0).name, "a \"quarter\"\nin the EU \\ \xC3\xA9");
        QVERIFY(!policy.rules.at(1).enabled);
        QVERIFY(parsePolicy(policyToml(policy)) == policy);
        QVERIFY(readPolicyFile(written("windows.toml",
                                       "\xEF\xBB\xBF" +
                                           qs(policyToml(policy)).replace(u'\n', qs("\r\n")).toStdString())) == policy);
    }

    void aPolicyOfVersion2KeepsEveryKey()
    {
        const Policy policy = readPolicyFile(projectFile("tests/fixtures/policy-version-2.toml"));
        for (const Setting& setting : settings())
            QVERIFY2(setting.since != 2 || setting.get(policy) != setting.get(Policy()), setting.key.c_str());
        QCOMPARE(policy.rates.at(1).perHour(), 7200.0);
        QVERIFY(policy.rules.at(0).groups == 3 && policy.rules.at(1).of == ShareOf::Fleet);
        QVERIFY(parsePolicy(policyToml(policy)) == policy);
    }

    void accountsOfVersion1KeepEveryKey()
    {
        const Accounts expected{
            "EUR",
            0.19,
            true,
            {{"EUR", 1.08}},
            {{"gcp", 0.3, "market = on-demand", 20000, 0.25, {{"market = spot", "vcpus", "region", 96}}}}};
        QVERIFY(readAccountsFile(projectFile("tests/fixtures/accounts-version-1.toml")) == expected);
        QVERIFY(parseAccounts(accountsToml(expected)) == expected);
    }

    void aSavedPlanLearnsNothingFromALongerGpuTable()
    {
        // As a release that did not know the card saved it.
        const std::string policy = "require.where = ['compute_capability >= 7.0 or compute_capability is unknown']";
        QJsonObject content =
            unsealed(savedPlanText(*planFor("id,price,gpu\nold,1,Odd card\nnew,2,L4\n", policy)), "muster-plan", 2);
        content[u"offers"] = content[u"offers"].toString().replace(qs("Odd card"), qs("GTX 1080"));
        const PlanPtr plan = parseSavedPlan(sealed("muster-plan", 1, content)).plan;
        COMPARE_TEXT(picksOf(*plan), "old");
        QVERIFY(plan->status == PlanStatus::Optimal && !isKnown(plan->storedCost));
    }

    void aPlanOfVersion2Opens()
    {
        const PlanPtr plan = readSavedPlan(projectFile("tests/fixtures/plan-version-2.muster")).plan;
        COMPARE_TEXT(picksOf(*plan), "small medium");
        QVERIFY(plan->status == PlanStatus::Optimal && !isKnown(plan->storedCost));
        QCOMPARE(plan->cost, 10 * 0.10 + 1 * 0.18);
        COMPARE_TEXT(plan->snapshot().jobs.at(plan->schedule.running.at(0).load.jobs.at(0).job).name, "long");
    }

    void everySettingIsSavedInTheOldestVersionThatHasIt()
    {
        for (const Setting& setting : settings()) {
            Policy policy;
            const std::string other = !setting.choices.empty() ? setting.choices.back()
                                      : setting.kind == SettingKind::Flag
                                          ? settingText(!std::get<bool>(setting.get(policy)))
                                      : setting.most > 0 ? exactNumber(setting.most)
                                                         : "watts";
            setting.set(policy, setting.parse(other));
            const std::string toml = policyToml(policy);
            QVERIFY2(policy != Policy() && parsePolicy(toml) == policy, toml.c_str());
            const int version = policy.goal == Goal::Soonest ? 2 : setting.since;
            QVERIFY2(toml.starts_with(fmt::format("version = {}\n", version)), toml.c_str());
        }
    }

    void aSavedPlanHasTheVersionOfItsPolicy()
    {
        const auto versionOf = [](const char* policy) {
            return parsedJson(savedPlanText(*planFor("id,price,zone\na,1,z\n", policy)))[u"format_version"].toInt();
        };
        QCOMPARE(versionOf("version = 2\nfleet.count_running = 'all'"), 1);
        QCOMPARE(versionOf("version = 1\nfleet.same = ['zone']"), 2);
        QCOMPARE(versionOf("require.where = 'zone like z*'"), 2);
        QCOMPARE(versionOf("rule = [{by = 'zone', groups = 1}]"), 2);
    }

    void aSavedPlanThatComesOutOtherwiseSaysSo()
    {
        const auto reopened = [](const char* key, const QJsonValue& value) {
            QJsonObject content = unsealed(savedPlanText(*planFor("id,price\na,1\nb,2\n")), "muster-plan", 1);
            content[qs(key)] = value;
            return parseSavedPlan(sealed("muster-plan", 1, content)).plan;
        };
        const PlanPtr repriced = reopened("cost", 0.75);
        QVERIFY(repriced->status == PlanStatus::Feasible && !isKnown(repriced->lowerBound));
        VERIFY_HAS(warningsOf(*repriced).at(0), "saved at $0.75, but this Muster works it out as $1.00");
        const PlanPtr invalid = reopened("policy", qs("require.exclude = ['id = a']"));
        COMPARE_TEXT(picksOf(*invalid), "b");
        VERIFY_HAS(warningsOf(*invalid).at(0), "planned afresh. It was: a.");
    }

    void badPolicies_data()
    {
        textColumns({"toml", "message"});
        textRow("a misspelt key",
                {"[fleet]\n\nnede = 4", "line 3: there is no key \"fleet.nede\"; the nearest is fleet.need"});
        textRow("the wrong section", {"[fleet]\nhours = 4", "cost.hours"});
        textRow("no section", {"need = 4", "fleet.need"});
        textRow("a rule's key", {"[[rule]]\natleast = 4", "at_least"});
        textRow("one bracket", {"[rule]\nat_least = 4", "two brackets"});
        textRow("broken", {"[fleet\n", "line 1"});
        textRow("newer", {"version = 3", "newer"});
        textRow("not a number", {"cost.hours = nan", "Duration (cost.hours) must be"});
        textRow("past the limit", {"fleet.need = 1e9", "10,000,000"});
        textRow("a share of something else", {"rule = [{sum = 'watts', at_most = '5%'}]", "percentage is of need"});
        textRow("by with a minimum", {"rule = [{by = 'host', at_least = 1}]", "only with at_most"});
        textRow("groups of nothing", {"rule = [{groups = 2}]", "groups needs by"});
        textRow("half a group", {"rule = [{by = 'zone', groups = 1.5}]", "whole number"});
        textRow("groups of the fleet",
                {"rule = [{by = 'zone', groups = 2, at_least = '9%', of = 'fleet'}]", "does not go with"});
        textRow("groups in a walk",
                {"fleet.method = 'cheapest-first'\nrule = [{by = 'zone', groups = 2}]", "use optimal"});
        textRow("the same in no field", {"fleet.same = ['sight']", "the nearest is site"});
        textRow("threshold above margin", {"power.threshold = 0.8", "cannot be above"});
        textRow("rank in a constraint", {"require.where = ['rank < 5']", "only in rules and filters"});
    }

    void badPolicies()
    {
        QFETCH(std::string, toml);
        QFETCH(std::string, message);
        VERIFY_HAS(refusalOf([&] { planFor("id,price,watts\na,1,1", toml); }), message);
    }

    void assignments()
    {
        Policy policy = parsePolicy("fleet.budget = 5\nrequire.exclude = ['host = 1']");
        for (const char* each : {"fleet.need=8", "fleet.unit=\"gpus\"", "fleet.budget=none", "tail.drop=30%",
                                 "require.where=gpu = L4", "require.exclude=[]", "rule={by='host', at_most=2}"})
            applyAssignment(policy, each);
        QVERIFY(policy == parsePolicy("fleet = {need = 8, unit = 'gpus'}\ntail.drop = 0.3\nrequire.where = ['gpu = "
                                      "L4']\nrule = [{by = 'host', at_most = 2}]"));
    }

    void aSavedPlanGivesTheSameReport()
    {
        const PlanPtr plan = planFor(
            "id,price,gpus,kind,count,note,cuda\n'=a,1.234,2,catalog,7,\"1,5\nx\",12.10\nb,0.1,1,,,007,\nc,,1,,,,\n",
            "fleet = {need = 9, unit = 'gpus'}", "id,gpus,count\nr,1,3\n");
        const SavedPlan saved = parseSavedPlan(savedPlanText(*plan));
        COMPARE_TEXT(planJson(*saved.plan), planJson(*plan));
        COMPARE_TEXT(planJson(*makePlan(saved.plan->ranking)), planJson(*plan));
        COMPARE_TEXT(savedPlanText(*saved.plan), savedPlanText(*plan));
    }

    void aPlanOfVersion1Opens()
    {
        const SavedPlan saved = readSavedPlan(projectFile("tests/fixtures/plan-version-1.muster"));
        COMPARE_TEXT(picksOf(*saved.plan), "small list*2");
        QCOMPARE(saved.plan->status, PlanStatus::Optimal);
        QCOMPARE(saved.plan->cost, 27.0);
        QCOMPARE(saved.plan->runningUnits, 2.0);
        QCOMPARE(saved.plan->snapshot().offerCount, 4U);
        COMPARE_TEXT(saved.sources.at(0).info.name, "offers.csv");
    }

    void aNewerOrDamagedPlanIsRefused()
    {
        const QString good = qs(savedPlanText(*planFor("id,price\na,1.25\n")));
        const auto refusal = [](const QString& text) { return refusalOf([&] { parseSavedPlan(text.toStdString()); }); };
        VERIFY_HAS(refusal(QString(good).replace(qs("\"format_version\": 1"), qs("\"format_version\": 3"))),
                   "newer Muster");
        VERIFY_HAS(refusal(QString(good).replace(qs("1,1.25"), qs("1,0.25"))), "damaged");
        VERIFY_HAS(refusal(good.left(good.size() / 2)), "damaged");
        VERIFY_HAS(refusal(qs("id,price")), "not a muster-plan");
        COMPARE_TEXT(refusal(QString(good).replace(u'\n', qs("\r\n"))), "");
    }
};

QTEST_GUILESS_MAIN(StoredTest)
#include "stored_test.moc"
