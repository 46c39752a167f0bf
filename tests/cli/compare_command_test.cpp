#include "support/fixtures.h"
#include "support/stand_ins.h"

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,kind,market,price,gpus,disk_price\n"
                                    "sure,aws,catalog,on-demand,3,1,0\n"
                                    "risky,aws,catalog,spot,1,1,0\n";

} // namespace

class CompareCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
        written("any.toml", "require.allow = ['spot']\nrisk.enabled = false\n");
        written("sure.toml", "require.where = ['market = on-demand']\n");
        written("none.toml", "require.where = ['gpus > 8']\n");
        written("odd.toml", "require.where = ['rack = 1']\n");
        written("jobs.toml",
                "require.allow = ['spot']\nrisk.enabled = false\nwork = {jobs = true, start_minutes = 0}\n");
        const Finished done = runCli(qs("compare --offers both.csv ") + words);
        VERIFY_HAS(done.output + done.errors, said);
        QTEST(done.code, "code");
    }

    void aLiveSearchLeavesOutOnlyWhatNoPolicyCanUse()
    {
        const LoopbackServer vast{VastStandIn()};
        written("big.toml", "require.where = ['gpus >= 4', 'reliability >= 0.5']\n");
        written("small.toml", "require.where = ['reliability >= 0.5']\n");
        const KeyInEnvironment key("VAST_API_KEY");
        const Finished done = runCli(qs("compare big.toml small.toml --source vast=" + vast.address()));
        QCOMPARE(done.code, 0);
        const QJsonObject asked = parsedJson(vast.requests().at(0).body);
        QVERIFY(asked.contains(u"reliability"));
        QVERIFY(!asked.contains(u"num_gpus"));
    }
};

QTEST_GUILESS_MAIN(CompareCommandTest)
#include "compare_command_test.moc"
