#include "catalog_samples.h"
#include "engine/market/local_ssd.h"
#include "formats/import/offer_files.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/saved_plan.h"

#include <yaml-cpp/yaml.h>

using namespace muster;
using namespace muster::test;

class GcpCatalogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void n1Hosts_data()
    {
        textColumns({"cards", "zone", "hosts"});
        textRow("one V100", {"V100,1", "z", "standard-1 highmem-8"});
        textRow("one P100", {"P100,1", "z", "standard-1 highmem-8 highmem-16"});
        textRow("two T4s", {"T4,2", "z", "standard-1 highmem-8 highmem-16"});
        textRow("four P100s", {"P100,4", "z", "standard-1 highmem-8 highmem-16 highcpu-64 standard-64 highmem-96"});
        textRow("four P100s in a smaller zone", {"P100,4", "us-east1-c", "standard-1 highmem-8 highmem-16 highcpu-64"});
    }

    void n1Hosts()
    {
        QFETCH(std::string, cards);
        QFETCH(std::string, zone);
        QFETCH(std::string, hosts);
        std::string rows = fmt::format(",,,{},{},1,\n", cards, zone);
        for (const char* host : {"standard-1,1,3.75", "highmem-8,8,52", "highmem-16,16,104", "highcpu-64,64,57.6",
                                 "standard-64,64,240", "highmem-96,96,624", "ultramem-40,40,961", "340-48-tpu,48,340"})
            rows += fmt::format("n1-{},,,{},1,\n", host, zone);
        const MarketPtr market = gcp(rows).market;
        std::vector<std::string> found;
        for (Row row = 0; row < market->size(); ++row)
            if (market->number(field::Gpus, row) > 0)
                found.emplace_back(market->text(field::InstanceType, row).substr(3));
        COMPARE_TEXT(joined(found, " "), hosts);
    }

    void g4HostsJoinTheirCards()
    {
        COMPARE_TEXT(
            offersOf(gcp("g4-standard-96,96,360,,,z,6,\n,,,RTXPRO6000,2,z,2.5,"), "id price gpu vram_gb caveat"),
            "g4-standard-96+2xRTXPRO6000@/z|8.5|RTX PRO 6000|96|");
    }

    void someGcpTypesAreNotSoldOnDemand()
    {
        COMPARE_TEXT(
            offersOf(
                gcp("a3-highgpu-1g,26,234,,,z,1,1\na3-highgpu-8g,208,1872,,,z,8,8\na4-highgpu-8g,224,3968,,,z,0,0\n"
                    ",,,H100,1,z,10,3\n,,,H100,8,z,80,24\n,,,B200,8,z,90,30"),
                "gpus market price stock"),
            "1|on-demand|11|0; 1|spot|4|; 8|on-demand|88|; 8|spot|32|; 8|on-demand|90|0; 8|spot|30|");
    }

    void localSsd_data()
    {
        textColumns({"type", "region", "charges", "doubts"});
        textRow("750 GiB at 8 and 4.28 cents a month", {"c3-standard-8-lssd", "us-central1", "60 32.1", "- -"});
        textRow("a dearer region", {"c3-standard-8-lssd", "europe-west4", "66 37.05", "- -"});
        textRow("C4's own price", {"c4-standard-8-lssd", "us-central1", "60 36", "- -"});
        textRow("none", {"c3-standard-8", "us-central1", "0 0", "- -"});
        textRow("an unknown region", {"c3-standard-8-lssd", "mars-north1", "0 0", "charge charge"});
        textRow("an unknown size", {"h4d-highmem-192-lssd", "us-central1", "0 0", "charge charge"});
    }

    void localSsd()
    {
        QFETCH(std::string, type);
        QFETCH(std::string, region);
        QFETCH(std::string, charges);
        QFETCH(std::string, doubts);
        const Source source = catalog("gcp", fmt::format("{},,,,{},1,0.5", type, region));
        const PlanPtr reopened = parseSavedPlan(savedPlanText(*makePlan(makeSnapshot({source}), {}))).plan;
        const Market& market = reopened->market();
        COMPARE_TEXT(fmt::format("{:.4g} {:.4g}", 730 * localSsdPrice(market, 0), 730 * localSsdPrice(market, 1)),
                     charges);
        COMPARE_TEXT(doubtsOf(market), doubts);
    }

    void localSsdIsNotAddedTwice()
    {
        const Source priced = gpuhunt("gcp", "a2-ultragpu-1g,us-east4-c,5.7,12,170,1,A100,80,False,,nvidia,,x86,{}");
        QCOMPARE(localSsdPrice(*priced.market, 0), 0.0);
        const Source quoted =
            offersFrom("id,provider,kind,price,instance_type,region\na,gcp,catalog,5,a2-ultragpu-1g,us-east4\n");
        QCOMPARE(localSsdPrice(*quoted.market, 0), 0.0);
    }

    void sharedCoresCostTheirShare()
    {
        COMPARE_TEXT(
            offersOf(gcp("e2-micro,2,1,,,z,0.6,0.3\ne2-standard-2,2,8,,,z,0.8,0.4\ne2-small,2,2,,,y,0.7,"), "price"),
            "0.8; 0.4; 0.1; 0.05; 0.7");
        COMPARE_TEXT(offersOf(gpuhunt("gcp", "e2-medium,us-east1-b,0.7,2,4,0,,,False,,,,x86,{}\n"
                                             "e2-standard-2,us-east1-b,0.8,2,8,0,,,False,,,,x86,{}\n"
                                             "e2-standard-2,us-east1-b,0.2,2,8,0,,,True,,,,x86,{}"),
                              "price"),
                     "0.8; 0.2; 0.4");
    }

    void gcpPricesAgreeWithAnIndependentListOrAreDoubtful()
    {
        REQUIRE_SHARED_DATA();
        const YAML::Node types =
            YAML::Load(contentOf(sharedFile("prices/gcp-pricing-us-central1.yml")))["compute"]["instance"];
        const MarketPtr market = readOffersFile(sharedFile("skypilot/gcp/vms.csv")).market;
        const RowSet trusted =
            (market->rowsWith(field::Zone, "us-central1-a") & market->rowsWith(field::Market, "on-demand")) -
            doubtfulPrices(*market);
        int compared = 0;
        int withSsd = 0;
        for (const Row row : trusted.rows()) {
            const std::string type(market->text(field::InstanceType, row));
            // The list has an N1 only without cards.
            if (!types[type] || (type.starts_with("n1-") && market->number(field::Gpus, row) > 0)) continue;
            const double billed = market->number(field::Price, row) + localSsdPrice(*market, row);
            // The two lists differ by 1 to 3.3% on every C4D type, with or without SSD, and neither is known to be
            // right.
            const double tolerance = type.starts_with("c4d-") ? 0.035 : 0.01;
            QVERIFY2(std::fabs(billed / types[type]["cost"]["us-central1"]["hour"].as<double>() - 1) < tolerance,
                     type.c_str());
            ++compared;
            withSsd += localSsdPrice(*market, row) > 0 ? 1 : 0;
        }
        QVERIFY(compared > 300 && withSsd > 40);
    }

    void aMonthAtGoogleCostsWhatAnIndependentListSays()
    {
        REQUIRE_SHARED_DATA();
        const YAML::Node types =
            YAML::Load(contentOf(sharedFile("prices/gcp-pricing-us-central1.yml")))["compute"]["instance"];
        const RankingPtr month =
            rankOffers(makeSnapshot({readOffersFile(sharedFile("skypilot/gcp/vms.csv"))}),
                       parsePolicy("cost.hours = 730\nrequire.where = ['zone = us-central1-a', 'gpus = 0']"));
        std::set<std::string> discounted;
        for (const Row row : month->ranked) {
            const std::string type(month->table.text(field::InstanceType, row));
            if (!types[type]) continue;
            const Bill bill = month->costModel().bill(row);
            const YAML::Node listed = types[type]["cost"]["us-central1"];
            // As shares of the price by the hour, which another test compares.
            const double listedShare = listed["month"].as<double>() / (730 * listed["hour"].as<double>());
            QVERIFY2(std::fabs(bill.parts[Rent] / (730 * bill.rate) / listedShare - 1) < 0.01, type.c_str());
            if (bill.sustainedUse == 0) continue;
            QVERIFY2(std::fabs(bill.parts[Rent] / listed["month"].as<double>() - 1) < 0.01, type.c_str());
            discounted.insert(type.substr(0, type.find('-')));
        }
        COMPARE_TEXT(joined({discounted.begin(), discounted.end()}, " "), "c2 m1 n1 n2 n2d");
    }

    void aCardAtUnderHalfItsPriceIsDoubted()
    {
        const MarketPtr market =
            gcp("g2-standard-4,4,16,,,y,1,1\ng2-standard-4,4,16,,,z,1,1\n,,,L4,1,y,0.4,0.1\n,,,L4,1,z,0.9,0.5").market;
        VERIFY_HAS(fieldsOf(*market, 0, "market zone caveat"), "on-demand|y|The card is listed at under half");
        for (const Row row : {1U, 2U, 3U}) COMPARE_TEXT(fieldsOf(*market, row, "caveat"), "");
    }
};

QTEST_GUILESS_MAIN(GcpCatalogTest)
#include "gcp_catalog_test.moc"
