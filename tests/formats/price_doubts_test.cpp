#include "catalog_samples.h"
#include "formats/policy/saved_plan.h"

using namespace muster;
using namespace muster::test;

class PriceDoubtsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void doubtsByTheMedian_data()
    {
        textColumns({"rows", "doubts"});
        const std::string usual = "t,,,,b,3,\nt,,,,c,3,\nt,,,,d,3,\n";
        textRow("under a third, with its spot offer", {usual + "t,,,,a,0.99,0.5", "- - - median median"});
        textRow("a third", {usual + "t,,,,a,1,0.5", "- - - - -"});
        textRow("a low spot price alone", {"t,,,,a,3,0.1\nt,,,,b,3,2\nt,,,,c,3,2\nt,,,,d,3,2", "- - - - - - - -"});
        textRow("three regions", {"t,,,,b,3,\nt,,,,c,3,\nt,,,,a,0.1,", "- - -"});
        textRow("another type", {usual + "u,,,,a,0.1,", "- - - -"});
        textRow("other cards", {usual + "t,T4,1,,a,0.1,", "- - - -"});
    }

    void doubtsByTheMedian()
    {
        QFETCH(std::string, rows);
        QFETCH(std::string, doubts);
        COMPARE_TEXT(doubtsOf(*catalog("aws", rows).market), doubts);
    }

    void aRegionCountsOnceInTheMedian()
    {
        const Source source =
            catalog("aws", "t,,a,1,0.5\nt,,a,2,0.5\nt,,a,3,0.5\nt,,a,4,0.5\nt,,b,1,3\nt,,c,1,4\nt,,d,1,5",
                    "InstanceType,AcceleratorName,Region,AvailabilityZone,Price");
        COMPARE_TEXT(doubtsOf(*source.market), "median median median median - - -");
        QCOMPARE(usualPriceOf(*source.market, 0), 3.5);
    }

    void doubtsOutliveASavedPlan()
    {
        const Source source = gcp("g2-standard-4,4,16,,,y,1,1\ng2-standard-4,4,16,,,z,1,1\n,,,L4,1,y,0.4,0.1\n"
                                  ",,,L4,1,z,0.9,0.5\nz3-highmem-88,88,704,,,z,9,");
        COMPARE_TEXT(doubtsOf(*source.market), "charge card card - -");
        const PlanPtr reopened = parseSavedPlan(savedPlanText(*makePlan(makeSnapshot({source}), {}))).plan;
        COMPARE_TEXT(doubtsOf(reopened->market()), "charge card card - -");
    }

    void otherCaveatsAndOwnColumnsAreNoDoubts()
    {
        COMPARE_TEXT(doubtsOf(*catalog("paperspace", "t,,,,r,1,").market), "-");
        COMPARE_TEXT(
            doubtsOf(*offersFrom("id,kind,price,price_doubt\na,catalog,1,yes\nb,owned,1,missing-charge\n").market),
            "- -");
    }
};

QTEST_GUILESS_MAIN(PriceDoubtsTest)
#include "price_doubts_test.moc"
