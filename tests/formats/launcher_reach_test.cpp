#include "engine/explain/launch_options.h"
#include "engine/explain/rule_prices.h"
#include "formats/offers/skypilot_catalog.h"
#include "launching.h"
#include "present/words/reasons.h"

using namespace muster;
using namespace muster::test;

class LauncherReachTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void planningForALauncher_data()
    {
        textColumns({"format", "cheap", "same", "why"});
        const auto add = [](const std::string& format, const std::string& cheap, const std::string& why,
                            const std::string& same = "") {
            textRow(format + " " + cheap, {format, cheap, same, why});
        };
        add("dstack", "shadeform,catalog,x,L4,,", "no backend");
        add("dstack", "aws,catalog,p3.2xlarge,V100,,", "does not list this type");
        add("dstack", "azure,catalog,Standard_ND96isr_H100_v5,H100,,", "does not list this type");
        add("dstack", "azure,catalog,Standard_D4as_v6,,,", "does not list this type");
        add("dstack", "azure,catalog,Standard_E128s_v6,,,", "does not list this type");
        add("dstack", "lambda,catalog,cpu_4x_general,,,", "does not list this type");
        add("dstack", "gcp,catalog,a3-highgpu-1g,H100,,", "only as spot");
        add("dstack", "gcp,catalog,a4-highgpu-8g,B200,,", "only as spot");
        add("dstack", "gcp,catalog,n1-standard-8,P100,,", "this card on GCP");
        add("dstack", "gcp,catalog,c2d-standard-8,,,", "does not list this type");
        add("dstack", "vast,,,RTX 4090,unverified,13.0", "verified hosts");
        add("dstack", "vast,,,RTX 4090,verified,12.4", "CUDA 12.8");
        add("dstack", "lambda,catalog,gpu_1x_a10,A10,,", "no cluster", "'site'");
        add("skypilot", "verda,catalog,1A100.22V,A100,,", "no cluster", "'site'");
        add("skypilot", "vast,,,RTX 4060 Ti,,", "no name for just this card");
        add("skypilot", ",catalog,x,L4,,", "no provider");
        add("dstack", "azure,catalog,Standard_NC4as_T4_v3,T4,,,japaneast", "does not take this region");
        add("dstack", "aws,catalog,g6.xlarge,L4,,,ap-northeast-1", "does not use this region by default");
        add("dstack", "gcp,catalog,g2-standard-4,L4,,,me-central2", "does not use this region by default");
        add("dstack", "oci,catalog,VM.GPU.A10.1,A10,,,ap-tokyo-1", "does not take this region");
        add("skypilot", "azure,catalog,Standard_NC4as_T4_v3,T4,,,westeurope", "this Azure region");
        add("skypilot", "aws,catalog,g6.xlarge,L4,,,ap-east-1", "does not have this region by default");
        add("ec2-fleet", "aws,catalog,g6.xlarge,L4,,,us-gov-west-1", "does not have this region by default");
        add("karpenter", "aws,catalog,g6.xlarge,L4,,,us-west-2-phx-1", "Local Zone");
        add("ec2-fleet", "gcp,catalog,g2-standard-4,L4,,", "only from AWS");
        add("karpenter-flexible", "aws,catalog,,L4,,", "no instance type");
    }

    void planningForALauncher()
    {
        QFETCH(std::string, format);
        QFETCH(std::string, cheap);
        QFETCH(std::string, same);
        QFETCH(std::string, why);
        const PlanPtr plan =
            planFor("id,price,stock,gpus,provider,kind,instance_type,gpu,verification,cuda,region\n1,1,2,1," + cheap +
                        "\ngood,2,2,1,aws,catalog,g6.xlarge,L4,,,us-east-1\n",
                    "fleet = {need = 2, same = [" + same + "]}");
        const std::string refusal = refusalOf([&] { exported(format, *plan); });
        VERIFY_HAS(refusal, "2 x ");
        VERIFY_HAS(refusal, why);
        const PlanPtr within = keptTo(*exportFormat(format).launcher, *plan);
        COMPARE_TEXT(picksOf(*within), "good*2");
        QVERIFY(within->policy().constraints.empty() && within->ranking->hints.empty());
        VERIFY_HAS(joined(Reasons(*within->ranking).textsOf(0), " "), why);
        VERIFY_HAS(exported(format, *within).summary, "Rent 2 instances");

        const std::vector<RulePrice> prices = rulePrices(*within, Deadline(unlimited));
        const auto price = std::ranges::find(prices, Lever{Lever::Kind::Launcher}, &RulePrice::lever);
        QVERIFY(price != prices.end() && price->isProven);
        QCOMPARE(price->saving, within->totals.cost - plan->totals.cost);
    }

    void aRegionThatAConstraintNamesIsSetUp()
    {
        const std::string offers =
            "id,provider,price,instance_type,region\nhk,aws,1,m5.large,ap-east-1\nus,aws,2,m5.large,us-east-1\n";
        for (const std::string launcher : {"skypilot", "dstack", "ec2-fleet"}) {
            const std::string with = "launch.with = '" + launcher + "'\n";
            COMPARE_TEXT(picksOf(*planFor(offers, with)), "us");
            COMPARE_TEXT(picksOf(*planFor(offers, with + "require.where = ['region in [ap-east-1, us-east-1]']")),
                         "hk");
        }
    }

    void anImageKeepsSkyPilotOffCloudsWithoutContainers()
    {
        const std::string offers = "id,provider,price,instance_type\nbare,verda,1,t\nboxed,lambda,2,t\n";
        COMPARE_TEXT(picksOf(*planFor(offers, "launch.with = 'skypilot'")), "bare");
        COMPARE_TEXT(picksOf(*planFor(offers, "launch = {with = 'skypilot', image = 'ubuntu'}")), "boxed");
    }

    void skyPilotRentsFromEveryCloudOfItsCatalog()
    {
        for (const std::string& cloud : skypilotClouds())
            QVERIFY2(planFor("id,provider,price,instance_type,gpu,gpus\na," + cloud + ",1,t,L40S,1\n",
                             "launch.with = 'skypilot'")
                         ->hasFleet(),
                     cloud.c_str());
    }

    void aJobOnSeveralNodesNeedsACloudWithClusters()
    {
        const std::string offers =
            "id,provider,kind,price,instance_type,gpus\nsingle,verda,catalog,1,t,1\njoined,lambda,catalog,2,t,1\n";
        COMPARE_TEXT(picksOf(*planWith(offers, "launch.with = 'skypilot'", "name,gpus,nodes\nj,1,1\n")), "single");
        COMPARE_TEXT(picksOf(*planWith(offers, "launch.with = 'skypilot'", "name,gpus,nodes\nj,1,2\n")), "joined*2");
    }

    void aPlanForSkyPilotCountsOnNoOfferThatItCannotName()
    {
        const std::string offers = "id,provider,kind,price,instance_type,gpu,gpus\n7,vast,,1,,RTX 4090,1\n"
                                   "v,verda,catalog,2,t,L40S,1\n";
        const PlanPtr plan = planFor(offers, "launch.with = 'skypilot'");
        COMPARE_TEXT(picksOf(*plan), "v");
        VERIFY_HAS(reasonsOf(*plan, "7"), "chooses an offer of its own");
        QVERIFY(std::ranges::count(launchOptions(*planFor(offers), Deadline()).able, Launcher::SkyPilot) == 0);
    }

    void theAnswerNamesItsLaunchers_data()
    {
        textColumns({"offers", "said"});
        const std::string aws = "a,aws,3,m5.large,us-east-1\n";
        textRow("several", {aws, "You can launch this fleet with SkyPilot, dstack, EC2 Fleet or Karpenter."});
        textRow("one", {"7,vast,1,,\n" + aws, "with the Vast CLI"});
        textRow("another fleet", {"x,acme,1,,\nv,shadeform,2,t,\n" + aws, "The next best is $2.00, with SkyPilot."});
        textRow("none at all", {"x,acme,1,,\n", "from its providers, as no launcher rents all of it"});
    }

    void theAnswerNamesItsLaunchers()
    {
        QFETCH(std::string, offers);
        QFETCH(std::string, said);
        VERIFY_HAS(exported("table", *planFor("id,provider,price,instance_type,region\n" + offers)).bytes, said);
    }

    void planningForALauncherKeepsOwnedMachines()
    {
        const PlanPtr plan =
            planFor("id,provider,kind,price\nmine,lab,owned,0\nother,acme,,1\n7,vast,,2\n", "fleet.need = 2");
        COMPARE_TEXT(picksOf(*keptTo(Launcher::Vast, *plan)), "mine 7");
    }
};

QTEST_GUILESS_MAIN(LauncherReachTest)
#include "launcher_reach_test.moc"
