#include "engine/base/text.h"
#include "formats/export_formats.h"
#include "formats/policy/saved_plan.h"
#include "support/fixtures.h"

#include <QDir>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = "id,provider,price,gpu,gpus,instance_type,region,disk_price\n"
                                    "g6,aws,3,L4,1,g6.xlarge,us-east-1,0\n"
                                    "1,vast,9,RTX 4090,1,,,0\n";

/// Every name in the folder, hidden ones too, with what it holds.
std::string stateOf(std::string_view folder)
{
    std::string state;
    for (const QFileInfo& file :
         QDir(scratch(folder)).entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
        state += file.fileName().toStdString() + ": " + contentOf(file.filePath()) + "\n";
    return state;
}

/// A limit on the size of files fails a write as a full disk does: part of it is taken, and the rest is refused.
Finished runWithOneKibFiles(const std::string& words)
{
    return run(qs("bash"), {qs("-c"), qs("trap '' XFSZ; ulimit -f 1; exec \"$0\" " + words), cliPath()});
}

} // namespace

/// No output loses a file of the user's, or gives away their terms with a provider that has no part in it.
class OutputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        written("offers.csv", offers);
        written("work.csv", "name,gpus,count\ntrain,1,2\n");
        written("rows.csv", "app,n_size_classes,et_avg,et_n,expavg_credit\nx,2,1,1,99\nx,2,0.5,1,99\n");
        for (const char* name : {"a.toml", "b.toml"}) written(name, "fleet.need = 1");
        QCOMPARE(runCli(qs("plan --offers offers.csv --save old.muster")).code, 0);
    }

    void init()
    {
        QDir(scratch("out")).removeRecursively();
        QDir().mkpath(scratch("out"));
    }

    void theUsersFileIsKept_data()
    {
        textColumns({"words", "file"});
        const auto add = [](const std::string& words, const std::string& file) { textRow(words, {words, file}); };
        for (const std::string command : {"plan", "offers", "explain", "prices", "fields", "diff old.muster",
                                          "compare a.toml b.toml", "power --workload work.csv"})
            add(command + " --offers offers.csv --output out/x.txt", "x.txt");
        add("keys --output out/x.txt", "x.txt");
        add("map offers.csv --output out/map.toml", "map.toml");
        add("plan --offers offers.csv --output out/x.xlsx", "x.xlsx");
        add("plan --offers offers.csv --save out/x.muster", "x.muster");
        add("plan --offers offers.csv --workload work.csv --format skypilot --output out/", "jobs.csv");
        add("census rows.csv --output out", "size_census_x");
    }

    void theUsersFileIsKept()
    {
        QFETCH(std::string, words);
        QFETCH(std::string, file);
        const QString path = written("out/" + file, "mine");
        const Finished first = runCli(qs(words));
        QCOMPARE(first.code, 0);
        VERIFY_HAS(first.errors, "is kept as earlier-1-" + file);
        const std::string output = contentOf(path);
        written("out/" + file, output + "# my line\n");
        VERIFY_HAS(runCli(qs(words)).errors, "is kept as earlier-2-" + file);
        QVERIFY(!contains(runCli(qs(words)).errors, "is kept"));
        QVERIFY(contentOf(path) == output);
        COMPARE_TEXT(contentOf(scratch("out/earlier-1-" + file)), "mine");
        QVERIFY(contentOf(scratch("out/earlier-2-" + file)) == output + "# my line\n");
    }

    void anEmptyFileAndAnUntouchedOutputAreReplaced()
    {
        const QString path = written("out/x", "");
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
        const QFile::Permissions permissions = QFile::permissions(path);
        QVERIFY(QFile::link(path, scratch("link")));
        for (const char* words : {"keys --output out/x", "fields --output link", "keys --output ./out/../out/x"})
            QCOMPARE(runCli(qs(words)).code, 0);
        COMPARE_TEXT(stateOf("out"), "x: " + runCli(qs("keys")).output + "\n");
        QVERIFY(QFileInfo(scratch("link")).isSymLink());
        QCOMPARE(QFile::permissions(path), permissions);
    }

    void aFailedExportLeavesTheFolderAsItWas()
    {
        const std::string words = "plan --offers offers.csv --workload work.csv --format skypilot --output ";
        written("out/jobs.csv", "mine");
        std::string before = stateOf("out");
        for (const char* folder : {"out/", "out/new/deeper/"}) {
            // Only the last file, launch.sh, is too large.
            VERIFY_HAS(runWithOneKibFiles(words + folder).errors, "launch.sh: File too large");
            COMPARE_TEXT(stateOf("out"), before);
        }
        QDir().mkpath(scratch("out/launch.sh"));
        before = stateOf("out");
        QCOMPARE(runCli(qs(words + "out/")).code, 2);
        COMPARE_TEXT(stateOf("out"), before);
    }

    void filesThatAreInPlaceAlreadyAreTakenBack()
    {
        // The longest name that a file can have leaves no room for "earlier-1-".
        const QString longest = written("out/" + std::string(255, 'n'), "mine");
        const QString edited = written("out/edited", "mine");
        writeOutputs({{scratch("out/own"), "old"}});
        const std::string before = stateOf("out");
        const std::vector<Output> outputs = {
            {scratch("out/new"), "new"}, {scratch("out/own"), "new"}, {edited, "new"}, {longest, "new"}};
        VERIFY_HAS(refusalOf([&] { writeOutputs(outputs); }), "too long");
        COMPARE_TEXT(stateOf("out"), before);
    }

    void aFullDiskIsNamed_data()
    {
        textColumns({"words", "cause"});
        for (const char* words :
             {"--output out/x.html", "--output out/x.xlsx", "--save out/x.muster", "--format json > out/x"})
            textRow(words, {words, "File too large"});
        for (const char* words : {"--output /dev/full", "--save /dev/full", "> /dev/full"})
            textRow(words, {words, "No space left on device"});
    }

    void aFullDiskIsNamed()
    {
        QFETCH(std::string, words);
        QFETCH(std::string, cause);
        const Finished done = runWithOneKibFiles("plan --sample --set fleet.need=20 " + words);
        QCOMPARE(done.code, 2);
        VERIFY_HAS(done.errors, cause);
    }

    void savingAPlanAgainKeepsItsScenarios()
    {
        const Scenarios scenarios = {{"Three", {Machines{3}}}};
        const QString path = written("out/x.muster", savedPlanText(*planFor(offers), scenarios));
        QCOMPARE(runCli(qs("plan --plan out/x.muster --set fleet.need=2 --save out/x.muster")).code, 0);
        QVERIFY(readSavedPlan(path).scenarios == scenarios);
    }

    void theTermsOfProvidersWithNoOfferStayPrivate()
    {
        // Each private figure has the digits 4321.
        written("accounts.toml", R"(
            only = true
            account = [
                {provider = "azure", discount = 0.4321, credit = 4321, quota = [{at_most = 4321}]},
                {provider = "Google Cloud", discount = 0.5, credit = 4321, quota = [{at_most = 4321}]},
                {provider = "AWS", discount = 0.25, credit = 1, quota = [{at_most = 7}]}])");
        written("running.csv", "id,provider,price\nheld,gcp,8\n");
        const std::string inputs =
            " --offers offers.csv --running running.csv --accounts accounts.toml --set fleet.need=2";
        const QJsonObject planned = parsedJson(runCli(qs("plan --format json --save out/x.muster" + inputs)).output);
        QCOMPARE(planned[u"to_pay"].toDouble(), 1.25);
        QCOMPARE(parsedJson(runCli(qs("plan --format json --plan out/x.muster")).output), planned);
        const PlanPtr reopened = readSavedPlan(scratch("out/x.muster")).plan;
        QCOMPARE(reopened->totals.running.parts[Rent], 4.0);
        QCOMPARE(reopened->snapshot().accounts.list.back().quotas.size(), 1U);

        std::string everything = contentOf(scratch("out/x.muster")) + runCli(qs("explain" + inputs)).output +
                                 runCli(qs("compare a.toml b.toml --format html" + inputs)).output;
        for (const ExportFormat& format : exportFormats()) {
            runCli(qs(fmt::format("plan --image x --format {0} --output out/x.{0}{1}", format.name, inputs)));
            const QString path = scratch(fmt::format("out/x.{}", format.name));
            everything += format.isText() ? contentOf(path) : run(qs("unzip"), {qs("-p"), path}).output;
        }
        VERIFY_HAS(everything, "25% off");
        for (const char* secret : {"azure", "0.4321", "43.21", "4,321", " 4321"})
            QVERIFY2(!contains(folded(everything), secret), secret);
    }
};

QTEST_GUILESS_MAIN(OutputsTest)
#include "outputs_test.moc"
