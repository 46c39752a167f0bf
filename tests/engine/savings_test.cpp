#include "engine/base/text.h"
#include "formats/import/offer_files.h"
#include "formats/policy/accounts_toml.h"
#include "formats/report/savings_report.h"
#include "present/answer/savings_text.h"
#include "support/fixtures.h"

#include <random>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view catalog =
    R"(id,provider,kind,market,instance_type,region,gpu,gpus,vram_gb,vcpus,ram_gb,cpu_arch,burstable,price
big,acme,catalog,on-demand,big,east,,0,,8,32,x86_64,false,1
lean,acme,catalog,on-demand,lean,east,,0,,8,32,x86_64,false,0.8
small,acme,catalog,on-demand,small,east,,0,,8,16,x86_64,false,0.1
arm,acme,catalog,on-demand,arm,east,,0,,8,32,arm64,false,0.5
arm2,acme,catalog,on-demand,arm2,east,,0,,8,32,arm64,false,0.45
shared,acme,catalog,on-demand,shared,east,,0,,8,32,x86_64,true,0.4
shared2,acme,catalog,on-demand,shared2,east,,0,,8,32,x86_64,true,0.35
big,acme,catalog,spot,big,east,,0,,8,32,x86_64,false,0.3
lean,acme,catalog,spot,lean,east,,0,,8,32,x86_64,false,0.25
west,acme,catalog,on-demand,lean,west,,0,,8,32,x86_64,false,0.7
rival,other,catalog,on-demand,rival,north,,0,,8,32,x86_64,false,0.6
a80,acme,catalog,on-demand,a80,east,A100 SXM,1,80,8,32,x86_64,false,4
a80b,acme,catalog,on-demand,a80b,east,A100 SXM,1,80,16,64,x86_64,false,3.5
a40,acme,catalog,on-demand,a40,east,A100 SXM,1,40,8,32,x86_64,false,2
twin,acme,catalog,on-demand,twin,east,A100 SXM,2,80,16,64,x86_64,false,3
h,acme,catalog,on-demand,h,east,H100 SXM,1,80,8,32,x86_64,false,2.5
fpga,acme,catalog,on-demand,fpga,east,,,,8,32,x86_64,false,0.2
)";

constexpr std::string_view runningHeadings = "id,provider,market,instance_type,region,count,price,special_terms\n";

Savings savingsFor(std::string_view offers, const std::string& running, const SavingsRequest& request = {},
                   std::string_view accounts = {})
{
    return savingsOf(*makeSnapshot({offersFrom(offers)}, readRunningCsv(running).market, {}, parseAccounts(accounts)),
                     request);
}

/// "2 lean 0.4; 1 cheapest 0": the count, the offer or the finding, and the saving for an hour.
std::string linesOf(const Savings& savings)
{
    const Table data = savingsData(savings);
    std::vector<std::string> lines;
    for (const SavingsLine& line : savings.lines)
        lines.push_back(fmt::format("{} {} {}", line.count,
                                    line.offer ? std::string(savings.snapshot->market->text(field::Id, *line.offer))
                                               : std::get<std::string>(data.row(lines.size())[1]),
                                    line.isCompared() ? shortNumber(line.saving() / 720) : "?"));
    return joined(lines, "; ");
}

/// Marketplace offers with little stock, for which the instances compete.
struct SmallMarket {
    struct Machine {
        int vcpus, cents, count;
    };
    std::vector<Machine> offers;
    std::vector<Machine> instances;

    explicit SmallMarket(unsigned seed)
    {
        std::mt19937 random(seed);
        const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
        for (std::vector<Machine>* list : {&offers, &instances})
            for (int count = 1 + below(4); count > 0; --count)
                list->push_back({4 << below(3), 5 + below(900), 1 + below(2)});
    }

    static std::string csv(const std::vector<Machine>& list, std::string_view countKey)
    {
        std::string text = fmt::format("id,provider,region,gpus,ram_gb,vcpus,price,{}\n", countKey);
        for (const Machine& each : list)
            text += fmt::format("{}{},acme,east,0,16,{},{},{}\n", countKey, text.size(), each.vcpus, each.cents / 100.0,
                                each.count);
        return text;
    }

