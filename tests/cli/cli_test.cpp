#include "engine/base/text.h"
#include "support/fixtures.h"
#include "support/stand_ins.h"

#include <QDir>
#include <filesystem>

using namespace muster;
using namespace muster::test;

class CliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        written("offers.csv", "id,price,gpus,watts,note\na,1,1,100,\x1b[2J\nb,2,2,200,\nc,9,4,400,\nbad,x\n");
        written("policy.toml", "fleet = {need = 3, unit = 'gpus'}\nrequire.where = ['price < 5']\n");
        written("jobs.csv", "name,watts,count\nj,100,5\n");
        written("huge.csv", "name,gpus\nhuge,64\n");
        written("clouds.csv",
                "id,provider,price,instance_type,region,disk_price\n1,vast,1,,,0\nm,aws,2,m5.large,us-east-1,0\n");
        written("running.csv", "id,price\nheld,12\n");
    }

    void exitCodes_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("code");
        QTest::addColumn<std::string>("said");
        const auto add = [](const char* words, int code, const std::string& said) {
            QTest::newRow(words) << qs(words) << code << said;
        };
        add("--help", 0, "Exit codes");
        add("--version", 0, "muster-cli " MUSTER_VERSION);
        add("fields --offers offers.csv --format csv", 0, "note,text");
        add("plan --sample --preset batch-job", 0, "proven cheapest");
        add("plan --offers offers.csv --policy policy.toml", 0, "skipped line 5, column price");
        add("plan --offers offers.csv --set fleet.need=4", 1, "no valid fleet exists");
        add("plan --offers offers.csv --set fleet.need=4 --format vast --image x", 1, "muster-cli explain");
        add("explain --offers offers.csv --policy policy.toml --set fleet.need=4", 0, "Change to price <= 9");
        add("offers --offers offers.csv --filter \"gpus > 3\" --policy policy.toml", 0, "price is 9; needs price < 5");
        add("power --offers offers.csv --policy policy.toml --workload jobs.csv", 0, "Unplaced: 1 x j");
        add("", 2, "no command");
        add("plan", 2, "no offers are named");
        add("plan offers.csv", 2, "--offers");
        add("plan --sample --bogus", 2, "bogus");
        add("plan --sample --workload jobs.csv", 0, "for 5 jobs");
        add("plan --sample --classes 3", 2, "does not take");
        add("plan --offers missing.csv", 2, "missing.csv: cannot open");
        add("plan --sample --set fleet.ned=1", 2, "fleet.need");
        add("plan --sample --format pdf", 2, "choose from");
        add("plan --sample --format skypilot", 2, "invented");
        add("plan --offers clouds.csv --format ec2-fleet", 2, "note: --launcher ec2-fleet plans within");
        add("plan --offers clouds.csv --format ec2-fleet --launcher ec2-fleet", 0, "m5.large");
        add("explain --offers clouds.csv --launcher karpenter --format csv", 0, "launcher,1,");
        add("plan --offers clouds.csv --running running.csv --recheck", 0, "1 of 1");
        add("offers --offers clouds.csv --launcher vast", 0, "rejected");
        add("plan --sample --launcher html", 2, "choose from vast, skypilot, dstack, ec2-fleet, karpenter\n");
        add("keys", 0, "fleet.need");
        add("keys --output folder/", 2, "is a folder");
        add("plan --offers offers.csv --fail-on spot,stale-prices", 0, "proven cheapest");
        add("plan --offers offers.csv --fail-on spot,source --quiet", 4, "--fail-on source: ");
        add("offers --offers offers.csv --fail-on spot --fail-on SOURCE", 4, "--fail-on source: ");
        add("plan --offers offers.csv --workload huge.csv --fail-on unplaced", 4, "--fail-on unplaced: ");
        add("plan --offers offers.csv --running running.csv --set fleet.budget=1 --fail-on fleet-over-budget", 4,
            "exceeds it by $11.00");
        add("plan --sample --fail-on stale-price", 2, "the nearest is stale-prices");
        add("plan --sample --fail-on ,", 2, "needs the code");
        add("plan --offline --source shadeform", 3, "cache");
    }

    void exitCodes()
    {
        QFETCH(QString, words);
        QFETCH(std::string, said);
        const Finished done = runCli(words);
        VERIFY_HAS(done.output + done.errors, said);
        QTEST(done.code, "code");
        QVERIFY(!contains(done.output + done.errors, "\x1b"));
    }

    /// Scripts rely on these keys, so they may be added to but never renamed.
    void jsonKeys_data()
    {
        textColumns({"command", "list", "keys"});
        textRow("plan",
                {"plan", "", "version status units cost lower_bound gap counts picks sources warnings cost_parts"});
        textRow("a pick",
                {"plan", "picks", "id provider market price count cost cost_parts cost_is_estimate spares rank note"});
        textRow("an offer", {"offers", "offers", "id host machine cuda status reasons"});
        textRow("a rule", {"explain", "rules", "name saving extra_units proven"});
        textRow("a shortfall", {"explain", "", "rules relaxations conflict assumed combined smaller_need"});
        textRow("a relaxation", {"explain --set fleet.need=4", "relaxations", "name to cost change"});
        textRow("power",
                {"power --workload jobs.csv", "", "placements unplaced caps machines warnings starvation_factor"});
        textRow("a placement", {"power --workload jobs.csv", "placements", "job offer watts"});
        textRow("an unplaced job",
                {"power --workload jobs.csv --set power.threshold=0.7", "unplaced", "job count reason"});
    }

    void jsonKeys()
    {
        QFETCH(std::string, command);
        QFETCH(std::string, list);
        QFETCH(std::string, keys);
        const QJsonObject root =
            parsedJson(runCli(qs(command + " --offers offers.csv --policy policy.toml --format json")).output);
        const QJsonObject object = list.empty() ? root : root[qs(list)].toArray().at(0).toObject();
        for (const std::string_view key : split(keys, " "))
            QVERIFY2(object.contains(qs(key)), std::string(key).c_str());
    }

    void savedPlansReplayAndCompare()
    {
        const Finished first =
            runCli(qs("plan --offers offers.csv --policy policy.toml --save old.muster --format json"));
        COMPARE_TEXT(runCli(qs("plan --plan old.muster --format json")).output, first.output);
        written("later.csv", "id,price,gpus\nb,2.5,2\nd,0.75,1\n");
        const QJsonValue changes = parsedJson(
            runCli(qs("diff old.muster --offers later.csv --set cost.hours=2 --save new.muster --format json")).output);
        QCOMPARE(changes[u"added"][0][u"id"].toString() + changes[u"gone"][0][u"id"].toString() +
                     changes[u"repriced"][0][u"id"].toString(),
                 qs("dab"));
        QCOMPARE(changes[u"cost_change"].toDouble(), 3.5);
        QCOMPARE(changes[u"policy"][0][u"key"].toString(), qs("cost.hours"));
        QCOMPARE(QJsonValue(parsedJson(runCli(qs("diff old.muster new.muster --format json")).output)), changes);
        VERIFY_HAS(runCli(qs("diff old.muster new.muster --sample")).errors, "are not used");
    }

    void twoSavedPlansCompareInTheirCurrency()
    {
        written("euros.toml", "currency = 'EUR'\nrates.EUR = 2\n");
        runCli(qs("plan --offers offers.csv --accounts euros.toml --save euros.muster"));
        VERIFY_HAS(runCli(qs("diff euros.muster euros.muster")).output, "Before: \u20ac0.50");
    }

    void aWarningAboutRunningInstancesNamesTheirFile()
    {
        written("idle.json", R"([{"id": 7, "actual_status": "stopped"}])");
        const std::string warning = "warning: idle.json: left out 1 instance";
        VERIFY_HAS(runCli(qs("plan --offers offers.csv --running idle.json --save idle.muster")).errors, warning);
        VERIFY_HAS(runCli(qs("plan --plan idle.muster")).errors, warning);
        const Finished other = runCli(qs("plan --plan idle.muster --running running.csv"));
        QCOMPARE(other.code, 0);
        QVERIFY(!contains(other.errors, "idle.json"));
    }

    void powerClassesKeepTheInventorysWarnings()
    {
        written("lab.csv", "Hostname,Cores,Watts\nx,8-16,100\ny,8,200\n");
        runCli(qs("map lab.csv --as inventory --output lab.toml"));
        VERIFY_HAS(runCli(qs("plan --inventory lab.csv --map lab.toml --power-classes 2")).errors,
                   "a range was read as");
    }

    void aRiseFailsPastItsLimit_data()
    {
        runCli(qs("plan --set fleet.need=2 --save rise.muster --offers ") +
               written("then.csv", "id,price\na,4\nb,6\n"));
        written("now.csv", "id,price\na,4\nb,7\n");
        written("a.csv", "id,price\na,4\n");
        textColumns({"words", "code"});
        const auto add = [](const std::string& words, const std::string& code) { textRow(words, {words, code}); };
        add("--offers now.csv --max-rise 10%", "0");
        add("--offers now.csv --max-rise 9.9%", "4");
        add("--offers now.csv --max-rise 1", "0");
        add("--offers now.csv --max-rise 0.99", "4");
        add("--offers now.csv --running a.csv --max-rise 5%", "4");
        add("--offers then.csv --max-rise 0%", "0");
        add("--offers a.csv --max-rise 500%", "4");
        add("--offers now.csv --max-rise much", "2");
        add("--offers now.csv --max-rise -1", "2");
    }

    void aRiseFailsPastItsLimit()
    {
        QFETCH(std::string, words);
        QFETCH(std::string, code);
        COMPARE_TEXT(std::to_string(runCli(qs("diff rise.muster " + words)).code), code);
    }

    void aFolderIsMadeAndSparesTheInputs()
    {
        QCOMPARE(runCli(qs("plan --offers offers.csv --format csv --output new/folder/")).code, 0);
        const std::string picks = contentOf(scratch("new/folder/fleet.csv"));
        COMPARE_TEXT(picks, runCli(qs("plan --offers offers.csv --format csv")).output);
        VERIFY_HAS(runCli(qs("plan --sample --running new/folder/fleet.csv --format csv --output new/folder")).errors,
                   "would overwrite");
        COMPARE_TEXT(contentOf(scratch("new/folder/fleet.csv")), picks);
    }

    void quietLeavesOnlyTheResult()
    {
        const Finished loud = runCli(qs("plan --offers offers.csv"));
        const Finished quiet = runCli(qs("plan --offers offers.csv --quiet"));
        VERIFY_HAS(loud.errors, "warning: ");
        COMPARE_TEXT(quiet.errors, "");
        COMPARE_TEXT(quiet.output, loud.output);
    }

    void eachCommandHasItsOwnHelp()
    {
        const std::string census = runCli(qs("census --help")).output;
        VERIFY_HAS(census, "--classes");
        VERIFY_HAS(census, "Example: muster-cli census ");
        QVERIFY(!contains(census, "--offers"));
        QVERIFY(!contains(runCli(qs("plan -h")).output, "--classes"));
    }

    void completions_data()
    {
        textColumns({"typed", "offered"});
        const auto add = [](const std::string& typed, const std::string& offered) { textRow(typed, {typed, offered}); };
        add("ke", "keys");
        add("diff --max", "--max-rise");
        add("plan --max", "");
        add("plan --format ds", "dstack");
        add("offers --format ds", "");
        add("plan --launcher ka", "karpenter");
        add("plan --preset tr", "training");
        add("plan --set fleet.ne", "fleet.need=");
        add("plan --set require.w", "require.where=");
    }

    void completions()
    {
        QFETCH(std::string, typed);
        QFETCH(std::string, offered);
        const QString script =
            qs(R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _muster; echo ${COMPREPLY[*]})");
        const QStringList words = {qs("-c"), script, projectFile("packaging/completion.bash"), cliPath()};
        COMPARE_TEXT(run(qs("bash"), words + qs(typed).split(u' ')).output, offered + "\n");
    }

    void noOutputOverwritesAnInput_data()
    {
        written("own/offers.csv", "id,price\na,1\n");
        written("own/clouds/aws/vms.csv", "kept");
        written("own/size_census_app", "kept");
        runCli(qs("plan --offers own/offers.csv --save own/old.muster"));
        std::filesystem::create_symlink("offers.csv", scratch("own/soft.csv").toStdString());
        std::filesystem::create_symlink("new.csv", scratch("own/dangling.csv").toStdString());
        std::filesystem::create_directory_symlink("own", scratch("alias").toStdString());
        std::filesystem::create_hard_link(scratch("own/offers.csv").toStdString(),
                                          scratch("own/hard.csv").toStdString());
        textColumns({"words", "file"});
        const auto add = [](const std::string& words, const std::string& file) { textRow(words, {words, file}); };
        for (const std::string path :
             {"own/offers.csv", "./own/clouds/../offers.csv", "own/soft.csv", "own/hard.csv", "alias/offers.csv"})
            add("plan --offers own/offers.csv --output " + path, "own/offers.csv");
        for (const std::string option : {"offers", "policy", "running", "inventory", "workload"})
            add("power --sample --save own/offers.csv --" + option + " own/soft.csv", "own/offers.csv");
        add("fields --offers own/clouds --output own/clouds/aws/vms.csv", "own/clouds/aws/vms.csv");
        add("plan --plan own/old.muster --output own/old.muster", "own/old.muster");
        add("diff own/old.muster --sample --save own/old.muster", "own/old.muster");
        add("diff none.muster own/old.muster --output own/old.muster", "own/old.muster");
        add("census own/offers.csv --output own/offers.csv", "own/offers.csv");
        add("census own/size_census_app --output alias", "own/size_census_app");
        for (const std::string path : {"own/new.csv", "alias/new.csv", "own/dangling.csv"})
            add("plan --sample --save own/new.csv --output " + path, "own/new.csv");
    }

    void noOutputOverwritesAnInput()
    {
        QFETCH(std::string, words);
        QFETCH(std::string, file);
        const std::string before = contentOf(scratch(file));
        const Finished done = runCli(qs(words));
        VERIFY_HAS(done.errors, file == "own/new.csv" ? "are the same file" : "would overwrite");
        QCOMPARE(done.code, 2);
        COMPARE_TEXT(contentOf(scratch(file)), before);
    }

    void otherOutputsAreWritten()
    {
        for (const char* words : {"plan --offers offers.csv --save again.muster --output again.csv",
                                  "plan --plan again.muster --set fleet.need=2 --save again.muster --output again.csv",
                                  "plan --offers offers.csv --save /dev/null --output /dev/null"})
            QCOMPARE(runCli(qs(words)).code, 0);
        QCOMPARE(parsedJson(runCli(qs("plan --plan again.muster --format json")).output)[u"units"].toInt(), 2);
    }

    void refusalComesBeforeAnyRequest()
    {
        const LoopbackServer server(goodAnswer);
        QCOMPARE(
            runCli(qs("plan --policy policy.toml --output policy.toml --source shadeform=" + server.address())).code,
            2);
        QVERIFY(server.requests().empty());
    }

    void aPickListIsARunningList()
    {
        runCli(qs("plan --offers offers.csv --policy policy.toml --output held.csv"));
        const QJsonValue plan = parsedJson(
            runCli(qs("plan --offers offers.csv --running held.csv --provider acme --set fleet.need=3 --format json"))
                .output);
        QCOMPARE(plan[u"picks"][0][u"id"].toString(), qs("c"));
        QCOMPARE(plan[u"cost"].toDouble(), 9.0);
    }

    void theCensusWritesWhatItCan()
    {
        written("rows.tsv",
                "app\tet_avg\tet_n\ton_frac\tactive_frac\tgpu_active_frac\tplan_class\texpavg_credit\tn_size_"
                "classes\tdeprecated\n"
                "good\t1\t1\t1\t0.5\t0.25\tcuda102\t11\t2\t0\ngood\t0.5\t1\t1\t0.5\t0.25\tnative_"
                "mt\t11\t2\t0\nidle\tNULL\tNULL\tNULL\tNULL\tNULL\tNULL\tNULL\t2\t0\n"
                "../../"
                "out\t1\t1\t1\t1\t1\t\t11\t2\t0\nold\t1\t1\t1\t1\t1\t\t11\t2\t1\nsingle\t1\t1\t1\t1\t1\t\t11\t1\t0\n");
        written("census/size_census_idle", "kept");
        const Finished done = runCli(qs("census rows.tsv --output census --all_apps"));
        QCOMPARE(done.code, 2);
        VERIFY_HAS(done.errors, "\"idle\"");
        VERIFY_HAS(done.errors, "\"../../out\"");
        QCOMPARE(QDir(scratch("census")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot).join(u' '),
                 qs("size_census_good size_census_idle size_census_single"));
        COMPARE_TEXT(contentOf(scratch("census/size_census_good")) + contentOf(scratch("census/size_census_idle")) +
                         contentOf(scratch("census/size_census_single")),
                     "1.000000e+0\nkept");
    }

    void oneFailedSourceStillGivesAPlan()
    {
        const LoopbackServer good(goodAnswer);
        const LoopbackServer bad([](const Asked&) { return Answer{400}; });
        QCOMPARE(runCli(qs("plan --source skypilot:aws=" + bad.address())).code, 3);
        const Finished done = runCli(qs(fmt::format(
            "plan --format json --source skypilot:aws={} --source skypilot:runpod={}", bad.address(), good.address())));
        QCOMPARE(done.code, 0);
        VERIFY_HAS(parsedJson(done.output)[u"warnings"].toArray().at(0).toString().toStdString(),
                   "skypilot:aws: the request was refused");
        QCOMPARE(parsedJson(runCli(qs("plan --offline --format json")).output)[u"cost"].toDouble(),
                 0.43 + 40 * 0.1 / 720);
        QCOMPARE(runCli(qs("plan --offline --source skypilot:runpod=" + good.address())).code, 0);
        QCOMPARE(good.requests().size(), 1U);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
