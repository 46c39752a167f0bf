#include "catalog_samples.h"
#include "formats/import/offer_files.h"

using namespace muster;
using namespace muster::test;

class GpuhuntTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gpuhuntRows_data()
    {
        textColumns({"provider", "row", "keys", "values"});
        const std::string card = "provider id market price gpu gpus vram_gb";
        textRow("aws", {"aws", "g5.xlarge,eu-west-1,0.4,4,16.0,1,A10G,22.3515625,True,,nvidia,,x86,{}",
                        card + " country", "aws|g5.xlarge@eu-west-1|spot|0.4|A10G|1|24|IE"});
        textRow("x86 by default",
                {"aws", "c7g.large,us-east-1,0.07,2,4.0,0,,,False,,,,x86,{}", "cpu_arch gpus", "arm64|0"});
        textRow("a share of a card",
                {"azure", "Standard_NV6ads_A10_v5,eastus,0.45,6,55.0,1,A10,4.0,False,,nvidia,,x86,{}", "gpus vram_gb",
                 "0.167|4"});
        textRow("gcp",
                {"gcp",
                 "a2-ultragpu-1g,us-east4-c,5.7,12,170.0,1,A100,80.0,False,,nvidia,,x86,\"{\"\"is_dws_calendar_"
                 "mode\"\": false}\"",
                 card + " caveat", "gcp|a2-ultragpu-1g+1xA100-80GB@us-east4/us-east4-c|on-demand|5.7|A100 SXM|1|80|"});
        textRow("lambda",
                {"lambdalabs",
                 "gpu_1x_gh200,us-east-3,1.49,64,463.968,1,GH200,96.0,False,4399.104,nvidia,lambda-arm,arm,{}",
                 "provider ram_gb disk_gb cpu_arch", "lambda|432|4096|arm64"});
        textRow("nebius",
                {"nebius", "gpu-h100-sxm 1gpu-16vcpu-200gb,eu-north1,2.5,16,200,1,H100,80,False,,nvidia,,x86,{}", card,
                 "nebius|gpu-h100-sxm_1gpu-16vcpu-200gb@eu-north1|on-demand|2.5|H100 SXM|1|80"});
        textRow("runpod", {"runpod", "NVIDIA H100 80GB HBM3,EU-SE-1,5.98,32,250,2,H100,80,False,,nvidia,,x86,{}",
                           card + " caveat", "runpod|2x_H100-SXM_SECURE@SE/EU-SE-1|on-demand|5.98|H100 SXM|2|80|"});
        textRow("the edition", {"aws", "g7e.2xlarge,us-east-1,3.4,8,64,1,RTXPRO6000,96,False,,nvidia,,x86,{}", "gpu",
                                "RTX PRO 6000 Server"});
        textRow("a size in the name", {"runpod", "Tesla V100-SXM2-32GB,US,0.3,8,30,1,V100,32,False,,nvidia,,x86,{}",
                                       "id vram_gb", "1x_V100-SXM2-32GB_COMMUNITY@US|32"});
        textRow("community", {"runpod", "NVIDIA A100 80GB PCIe,CA,1.19,8,117,1,A100,80,False,,nvidia,,x86,{}",
                              "id gpu country", "1x_A100-80GB_COMMUNITY@CA|A100 PCIe|CA"});
        textRow("verda",
                {"datacrunch", "1H100.80S.30V,FIN-01,2.29,30,120.0,1,H100,80.0,False,,nvidia,,x86,{}",
                 "provider gpu caveat",
                 "verda|H100 SXM|The catalog lists each type in every region, whether it is sold there or not."});
        textRow("a price of 0",
                {"oci", "VM.GPU.A10.1,us-ashburn-1,0.0,30,240,1,A10,24,False,,nvidia,,x86,{}", "price", ""});
    }

    void gpuhuntRows()
    {
        QFETCH(std::string, provider);
        QFETCH(std::string, row);
        QFETCH(std::string, keys);
        QFETCH(std::string, values);
        const Source source = gpuhunt(provider, row);
        QCOMPARE(source.market->size(), 1U);
        COMPARE_TEXT(offersOf(source, keys), values);
    }

    void gpuhuntLeavesOutWhatCannotBeRented()
    {
        const Source source = gpuhunt(
            "gcp", "g4-standard-48,us-east1-b,4.5,48,180,1,RTXPRO6000,96,False,,nvidia,gcp-g4,x86,{}\n"
                   "g4-standard-48,us-east1-b,4.4,48,180,1,RTXPRO6000,96,False,,nvidia,gcp-g4-preview,x86,{}\n"
                   "a4-highgpu-8g,us-east1-b,90,224,3968,8,B200,180,False,,nvidia,gcp-dws-calendar-mode gcp-a4,x86,{}\n"
                   "v5p-8,us-east1-b,16,208,448,1,v5p-8,95,False,,google,,x86,{}\n"
                   "e2-medium,us-east1-b,0.03,2,4,0,,,maybe,,,,x86,{}");
        COMPARE_TEXT(offersOf(source, "price"), "4.5");
        VERIFY_HAS(source.info.coverage, "1 row for TPUs, 2 rows for reservations");
        VERIFY_HAS(joined(source.info.warnings, ""), "line 6, column spot");
        VERIFY_HAS(joined(gpuhunt("catalog", "t,r,1,2,4,0,,,False,,,,x86,{}").info.warnings, ""),
                   "name the file after its provider");
        const Source old =
            offersFrom("instance_name,location,price,cpu,memory,gpu_count,gpu_name,gpu_memory,spot,disk_size\n"
                       "v2-8,us-east1-b,4.5,0,0,1,tpu-v2-8,0,False,\ne2-medium,us-east1-b,0.03,2,4,0,,,TRUE,\n",
                       "gcp.csv");
        COMPARE_TEXT(offersOf(old, "id market"), "e2-medium@us-east1/us-east1-b|spot");
    }

    void anOfferInBothCatalogsAppearsOnce_data()
    {
        textColumns({"cloud", "row"});
        textRow("by zone and by region", {"aws", "g6.12xlarge,us-east-2,1.8,48,192.0,4,L4,24,True,,nvidia,,x86,{}"});
        textRow("azure", {"azure", "Standard_NC24ads_A100_v4,eastus,3.5,24,220.0,1,A100,80.0,False,,nvidia,,x86,{}"});
        textRow("gcp", {"gcp", "a3-megagpu-8g,us-central1-a,92,208,1872,8,H100,80.0,False,,nvidia,,x86,{}\n"
                               "a2-highgpu-1g,us-central1-a,3.5,12,85,1,A100,40.0,False,,nvidia,,x86,{}\n"
                               "n1-standard-4,us-central1-a,0.54,4,15,1,T4,16.0,False,,nvidia,,x86,{}"});
        textRow("lambda",
                {"lambda", "gpu_1x_h100_pcie,us-east-1,2.49,26,214.8,1,H100,80.0,False,1099.776,nvidia,,x86,{}"});
        textRow("nebius",
                {"nebius", "gpu-h100-sxm 1gpu-16vcpu-200gb,eu-north1,2.5,16,200,1,H100,80,True,,nvidia,,x86,{}"});
        textRow("runpod", {"runpod", "NVIDIA A100 80GB PCIe,CA-MTL-1,1.5,8,117,1,A100,80,False,,nvidia,,x86,{}"});
        textRow("verda", {"verda", "1B300.30V,FIN-03,7.5,30,275.0,1,B300,268.0,False,,nvidia,,x86,{}"});
    }

    void anOfferInBothCatalogsAppearsOnce()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(std::string, cloud);
        QFETCH(std::string, row);
        const Source skypilots = readOffersFile(sharedFile("skypilot/" + cloud + "/vms.csv"));
        const Source gpuhunts = gpuhunt(cloud, row);
        QCOMPARE(makeSnapshot({skypilots, gpuhunts})->offerCount, skypilots.info.offers);
        QCOMPARE(makeSnapshot({gpuhunts, skypilots})->offerCount, skypilots.info.offers);
    }
};

QTEST_GUILESS_MAIN(GpuhuntTest)
#include "gpuhunt_test.moc"