    /// In cents an hour. Each instance in turn stays, or takes any offer that is left.
    int mostSaved(std::size_t first = 0)
    {
        while (first < instances.size() && instances[first].count == 0) ++first;
        if (first == instances.size()) return 0;
        Machine& instance = instances[first];
        --instance.count;
        int best = mostSaved(first);
        for (Machine& offer : offers) {
            if (offer.count == 0 || offer.vcpus < instance.vcpus) continue;
            --offer.count;
            best = std::max(best, instance.cents - offer.cents + mostSaved(first));
            ++offer.count;
        }
        ++instance.count;
        return best;
    }
};

} // namespace

class SavingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothSidesHaveTheSameDisk()
    {
        const std::string headings =
            "id,provider,kind,instance_type,region,gpu,gpus,vram_gb,vcpus,ram_gb,price,disk_gb\n";
        const Savings savings = savingsFor(headings + "g,aws,catalog,g5.xlarge,us-east-1,A10G,1,24,4,16,1,\n",
                                           headings + "i,aws,,g5.xlarge,us-east-1,A10G,1,24,4,16,1.002,10\n");
        QCOMPARE(savings.lines.at(0).saving(), 720 * 0.002);
    }

    void anInstanceMovesToItsLike_data()
    {
        textColumns({"running", "within", "accounts", "expected"});
        const std::string big = "x,acme,on-demand,big,east,2,,";
        textRow("in its region", {big, "region", "", "2 lean 0.4"});
        textRow("at its provider", {big, "provider", "", "2 west 0.6"});
        textRow("anywhere", {big, "anywhere", "", "2 rival 0.8"});
        textRow("a region as people write it", {"x,acme,on-demand,big,East,1,,", "region", "", "1 lean 0.2"});
        textRow("the cheapest already", {"x,acme,on-demand,lean,east,1,,", "region", "", "1 cheapest 0"});
        textRow("its own price is lower", {"x,acme,on-demand,big,east,1,0.5,", "region", "", "1 cheapest 0"});
        textRow("spot stays spot", {"x,acme,spot,big,east,1,,", "region", "", "1 lean 0.05"});
        textRow("ARM stays ARM", {"x,acme,on-demand,arm,east,1,,", "region", "", "1 arm2 0.05"});
        textRow("shared cores may stay shared", {"x,acme,on-demand,shared,east,1,,", "region", "", "1 shared2 0.05"});
        textRow("the same cards", {"x,acme,on-demand,a80,east,1,,", "region", "", "1 a80b 0.5"});
        textRow("a discount", {big, "anywhere", "account = [{provider = 'acme', discount = 0.5}]", "2 west 0.3"});
        textRow("only with an account",
                {big, "anywhere", "only = true\naccount = [{provider = 'acme'}]", "2 west 0.6"});
        textRow("credit is spent once",
                {big, "anywhere", "account = [{provider = 'acme', credit = 1e6}]", "2 rival 0.8"});
        textRow("a full quota lets an instance be swapped",
                {big, "region", "account = [{provider = 'acme', quota = [{at_most = 2}]}]", "2 lean 0.4"});
        textRow("a quota elsewhere", {big, "anywhere", "account = [{provider = 'other', quota = [{at_most = 1}]}]",
                                      "1 rival 0.4; 1 west 0.3"});
        textRow("an unknown type", {"x,acme,on-demand,odd,east,1,,", "region", "", "1 unknown-type ?"});
        textRow("no price there", {"x,acme,on-demand,big,west,1,,", "region", "", "1 no-price ?"});
        textRow("a licence", {"x,acme,on-demand,big,east,1,2,Windows", "region", "", "1 special-terms ?"});
        textRow("no type", {"x,acme,on-demand,,east,1,2,", "region", "", "1 no-hardware ?"});
        textRow("no region", {"x,acme,on-demand,big,,1,2,", "region", "", "1 no-place ?"});
    }

    void anInstanceMovesToItsLike()
    {
        QFETCH(std::string, running);
        QFETCH(std::string, within);
        QFETCH(std::string, accounts);
        QFETCH(std::string, expected);
        const auto reach =
            static_cast<SavingsReach>(std::ranges::find(savingsReachNames, within) - savingsReachNames.begin());
        const Savings savings = savingsFor(catalog, std::string(runningHeadings) + running, {reach}, accounts);
        COMPARE_TEXT(linesOf(savings), expected);
        QVERIFY(savings.isProven());
    }

    void safeguardsHoldUntilTheyAreLifted()
    {
        const std::string running = std::string(runningHeadings) + "x,acme,on-demand,big,east,1,,";
        COMPARE_TEXT(linesOf(savingsFor(catalog, running, {.allow = {"all"}})), "1 shared2 0.65");
        COMPARE_TEXT(linesOf(savingsFor(catalog, running, {.allow = {"all"}, .filter = "id != shared2"})),
                     "1 shared 0.6");
    }

    void aLicenceIsNotSavedByMovingToLinux()
    {
        const std::string running = "id,provider,instance_type,region,price,os\nx,acme,big,east,2,Windows Server\n"
                                    "y,acme,big,east,,Red Hat 9\nz,acme,big,east,,Ubuntu\n";
        COMPARE_TEXT(linesOf(savingsFor(catalog, running)), "1 lean 0.2; 1 special-terms ?; 1 special-terms ?");
        written("catalog.csv", catalog);
        written("sheet.csv", "Name,Cloud,Instance type,Region,OS\nx,acme,big,east,Windows\n");
        QCOMPARE(runCli(qs("map sheet.csv --as running --output sheet.toml")).code, 0);
        VERIFY_HAS(runCli(qs("savings --offers catalog.csv --running sheet.csv --map sheet.toml")).output,
                   "Special terms");
    }

    void aDoubtfulPriceIsNotTakenForTheBill()
    {
        std::string offers =
            "id,provider,kind,instance_type,region,gpus,vcpus,ram_gb,price\nlow,acme,catalog,t,r0,0,8,32,0.1\n";
        for (int region = 1; region <= 4; ++region) offers += fmt::format("{0},acme,catalog,t,r{0},0,8,32,1\n", region);
        COMPARE_TEXT(linesOf(savingsFor(offers, "id,provider,instance_type,region\nx,acme,t,r0\n")), "1 no-price ?");
    }

    void aStatedPriceDoesNotHideTheCards()
    {
        const std::string running = "id,provider,instance_type,region,vcpus,ram_gb,price\nx,acme,a80,east,8,32,4\n";
        COMPARE_TEXT(linesOf(savingsFor(catalog, running)), "1 a80b 0.5");
    }

    void scarceOffersGoWhereTheySaveMost()
    {
        for (unsigned seed = 0; seed < seeds(200); ++seed) {
            SmallMarket small(seed);
            const Savings savings =
                savingsFor(SmallMarket::csv(small.offers, "stock"), SmallMarket::csv(small.instances, "count"));
            QVERIFY2(savings.isProven(), QByteArray::number(seed));
            QVERIFY2(std::llround(100 * savings.saving() / 720) == small.mostSaved(), QByteArray::number(seed));
        }
    }

    void everyReportHasTheSameSaving()
    {
        const Savings savings = savingsFor(
            catalog, std::string(runningHeadings) + "=<b>,acme,on-demand,big,east,2,,\ny,acme,on-demand,odd,east,1,,",
            {}, "tax = 0.5");
        for (const char* format : {"table", "html"})
            for (const char* part :
                 {"Moving 2 of 2 instances saves $288.00 a month (20%), of $1,440.00", "$1,152.00",
                  "With tax, the saving is $432.00", "1 instance of a type that no loaded catalog lists"})
                VERIFY_HAS(savingsReport(savings, format), part);
        QVERIFY(!contains(savingsReport(savings, "html"), "=<b>"));
        VERIFY_HAS(savingsReport(savings, "csv"), "'=<b>");
        QCOMPARE(parsedJson(savingsReport(savings, "json"))[u"saving"].toDouble(), 288.0);
        QVERIFY(savingsReport(savings, "xlsx").starts_with("PK"));
    }

    void theCommandNeedsWhatRuns()
    {
        written("catalog.csv", catalog);
        written("held.csv", std::string(runningHeadings) + "x,acme,on-demand,big,east,2,,");
        const Finished widened =
            runCli(qs("savings --offers catalog.csv --running held.csv --within anywhere --format json"));
        QCOMPARE(parsedJson(widened.output)[u"saving"].toDouble(), 576.0);
        for (const char* options : {"", " --running held.csv --within moon", " --running held.csv --allow nothing"})
            QCOMPARE(runCli(qs("savings --offers catalog.csv") + qs(options)).code, 2);
    }
};

QTEST_GUILESS_MAIN(SavingsTest)
#include "savings_test.moc"
