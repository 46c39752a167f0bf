#include "engine/base/text.h"
#include "engine/explain/explanation.h"
#include "engine/policy/settings.h"
#include "formats/io/files.h"
#include "formats/policy/accounts_toml.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/saved_plan.h"
#include "formats/policy/stored_json.h"
#include "formats/policy/toml_values.h"
#include "formats/report/json_reports.h"
#include "present/notices/notice_wording.h"
#include "support/fixtures.h"

using namespace muster;
using namespace muster::test;

namespace {

/// The single-valued keys of a fixture whose value the policy does not have.
std::string keysNotHeld(const std::string& fixture, const Policy& policy)
{
    std::vector<std::string> lost;
    const toml::table root = parsedToml(contentOf(projectFile("tests/fixtures/" + fixture)));
    int checked = 0;
    for (const Setting& setting : settings()) {
        const auto written = root.at_path(setting.key);
        if (!written || written.is_array()) continue;
        const SettingValue value = written.is_number()    ? SettingValue(written.value_or(0.0))
                                   : written.is_boolean() ? SettingValue(written.value_or(false))
                                                          : setting.parse(written.value_or(std::string()));
        if (setting.get(policy) != value) lost.push_back(setting.key);
        ++checked;
    }
    return checked == 0 ? "it has no keys" : joined(lost, " ");
}

} // namespace

class StoredTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPolicyOfVersion1KeepsEveryKey()
    {
        const Policy policy = readPolicyFile(projectFile("tests/fixtures/policy-version-1.toml"));
        COMPARE_TEXT(keysNotHeld("policy-version-1.toml", policy), "");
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
        COMPARE_TEXT(keysNotHeld("policy-version-2.toml", policy), "");
        QCOMPARE(policy.speeds.rates.at(1).perHour(), 7200.0);
        QVERIFY(policy.rules.at(0).groups == 3 && policy.rules.at(1).of == ShareOf::Fleet);
        QVERIFY(parsePolicy(policyToml(policy)) == policy);
    }

    void aPolicyOfVersion3KeepsEveryKey()
    {
        const Policy policy = readPolicyFile(projectFile("tests/fixtures/policy-version-3.toml"));
        COMPARE_TEXT(keysNotHeld("policy-version-3.toml", policy), "");
        COMPARE_TEXT(joined(policy.allow, " "), "spot thin-hosts");
        QVERIFY(!policy.spotLifeHours() && !policy.footprint.assumeDiskPrice);
        QVERIFY(parsePolicy(policyToml(policy)) == policy);
    }

    void theKeysOfModelsCurvesQueuesAndLaunchersAreKept_data()
    {
        textColumns({"fixture"});
        for (const char* job : {"model", "queue"}) textRow(job, {fmt::format("policy-version-3-{}.toml", job)});
    }

    void theKeysOfModelsCurvesQueuesAndLaunchersAreKept()
    {
        QFETCH(std::string, fixture);
        const Policy policy = readPolicyFile(projectFile("tests/fixtures/" + fixture));
        COMPARE_TEXT(keysNotHeld(fixture, policy), "");
        QVERIFY(parsePolicy(policyToml(policy)) == policy);
    }

    void aPolicyOfAnyVersionGetsTodaysDefaults()
    {
        for (const char* text : {"", "version = 1", "version = 2"}) QVERIFY(parsePolicy(text) == Policy());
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

    void accountsOfVersion2KeepTheirCommitments()
    {
        const Accounts accounts = readAccountsFile(projectFile("tests/fixtures/accounts-version-2.toml"));
        QVERIFY(accounts.list.at(0).commitments == std::vector<Commitment>({{"instance_type like n2-*", 3, 0.55}}));
        QVERIFY(parseAccounts(accountsToml(accounts)) == accounts);
    }

    void aSavedPlanLearnsNothingFromALongerGpuTable()
    {
        // As a release that did not know the card saved it.
        const std::string policy = "require.where = ['compute_capability >= 7.0 or compute_capability is unknown']";
        QJsonObject content = unsealed(savedPlanText(*planFor("id,price,gpu\nold,1,Odd card\nnew,2,L4\n", policy)),
                                       "muster-plan", newestFormatVersion);
        content[u"offers"] = content[u"offers"].toString().replace(qs("Odd card"), qs("GTX 1080"));
        const PlanPtr plan = parseSavedPlan(sealed("muster-plan", 1, content)).plan;
        COMPARE_TEXT(picksOf(*plan), "old");
        QVERIFY(plan->status == PlanStatus::Optimal && !plan->saved);
    }

    void aStoredTotalKeepsItsShareOfDiscountAndCredit()
    {
        const SnapshotPtr snapshot =
            makeSnapshot({offersFrom("id,provider,price\na,acme,100\n")}, nullptr, {},
                         parseAccounts("account = [{provider = 'acme', discount = 0.2, credit = 60}]"));
        const PlanPtr today = makePlan(snapshot, plainPolicy());
        const Totals stored = totalsOf(today->lines, today->ranking->held, *snapshot, 40);
        QCOMPARE(stored.listCost, 50.0);
        QCOMPARE(stored.creditUsed, 40.0);
        QCOMPARE(stored.toPay, 0.0);
    }

    void aPlanOfVersion3Opens()
    {
        const PlanPtr plan = readSavedPlan(projectFile("tests/fixtures/plan-version-3.muster")).plan;
        COMPARE_TEXT(picksOf(*plan), "weekly");
        QVERIFY(plan->status == PlanStatus::Optimal && !plan->saved);
        // A whole week, the fee, and the data's way out of its storage.
        QCOMPARE(plan->totals.cost, 168 * 0.5 + 20 + 100 * 0.05);
        QCOMPARE(plan->totals.running.total(), 100.0);
    }

    void aPlanOfAModelUnderACurveOpens()
    {
        const PlanPtr plan = readSavedPlan(projectFile("tests/fixtures/plan-version-3-model.muster")).plan;
        QVERIFY(plan->policy() == readPolicyFile(projectFile("tests/fixtures/policy-version-3-model.toml")));
        COMPARE_TEXT(picksOf(*plan), "small*2 small*4");
        QVERIFY(plan->status == PlanStatus::Optimal && !plan->saved);
        QCOMPARE(plan->totals.bill.parts[Rent], 2 * (2 * 48 + 4 * 40.0));
    }

    void aPlanOfAQueueOpens()
    {
        const PlanPtr plan = readSavedPlan(projectFile("tests/fixtures/plan-version-3-queue.muster")).plan;
        QVERIFY(plan->policy() == readPolicyFile(projectFile("tests/fixtures/policy-version-3-queue.toml")));
        QVERIFY(plan->status == PlanStatus::Optimal && !plan->saved);
        QCOMPARE(plan->totals.cost, 2 * (7 + 10.0 / 60));
        QCOMPARE(plan->lines.at(0).load.jobs.back().startHours, 6.0);
        COMPARE_TEXT(plan->snapshot().jobs.at(0).command, "python3 train.py");
    }

    void aPlanOfVersion2Opens()
    {
        const PlanPtr plan = readSavedPlan(projectFile("tests/fixtures/plan-version-2.muster")).plan;
        COMPARE_TEXT(picksOf(*plan), "small medium");
        QVERIFY(plan->status == PlanStatus::Optimal && !plan->saved);
        QCOMPARE(plan->totals.cost, 10 * 0.10 + 1 * 0.18);
        COMPARE_TEXT(plan->snapshot().jobs.at(plan->busyRunning.at(0).load.jobs.at(0).job).name, "long");
    }

    void everySettingIsSavedAndReadBack()
    {
        for (const Setting& setting : settings()) {
            Policy policy;
            const std::string other = setting.key == "fleet.count_running" ? "all"
                                      : !setting.choices.empty()           ? setting.choices.back()
                                      : setting.kind == SettingKind::Flag
                                          ? settingText(!std::get<bool>(setting.get(policy)))
                                      : setting.most > 0 ? exactNumber(setting.most)
                                                         : "watts";
            setting.set(policy, setting.parse(other));
            const std::string toml = policyToml(policy);
            QVERIFY2(policy != Policy() && parsePolicy(toml) == policy, toml.c_str());
            QVERIFY2(toml.starts_with(fmt::format("version = {}\n", newestFormatVersion)), toml.c_str());
            setting.reset(policy);
            QVERIFY2(policy == Policy(), setting.key.c_str());
        }
    }

    void anEarlierPlanKeepsTheSettingsThatItWasPlannedWith_data()
    {
        textColumns({"policy"});
        textRow("machines", {"fleet.need = 2\ncost = {image_gb = 20, hours = 3}\nrequire.where = ['id = lean']"});
        textRow("a service", {"work = {per_second = 10, rate = [{per_second = 1}]}"});
        textRow("a batch", {"work = {amount = 100, deadline_hours = 10.5, step_hours = 1, rate = [{per_hour = 10}]}"});
        textRow("restarts", {"fleet.need = 2\nrisk.assume_spot_life_hours = 2"});
    }

    void anEarlierPlanKeepsTheSettingsThatItWasPlannedWith()
    {
        QFETCH(std::string, policy);
        const PlanPtr planned = planFor("id,kind,market,gpu,gpus,vcpus,price,download_price,download_mbps\n"
                                        "lean,catalog,spot,P40,1,1,0.1,0.01,50\nfull,catalog,,L4,1,8,1,,\n",
                                        policy);
        // Version 2 wrote only what differed from its own defaults.
        QJsonObject content = unsealed(savedPlanText(*planned, {{"Kept", {}}}), "muster-plan", newestFormatVersion);
        content[u"policy"] = qs("version = 2\n" + policy);
        content[u"scenarios"] = QJsonArray{QJsonObject{{qs("name"), qs("Kept")}, {qs("policy"), content[u"policy"]}}};
        const SavedPlan opened = parseSavedPlan(sealed("muster-plan", 2, content));
        QVERIFY(picksOf(*opened.plan).starts_with("lean"));
        COMPARE_TEXT(planJson(*opened.plan), planJson(*planned));
        QVERIFY(opened.scenarios.at(0).policy == opened.plan->policy());
        COMPARE_TEXT(planJson(*parseSavedPlan(savedPlanText(*opened.plan)).plan), planJson(*planned));
    }

    void anEarlierListOfJobsHadNoStartAndNoDeadline()
    {
        const Policy policy = parseWithEarlierDefaults("work = {jobs = true, deadline_hours = 5, start_minutes = 30}");
        QVERIFY(policy.demandKeys() == (DemandKeys{.startMinutes = 0, .jobs = true}));
    }

    void aSavedPlanThatComesOutOtherwiseIsShownAsSaved_data()
    {
        textColumns({"key", "value", "notice"});
        textRow("repriced", {"offers", "id,price\na,3\nb,2\n", "saved, at $1.00. This Muster works it out as $3.00"});
        textRow("unpriced", {"offers", "id,price\na,\nb,2\n", "saved, at $1.00. This Muster cannot price it"});
        textRow("ruled out", {"policy", "require.exclude = ['id = a']", "no longer keeps the policy"});
        textRow("too small", {"policy", "fleet.need = 2", "no longer keeps the policy"});
    }

    void aSavedPlanThatComesOutOtherwiseIsShownAsSaved()
    {
        QFETCH(std::string, key);
        QFETCH(std::string, value);
        QFETCH(std::string, notice);
        QJsonObject content =
            unsealed(savedPlanText(*planFor("id,price\na,1\nb,2\n")), "muster-plan", newestFormatVersion);
        content[qs(key)] = qs(value);
        const PlanPtr opened = parseSavedPlan(sealed("muster-plan", 1, content)).plan;
        for (const PlanPtr& plan : {opened, parseSavedPlan(savedPlanText(*opened)).plan}) {
            COMPARE_TEXT(picksOf(*plan), "a");
            QVERIFY(plan->totals.cost == 1 && plan->totals.total() == 1);
            QVERIFY(plan->status == PlanStatus::Feasible && !isKnown(plan->lowerBound));
            QCOMPARE(plan->counts[0] + plan->counts[1] + plan->counts[2] + plan->counts[3], 2U);
            VERIFY_HAS(noticeText(*plan, "saved-plan-differs"), notice);
        }
        QCOMPARE(explained(*opened).prices.size(), opened->ranking->levers().size());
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
        textRow("no such safeguard", {"require.allow = ['sport']", "any of spot, commitments, arm"});
        textRow("broken", {"[fleet\n", "line 1"});
        textRow("newer", {"version = 4", "newer"});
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

    void eachAssignmentAllowsOneMoreSafeguard()
    {
        Policy policy;
        for (const char* each : {"require.allow=spot", "require.allow=Old_GPUs, arm", "require.allow=spot"})
            applyAssignment(policy, each);
        COMPARE_TEXT(joined(policy.allow, " "), "spot old-gpus arm");
        applyAssignment(policy, "require.allow=['arm']");
        COMPARE_TEXT(joined(policy.allow, " "), "arm");
        applyAssignment(policy, "require.allow=none");
        QVERIFY(policy == Policy());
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
        QCOMPARE(saved.plan->totals.cost, 27.0);
        QCOMPARE(saved.plan->runningUnits, 2.0);
        QCOMPARE(saved.plan->snapshot().offerCount, 4U);
        COMPARE_TEXT(saved.sources.at(0).info.name, "offers.csv");
    }

    void aNewerOrDamagedPlanIsRefused()
    {
        const QString good = qs(savedPlanText(*planFor("id,price\na,1.25\n")));
        const auto refusal = [](const QString& text) { return refusalOf([&] { parseSavedPlan(text.toStdString()); }); };
        VERIFY_HAS(refusal(QString(good).replace(qs("\"format_version\": 3"), qs("\"format_version\": 4"))),
                   "newer Muster");
        VERIFY_HAS(refusal(QString(good).replace(qs("1,1.25"), qs("1,0.25"))), "damaged");
        VERIFY_HAS(refusal(good.left(good.size() / 2)), "damaged");
        VERIFY_HAS(refusal(qs("id,price")), "not a muster-plan");
        COMPARE_TEXT(refusal(QString(good).replace(u'\n', qs("\r\n"))), "");
    }
};

QTEST_GUILESS_MAIN(StoredTest)
#include "stored_test.moc"
