#include "catalog_samples.h"
#include "engine/hardware/gpu_models.h"
#include "engine/market/quota_vcpus.h"
#include "engine/query/matching.h"
#include "formats/import/offer_files.h"
#include "formats/offers/regions.h"
#include "formats/offers/skypilot_catalog.h"
#include "formats/policy/saved_plan.h"

using namespace muster;
using namespace muster::test;

namespace {

std::string memory(int mebibytes)
{
    return "\"{'Gpus': [{'MemoryInfo': {'SizeInMiB': " + std::to_string(mebibytes) + "}}]}\"";
}

} // namespace

class CatalogsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void prices_data()
    {
        textColumns({"cloud", "row", "offers"});
        textRow("plain", {"verda", "t,,,,r,2,1", "on-demand|2|; spot|1|"});
        textRow("a spot price of 0 is none", {"azure", "t,,,,r,2,0", "on-demand|2|"});
        textRow("a price of 0 is unknown", {"ibm", "t,,,,r,0,", "on-demand||"});
        textRow("a least bid", {"mithril", "t,B200,8,,r,0.5,0.5", "spot|0.5|"});
        textRow("a spot type", {"primeintellect", "x__1xA40_48GB__8__32__SPOT,A40,1,,FI,0.2,", "spot|0.2|"});
        textRow("a stand-in for none", {"primeintellect", "t,A40,1,,FI,0.4,99999999", "on-demand|0.4|"});
        textRow("one price for all sizes",
                {"primeintellect", "crusoecloud__CPU_NODE__64__256,,,,US,0.1,", "on-demand||"});
        textRow("no spot pods", {"runpod", "1x_L4_SECURE,L4,1,,CA,0.4,0.2", "on-demand|0.4|"});
        textRow("typical prices", {"vast", "1x-L4-8-1024,L4,1,,r,0.4,0.2", "on-demand|0.4|0; spot|0.2|0"});
    }

    void prices()
    {
        QFETCH(std::string, cloud);
        QFETCH(std::string, row);
        QFETCH(std::string, offers);
        COMPARE_TEXT(offersOf(catalog(cloud, row), "market price stock"), offers);
    }

    void seewebQuotesEurosAndListsWhatItLacks()
    {
        const Source source = catalog("seeweb", "a,L4,1,,it-fr2,0.4,\nb,H100,1,,,1.9,");
        COMPARE_TEXT(offersOf(source, "id currency price stock"), "a@it-fr2|EUR|0.4|; b@|EUR|1.9|0");
        COMPARE_TEXT(picksOf(*makePlan(makeSnapshot({source}), Policy())), "");
    }

    void cards_data()
    {
        textColumns({"cloud", "row", "card"});
        textRow("a machine's memory", {"primeintellect", "t,A40,8," + memory(393216), "A40|8|48"});
        textRow("two of the smaller size", {"primeintellect", "t,A100,2," + memory(81920), "A100|2|40"});
        textRow("a card's memory after all", {"primeintellect", "t,A40,8," + memory(49152), "A40|8|48"});
        textRow("a card's memory", {"cudo", "t,A100,2," + memory(81920), "A100|2|80"});
        textRow("altered cards", {"vast", "2x-RTX_4090-8-1024,RTX4090,2," + memory(98280), "RTX 4090|2|48"});
        textRow("a hyphen in the type's card",
                {"vast", "1x-RTX_PRO_6000_Max-Q-8-1024,x,1,", "RTX PRO 6000 Max-Q|1|96"});
        textRow("a sixth", {"azure", "Standard_NV6ads_A10_v5,A10,0.167,", "A10|0.167|4"});
        textRow("a third", {"azure", "Standard_NV12ads_A10_v5,A10,0.333,", "A10|0.333|8"});
        textRow("a half, listed as whole", {"azure", "Standard_NC8ads_A10_v4,A10,1,", "A10|0.5|12"});
        textRow("an eighth, listed as whole", {"azure", "Standard_NV4as_v4,Radeon MI25,1,", "MI25|0.125|2"});
        textRow("an unlisted share", {"azure", "Standard_NG8ads_V620_v1,,,", "Radeon Pro V620|0.25|8"});
        textRow("unlisted cards", {"azure", "Standard_ND128isr_NDR_GB200_v6,,,", "GB200|4|186"});
        textRow("a share that states its memory", {"aws", "g6f.large,L4,0.125," + memory(2861), "L4|0.125|3"});
        textRow("a share that states the card's", {"aws", "g6f.large,L4,0.125," + memory(22888), "L4|0.125|3"});
        textRow("a share listed as no card", {"aws", "g6f.2xlarge,L4,0," + memory(5722), "L4|0.25|6"});
        textRow("a share listed as one card", {"aws", "g6f.large,L4,1," + memory(2861), "L4|0.125|3"});
        textRow("no count and no memory", {"aws", "g6f.large,L4,0,", "L4||24"});
        textRow("four cards' memory", {"aws", "g6.12xlarge,L4,4," + memory(91553), "L4|4|24"});
        textRow("eight cards' memory", {"aws", "g6.48xlarge,L4,8," + memory(183105), "L4|8|24"});
        textRow("more than the model has", {"aws", "g6.xlarge,L4,1," + memory(91553), "L4|1|24"});
        textRow("an altered card on a cloud", {"cudo", "t,RTX4090,1," + memory(49140), "RTX 4090|1|48"});
        textRow("the edition first", {"aws", "t,RTX PRO Server 6000,1,", "RTX PRO 6000 Server|1|96"});
        textRow("twelve that are eight", {"azure", "Standard_ND96isr_H100_v5,H100,12,", "H100 SXM|8|80"});
        textRow("six that are four", {"azure", "Standard_ND48s_H100_v5,H100,6,", "H100 SXM|4|80"});
        textRow("a GPU type with no card named", {"aws", "g5.xlarge,,,", "||"});
        textRow("a plain machine", {"aws", "m5.large,,,", "|0|"});
        textRow("Verda's are SXM", {"verda", "1H100.80S.32V,H100,1,", "H100 SXM|1|80"});
        textRow("NVL and PCIe", {"cudo", "epyc-h100-nvl-pcie_1x2v4gb,H100,1," + memory(96256), "H100 NVL|1|94"});
        textRow("PCI", {"cudo", "ice-a100-pci_1x2v4gb,A100,1," + memory(81920), "A100 PCIe|1|80"});
        textRow("NVLink is not NVL", {"fluidstack", "H100_NVLINK_80GB::8,H100-NVLINK,8,", "H100 NVLink|8|80"});
    }

    void cards()
    {
        QFETCH(std::string, cloud);
        QFETCH(std::string, row);
        QFETCH(std::string, card);
        COMPARE_TEXT(offersOf(catalog(cloud, row + ",r,1,"), "gpu gpus vram_gb"), card);
    }

    void otherAccelerators_data()
    {
        textColumns({"cloud", "row", "accelerator"});
        textRow("Inferentia", {"aws", "inf2.24xlarge,Inferentia2,6," + memory(32768), "Inferentia2|6"});
        textRow("Trainium", {"aws", "trn1.32xlarge,Trainium,16,", "Trainium|16"});
        textRow("an FPGA", {"aws", "f2.6xlarge,Virtex UltraScale+ (VU47P),1,", "Virtex UltraScale+ (VU47P)|1"});
        textRow("a new name", {"aws", "trn3.48xlarge,Neuron,16,", "Neuron|16"});
        textRow("a video card", {"aws", "vt1.3xlarge,,,", "Alveo U30|"});
        textRow("Azure's FPGAs", {"azure", "Standard_NP20s,,2,", "FPGA|2"});
    }

    void otherAccelerators()
    {
        QFETCH(std::string, cloud);
        QFETCH(std::string, row);
        QFETCH(std::string, accelerator);
        const Source source = catalog(cloud, row + ",r,1,");
        COMPARE_TEXT(offersOf(source, "accelerator accelerators"), accelerator);
        for (const char* query : {"gpus > 0", "gpus = 0", "vram_gb >= 24"})
            QCOMPARE(matching(query, OfferTable(makeSnapshot({source}))).count(), 0U);
    }

    void aCountWithoutANameIsNoPlainMachine()
    {
        const Source source =
            catalog("aws", "a;;0,5;1,5\nb;;0;2,5\nc;;nan;3,5", "InstanceType;AcceleratorName;AcceleratorCount;Price");
        COMPARE_TEXT(offersOf(source, "gpus price"), "|1.5; 0|2.5; 0|3.5");
    }

    void fabrics_data()
    {
        textColumns({"cloud", "type", "fabric"});
        textRow("eight H100s", {"nebius", "gpu-h100-sxm_8gpu-128vcpu-1600gb", "infiniband"});
        textRow("eight B200s", {"nebius", "gpu-b200-sxm-a_8gpu-160vcpu-1792gb", "infiniband"});
        textRow("one H100", {"nebius", "gpu-h100-sxm_1gpu-16vcpu-200gb", "ethernet"});
        textRow("eight workstation cards", {"nebius", "gpu-rtx6000_8gpu-192vcpu-1744gb", "ethernet"});
        textRow("a new platform", {"nebius", "gpu-r100-sxm_8gpu-192vcpu-2000gb", ""});
        textRow("lambda", {"lambda", "gpu_8x_h100_sxm5", "ethernet"});
        textRow("shadeform", {"shadeform", "nebius_H100-sxm5x8-NVLINK", ""});
    }

    void fabrics()
    {
        QFETCH(std::string, cloud);
        QFETCH(std::string, type);
        QFETCH(std::string, fabric);
        COMPARE_TEXT(offersOf(catalog(cloud, type + ",H100,8,,r,1,"), "interconnect"), fabric);
    }

    void aQuotaCountsTheCoresThatAzureLists()
    {
        REQUIRE_SHARED_DATA();
        const QString file = sharedFile("skypilot/azure/vms.csv");
        const std::string text = contentOf(file);
        std::map<std::string_view, double> listed;
        for (const std::string_view line : split(text, "\n")) {
            const std::string_view type = line.substr(0, line.find(','));
            // Such a line starts with the type, two empty cells and the vCPUs.
            if (contains(type, "-")) listed[type] = parseNumber(split(line, ",")[1]).value_or(unknown);
        }
        QCOMPARE(listed["Standard_E32-16as_v5"], 32.0);
        // The file has 80, but Azure's table of constrained sizes gives this one the base size F64ams_v7.
        listed["Standard_F64-16ams_v7"] = 64;
        const MarketPtr market = readOffersFile(file).market;
        for (Row row = 0; row < market->size(); ++row) {
            const auto found = listed.find(market->text(field::InstanceType, row));
            QCOMPARE(quotaVcpus(*market, row),
                     found == listed.end() ? market->number(field::Vcpus, row) : found->second);
        }
    }

    void otherColumnsAreKept()
    {
        const auto with = [](const std::string& heading) { return "InstanceType,AcceleratorName,Price," + heading; };
        COMPARE_TEXT(offersOf(catalog("hyperbolic", "a,H100,3,720", with("StorageGiB")), "disk_gb"), "720");
        COMPARE_TEXT(offersOf(catalog("aws", "a,,1,arm64\nb,,1,i386\nc,,1,x86_64_mac", with("Arch")), "cpu_arch"),
                     "arm64; x86_64; x86_64");
        COMPARE_TEXT(offersOf(catalog("azure", "a,,1,V1\nb,,1,V1,V2\nc,,1,\"V1,V2\"", with("Generation")),
                              "hypervisor_generation"),
                     "V1; V1,V2; V1,V2");
    }

    void countries_data()
    {
        textColumns({"cloud", "region", "country"});
        for (const auto& [cloud, region, country] :
             std::initializer_list<std::array<std::string, 3>>{{"cudo", "se-stockholm-1", "SE"},
                                                               {"cudo", "za-centurion-1", "ZA"},
                                                               {"seeweb", "it-fr2", "IT"},
                                                               {"paperspace", "East Coast (NY2)", "US"},
                                                               {"paperspace", "West Coast (CA1)", "US"},
                                                               {"paperspace", "Europe (AMS1)", "NL"},
                                                               {"primeintellect", "FI", "FI"},
                                                               {"primeintellect", "CA - CANADA-1", "CA"},
                                                               {"primeintellect", "UNSPECIFIED", ""},
                                                               {"fluidstack", "FINLAND", "FI"},
                                                               {"fluidstack", "GEORGIA_USA", "US"},
                                                               {"fluidstack", "UNITED_KINGDOM", "GB"},
                                                               {"scp", "KOREA-WEST-1-SCP-B001", "KR"},
                                                               {"shadeform", "london-uk-1", "GB"},
                                                               {"mithril", "us-central2-a", "US"},
                                                               {"mithril", "af-south1-a", ""},
                                                               {"hyperbolic", "ca-east-3", ""},
                                                               {"yotta", "sa-east-1", ""}})
            textRow(cloud + " " + region, {cloud, region, country});
    }

    void countries()
    {
        QFETCH(std::string, cloud);
        QFETCH(std::string, region);
        QFETCH(std::string, country);
        COMPARE_TEXT(regionCountry(cloud, region), country);
    }

    void caveats()
    {
        VERIFY_HAS(offersOf(catalog("mithril", "t,B200,8,,r,0.5,0.5"), "caveat"), "least bid");
        VERIFY_HAS(offersOf(catalog("lambda", "t,A10,1,,r,1,"), "caveat"), "every region");
        VERIFY_HAS(offersOf(catalog("paperspace", "t,,,,r,1,"), "caveat"), "out of date");
        COMPARE_TEXT(offersOf(catalog("azure", "t,,,,r,1,"), "caveat"), "");
        COMPARE_TEXT(offersOf(gpuhunt("azure", "Standard_E32-16s_v4,r,2,32,256,0,,,False,,,,x86,{}"), "vcpus caveat"),
                     "16|");
        COMPARE_TEXT(offersOf(catalog("aws", "t,,,,r,1,"), "caveat"), "");
        VERIFY_HAS(joined(catalog("vast", "1x-L4-8-1024,L4,1,,r,0.4,").info.warnings, ""),
                   "typical prices, not offers");
    }

    void cardsThatCannotRunCuda()
    {
        for (const char* name : {"MI300X", "Gaudi 2", "Radeon Pro V520", "RX 9070 XT", "AMD MI400", "MI455X",
                                 "Arc A770", "Intel Max 1550", "Gaudi4"})
            QVERIFY2(isKnownNotToRunCuda(name), name);
        for (const char* name : {"H100", "K80", "R100", "X900", "RTX 6090 (AMD EPYC)", "MIG 1g.5gb", ""})
            QVERIFY2(!isKnownNotToRunCuda(name), name);
    }

    void everyRowThatLeavesIsCounted()
    {
        const Source source = gcp("e2-small,2,2,,,z,0.02,\ne2-small,2,2,,,z,0.02,\ne2-medium,2,4,,,z,,\n"
                                  "g2-standard-4,4,16,,,y,1,\n,,,L4,1,z,1,\n,,,tpu-v3-8,1,z,8,\n,,,X900,1,z,9,");
        COMPARE_TEXT(source.info.coverage, "list prices, which do not tell what is available; left out: 1 GPU host "
                                           "with no card row, 1 card row with no host in the "
                                           "zone, 1 offer listed again, 1 row for TPUs, 1 row with no price");
        QCOMPARE(source.info.skipped, 1U);
        VERIFY_HAS(joined(source.info.warnings, "; "),
                   "line 8, column acceleratorname: Muster knows no host for 1 card");
        VERIFY_HAS(catalog("runpod", "t,L4,1,,CA,0.4,0.2").info.coverage,
                   "1 spot price that the cloud no longer offers");
    }

    void skypilotsNames_data()
    {
        textColumns({"cloud", "gpu", "name"});
        for (const auto& [cloud, gpu, name] :
             std::initializer_list<std::array<std::string, 3>>{{"vast", "P40", "TeslaP40"},
                                                               {"vast", "V100", "V100"},
                                                               {"vast", "RTX 4070 Ti Super", "RTX4070"},
                                                               {"vast", "GTX 1660 Super", "GTX1660S"},
                                                               {"vast", "RTX 5880 Ada", "RTX5880-Ada"},
                                                               {"vast", "RTX PRO 6000 Server", "RTXPRO6000S"},
                                                               {"vast", "B300", "B300"},
                                                               {"vast", "A100 SXM", "A100"},
                                                               {"runpod", "RTX 4000 Ada SFF", "RTX4000-Ada-SFF"},
                                                               {"runpod", "A100 SXM", "A100-80GB-SXM"},
                                                               {"fluidstack", "A100 NVLink", "A100-80GB-NVLINK"},
                                                               {"paperspace", "Quadro P4000", "P4000"}})
            textRow(cloud + " " + gpu, {cloud, gpu, name});
    }

    void skypilotsNames()
    {
        QFETCH(std::string, cloud);
        QFETCH(std::string, gpu);
        QFETCH(std::string, name);
        COMPARE_TEXT(skypilotGpuName(cloud, gpu, 80), name);
    }

    void realRows_data()
    {
        textColumns({"cloud", "id", "keys", "values"});
        textRow("mithril", {"mithril", "h100-80gb.sxm.8x@us-central2-a", "market price gpu", "spot|8|H100 SXM"});
        textRow("seeweb", {"seeweb", "ECS1GPU8@", "stock currency", "0|EUR"});
        textRow("prime intellect", {"primeintellect", "runpod__2xA100_80GB__64__502@UNSPECIFIED", "market gpu vram_gb",
                                    "on-demand|A100 SXM|80"});
        textRow("prime intellect, spot",
                {"other-version/primeintellect", "datacrunch__1xH100_80GB__30__120__SPOT@FI/FIN-01",
                 "market price country", "spot|0.9|FI"});
        textRow("hyperbolic", {"hyperbolic", "8x-H100-160-1536@eu-north-9", "disk_gb country", "10240|"});
        textRow("cudo",
                {"cudo", "epyc-genoa-h100-nvl-pcie_1x2v4gb@au-melbourne-1", "gpu vram_gb country", "H100 NVL|94|AU"});
        textRow("paperspace", {"paperspace", "GPU+@East Coast (NY2)", "gpu vram_gb country", "Quadro M4000|8|US"});
        textRow("fluidstack",
                {"fluidstack", "H100_NVLINK_80GB::8@FINLAND", "gpu vram_gb country", "H100 NVLink|80|FI"});
    }

    void realRows()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(std::string, cloud);
        QFETCH(std::string, id);
        QFETCH(std::string, keys);
        QFETCH(std::string, values);
        const Source source = readOffersFile(sharedFile("catalog-rows/" + cloud + "/vms.csv"));
        QCOMPARE(source.info.skipped, 0U);
        COMPARE_TEXT(fieldsOf(*source.market, rowOf(*source.market, id), keys), values);
    }

    void theAdvisorGivesItsBandsToAwsSpotOffers()
    {
        REQUIRE_SHARED_DATA();
        const QString file = sharedFile("risk/aws-spot-advisor/spot-advisor-data.json");
        const Source advisor = readOffersFile(file);
        VERIFY_HAS(advisor.info.coverage, "14,962 interruption bands");
        const Source offers = readOffersFile(sharedFile("skypilot/aws/vms.csv"));
        const PlanPtr plan = makePlan(makeSnapshot({advisor, offers}), {});
        const Market& market = plan->market();
        const QJsonObject stated = parsedJson(contentOf(file));
        int banded = 0;
        for (Row row = 0; row < market.size(); ++row) {
            const QJsonValue range = stated[u"spot_advisor"][qs(market.text(field::Region, row))][u"Linux"]
                                           [qs(market.text(field::InstanceType, row))][u"r"];
            const bool hasBand = plan->snapshot().spot.contains(row) && range.isDouble();
            QCOMPARE(qs(market.text(field::InterruptionBand, row)),
                     hasBand ? stated[u"ranges"][range.toInt()][u"label"].toString() : QString());
            COMPARE_TEXT(fieldsOf(market, row, "life_hours"), "");
            banded += hasBand ? 1 : 0;
        }
        QVERIFY(banded > 5);
        const PlanPtr replayed = parseSavedPlan(savedPlanText(*plan)).plan;
        COMPARE_TEXT(offersOf({{}, replayed->snapshot().market}, "id interruption_band"),
                     offersOf({{}, plan->snapshot().market}, "id interruption_band"));
        VERIFY_HAS(joined(makeSnapshot({advisor})->sources.front().warnings, ""), "no other source lists any");
    }

    void aUsersOwnBandStands()
    {
        const Source advisor = offersFrom(
            R"({"ranges": [{"index": 4, "label": ">20%"}], "spot_advisor": {"r": {"Linux": {"t": {"r": 4}, "u": {"r": 9}}}}})",
            "a.json");
        QCOMPARE(advisor.info.skipped, 1U);
        for (const auto& [own, bands] : {std::pair{"calm", "calm; >20%; "}, {"3", "3; ; "}}) {
            const Source offers =
                offersFrom(fmt::format("id,provider,market,price,instance_type,region,interruption_band\n"
                                       "a,aws,spot,1,t,r,{}\nb,aws,spot,1,t,r,\nc,gcp,spot,1,t,r,\n",
                                       own));
            COMPARE_TEXT(offersOf({{}, makeSnapshot({offers, advisor})->market}, "interruption_band"), bands);
        }
    }
};

QTEST_GUILESS_MAIN(CatalogsTest)
#include "catalogs_test.moc"
