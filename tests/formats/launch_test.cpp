#include "engine/base/money.h"
#include "launching.h"

#include <QDir>
#include <QScopeGuard>
#include <map>
#include <set>
#include <yaml-cpp/yaml.h>

using namespace muster;
using namespace muster::test;

namespace {

PlanPtr mixedPlan()
{
    return planFor(R"(id,provider,kind,market,price,instance_type,gpu,gpus,vcpus,region,zone,stock,disk_price
g6.2xlarge@us-east-1/use1-az1,aws,catalog,spot,0.5,g6.2xlarge,L4,1,8,us-east-1,use1-az1,3,0
g6.2xlarge@eu-west-1,aws,catalog,,1,g6.2xlarge,L4,1,8,eu-west-1,,1,0
a2-ultragpu-2g+2xA100-80GB@us-central1/us-central1-a,gcp,catalog,,10,a2-ultragpu-2g,A100-SXM-80GB,2,24,us-central1,us-central1-a,1,0
11,vast,,,11,,RTX A6000,2,,Texas,,1,0
12,vast,,,12.001,,RTX A6000,2,,Ohio,,1,0
mine,,owned,,13,,L4,1,,,,1,0
)",
                   "fleet.goal = 'most'\ncost.disk_gb = 200");
}

constexpr std::string_view awsOffers =
    R"(id,provider,kind,market,price,instance_type,gpu,gpus,vcpus,ram_gb,region,zone,stock,disk_price
a,aws,catalog,spot,0.5,g6.2xlarge,L4,1,8,32,us-east-1,use1-az1,2,0
a,aws,catalog,,1,g6.2xlarge,L4,1,8,32,us-east-1,use1-az1,9,0
b,aws,catalog,spot,0.75,g6.4xlarge,L4,1,16,64,us-east-1,use1-az2,1,0
b,aws,catalog,,3,g6.4xlarge,L4,1,16,64,us-east-1,use1-az2,9,0
c,aws,catalog,,30,p5.48xlarge,H100 SXM,8,192,2048,us-west-2,usw2-az1,9,0
)";

/// How many of each "type market hours" the files ask for, as their own tools would read them.
std::map<std::string, double> askedBy(std::string_view format, const Exported& result, const Plan& plan)
{
    std::map<std::string, double> asked;
    for (const ExportedFile& file : result.files) {
        if (!file.name.starts_with("muster-")) continue;
        const YAML::Node root = YAML::Load(file.bytes);
        const auto add = [&](const YAML::Node& type, const std::string& market, const YAML::Node& hours, double count) {
            asked[fmt::format("{} {} {}", type.Scalar(), market, hours.Scalar())] += count;
        };
        if (format == "skypilot") {
            add(root["resources"]["instance_type"], root["resources"]["use_spot"].as<bool>() ? "spot" : "on-demand",
                root["envs"]["MUSTER_HOURS"], root["num_nodes"].as<double>());
        } else if (format == "dstack") {
            add(root["instance_types"][0], root["spot_policy"].Scalar(), root["tags"]["muster-hours"],
                root["nodes"].as<double>());
        } else if (format == "ec2-fleet") {
            const YAML::Node target = root["TargetCapacitySpecification"];
            add(root["LaunchTemplateConfigs"][0]["Overrides"][0]["InstanceType"],
                target["DefaultTargetCapacityType"].Scalar(), root["TagSpecifications"][0]["Tags"][1]["Value"],
                target["TotalTargetCapacity"].as<double>());
        } else {
            const YAML::Node needs = root["spec"]["template"]["spec"]["requirements"];
            const RowSet ofType = plan.market().rowsWith(field::InstanceType, needs[0]["values"][0].Scalar());
            Row row = 0;
            while (!ofType.contains(row)) ++row;
            add(needs[0]["values"][0], needs[1]["values"][0].Scalar(), root["metadata"]["annotations"]["muster-hours"],
                root["spec"]["limits"]["cpu"].as<double>() / plan.market().number(field::Vcpus, row));
        }
    }
    return asked;
}

std::string nameIn(const ExportedFile& file) { return file.name.substr(0, file.name.find('.')); }

} // namespace

class LaunchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        written("held", "");
        QDir(scratch("out dir")).removeRecursively();
    }

    void skypilot()
    {
        const Exported result = exported("skypilot", *mixedPlan());
        const std::vector<YAML::Node> tasks = YAML::LoadAll(result.bytes);
        QCOMPARE(tasks.size(), 5U);
        const auto line = [&](int task) {
            const YAML::Node wanted = tasks[task]["resources"];
            return fmt::format("{} {} {} {} {} {}", tasks[task]["num_nodes"].as<int>(), wanted["infra"].Scalar(),
                               wanted["instance_type"].as<std::string>("-"),
                               wanted["accelerators"].as<std::string>("-"), wanted["use_spot"].as<bool>(),
                               wanted["disk_size"].as<int>());
        };
        COMPARE_TEXT(line(0), "3 aws/us-east-1 g6.2xlarge - true 200");
        COMPARE_TEXT(line(2), "1 gcp/us-central1/us-central1-a a2-ultragpu-2g A100-80GB:2 false 200");
        for (const int task : {3, 4}) COMPARE_TEXT(line(task), "1 vast - RTXA6000:2 false 200");
        for (const char* part :
             {"mine (1x L4), which you own", "cannot name a marketplace offer", "One machine per host", "use1-az1"})
            VERIFY_HAS(joined(result.notes, "\n"), part);
    }

    void dstack()
    {
        const std::vector<YAML::Node> fleets = YAML::LoadAll(exported("dstack", *mixedPlan()).bytes);
        QCOMPARE(fleets.size(), 5U);
        COMPARE_TEXT(fleets[0]["spot_policy"].Scalar(), "spot");
        COMPARE_TEXT(fleets[0]["instance_types"][0].Scalar(), "g6.2xlarge");
        COMPARE_TEXT(fleets[0]["regions"][0].Scalar(), "us-east-1");
        COMPARE_TEXT(fleets[2]["resources"]["cpu"].Scalar(), "21..");
        COMPARE_TEXT(fleets[2]["resources"]["gpu"]["name"][0].Scalar(), "A100");
        COMPARE_TEXT(fleets[3]["backends"][0].Scalar(), "vastai");
        COMPARE_TEXT(fleets[3]["resources"]["gpu"]["name"][0].Scalar(), "A6000");
        QCOMPARE(fleets[4]["max_price"].as<double>(), 12.01);
        // An offer's id does not last from one request to the next.
        COMPARE_TEXT(fleets[3]["nodes"].Scalar(), "0..1");
        QVERIFY(!fleets[3]["instance_types"]);
        COMPARE_TEXT(fleets[0]["resources"]["disk"].Scalar(), "200GB..");
        QCOMPARE(fleets[2]["max_price"].as<double>(), 10.4);
    }

    void dstackNamesVastsCards_data()
    {
        textColumns({"ours", "theirs"});
        for (const auto& [ours, theirs] : {std::pair{"RTX PRO 6000 WS", "RTXPRO6000WS"},
                                           {"RTX PRO 6000 S", "RTXPRO6000S"},
                                           {"Tesla P40", "P40"},
                                           {"Quadro P4000", "QuadroP4000"},
                                           {"Q RTX 6000", "QRTX6000"},
                                           {"H100 NVL", "H100NVL"},
                                           {"H100 PCIE", "H100"},
                                           {"H200", "H200"},
                                           {"RTX 4070S Ti", "RTX4070STi"},
                                           {"RTX 6000Ada", "RTX6000Ada"}})
            textRow(ours, {ours, theirs});
    }

    void dstackNamesVastsCards()
    {
        QFETCH(std::string, ours);
        QFETCH(std::string, theirs);
        const PlanPtr plan = planFor("id,provider,price,gpus,gpu\n1,vast,1,1," + ours);
        COMPARE_TEXT(YAML::Load(exported("dstack", *plan).bytes)["resources"]["gpu"]["name"][0].Scalar(), theirs);
    }

    void dstackGetsEverySpellingOfACard()
    {
        const PlanPtr plan = planFor("id,provider,price,gpus,gpu\n1,vast,1,1,B300");
        COMPARE_TEXT(YAML::Dump(YAML::Load(exported("dstack", *plan).bytes)["resources"]["gpu"]["name"]),
                     "[B300SXM6AC, B300]");
    }

    void dstackListsAnN1WithItsFewestCards()
    {
        const PlanPtr plan = planFor(R"(id,provider,kind,stock,price,instance_type,vcpus,gpu,gpus
a,gcp,catalog,1,1,n1-standard-8,8,T4,1
b,gcp,catalog,1,2,n1-standard-32,32,T4,4
c,gcp,catalog,1,3,n1-standard-64,64,T4,4
d,gcp,catalog,1,4,n1-standard-16,16,V100,2
e,gcp,catalog,1,5,n1-standard-16,16,V100,4
)",
                                     "fleet.goal = 'most'");
        COMPARE_TEXT(picksOf(*keptTo(Launcher::Dstack, *plan)), "a c d");
    }

    void everyKindOfJobReadsBack_data()
    {
        textColumns({"format", "policy", "jobs", "asked"});
        const std::string rate = "work.rate = [{per_hour = 3600}]\n";
        for (const std::string format : {"skypilot", "dstack", "ec2-fleet", "karpenter"}) {
            textRow(format + " machines", {format, "fleet.need = 4\ncost.hours = 6", "",
                                           "1 g6.2xlarge on-demand 6; 2 g6.2xlarge spot 6; 1 g6.4xlarge spot 6"});
            textRow(format + " cluster", {format, "fleet = {need = 16, unit = 'gpus', same = ['site', 'gpu']}", "",
                                          "2 p5.48xlarge on-demand 1"});
            textRow(
                format + " batch",
                {format,
                 rate +
                     "work.amount = 72000\nwork.deadline_hours = 10.5\nwork.step_hours = 10\nwork.start_minutes = 30",
                 "", "2 g6.2xlarge spot 10.5"});
            textRow(format + " service", {format, rate + "work.per_second = 3\ncost.hours = 720", "",
                                          "2 g6.2xlarge spot 720; 1 g6.4xlarge spot 720"});
            textRow(format + " jobs", {format, "", "name,gpus,hours\nlong,1,9\nshort,1,2\n", "2 g6.2xlarge spot 9"});
        }
    }

    void everyKindOfJobReadsBack()
    {
        QFETCH(std::string, format);
        QFETCH(std::string, policy);
        QFETCH(std::string, jobs);
        QFETCH(std::string, asked);
        const PlanPtr plan = planWith(awsOffers, policy, jobs);
        const Exported result = exported(format, *plan);
        std::vector<std::string> lines;
        for (const auto& [what, count] : askedBy(format, result, *plan))
            lines.push_back(shortNumber(count) + " " + what);
        COMPARE_TEXT(joined(lines, "; "), asked);
        VERIFY_HAS(result.summary, plan->currency().amount(plan->totals.cost));
        if (!jobs.empty()) VERIFY_HAS(result.files.at(1).bytes, ",aws a (spot),1,long,1,9,0,");
        if (format != "dstack") return;
        for (const YAML::Node& fleet : YAML::LoadAll(result.bytes))
            QVERIFY(std::ranges::any_of(plan->picks, [&](const Pick& pick) {
                return plan->table.text(field::InstanceType, pick.row) == fleet["instance_types"][0].Scalar() &&
                       plan->table.text(field::Market, pick.row) == fleet["spot_policy"].Scalar() &&
                       plan->table.number(field::Price, pick.row) == fleet["max_price"].as<double>();
            }));
    }

    void nebiusIsAskedForTheFabricThatWasPlanned()
    {
        const auto asksForFabric = [](std::string_view type) {
            const PlanPtr plan = planFor(
                fmt::format("id,provider,kind,instance_type,region,gpu,gpus,price\na,nebius,catalog,{},r,B200,8,40\n",
                            type),
                "fleet = {need = 16, unit = 'gpus', same = ['site', 'gpu']}\nrequire.where = ['interconnect in "
                "[infiniband, ethernet]']");
            return contains(exported("skypilot", *plan).bytes, "network_tier");
        };
        QVERIFY(asksForFabric("gpu-b200-sxm_8gpu-160vcpu-1792gb"));
        QVERIFY(!asksForFabric("gpu-rtx6000_8gpu-192vcpu-1744gb"));
    }

    void aClusterAsksForItsNetwork()
    {
        const PlanPtr plan = planFor(awsOffers, "fleet = {need = 16, unit = 'gpus', same = ['site', 'gpu']}");
        COMPARE_TEXT(YAML::Load(exported("skypilot", *plan).bytes)["resources"]["network_tier"].Scalar(), "best");
        COMPARE_TEXT(YAML::Load(exported("dstack", *plan).bytes)["placement"].Scalar(), "cluster");
        QCOMPARE(YAML::Load(exported("ec2-fleet", *plan).bytes)["OnDemandOptions"]["MinTargetCapacity"].as<int>(), 2);
        QVERIFY(!contains(exported("dstack", *planFor(awsOffers, "fleet.need = 2")).bytes, "placement"));
    }

    void aFileNamesNoClusterThatTheScriptNeverMakes()
    {
        const std::string offers = "id,provider,kind,price,instance_type,gpu,gpus\nv,verda,catalog,2,t,L40S,1\n";
        VERIFY_HAS(exported("skypilot", *planFor(offers)).bytes, "or sky down muster-");
        VERIFY_HAS(exported("skypilot", *planFor(offers, "fleet.need = 3")).bytes, "To end it: launch.sh stop\n");
    }

    void namesBelongToOnePlan()
    {
        const auto name = [](std::string_view policy, std::string_view running = {}) {
            return exported("dstack", *planFor(awsOffers, policy, running)).files.front().name;
        };
        COMPARE_TEXT(name("fleet.need = 1"), name("fleet.need = 1"));
        const std::string held = "id,provider,price,count\nheld,aws,1,";
        const std::set<std::string> names = {name("fleet.need = 1"),
                                             name("fleet.need = 2"),
                                             name("fleet.need = 2", held + "1"),
                                             name("fleet.need = 3", held + "2"),
                                             name("cost.hours = 2"),
                                             name("cost.disk_gb = 500")};
        QCOMPARE(names.size(), 6U);

        const auto topUpAt = [&](std::int64_t time) {
            Source offers = offersFrom(awsOffers);
            offers.info.time = time;
            const SnapshotPtr snapshot = makeSnapshot({offers}, offersFrom(held + "1").market);
            return exported("dstack", *makePlan(snapshot, plainPolicy("fleet.need = 2"))).files.front().name;
        };
        QVERIFY(topUpAt(1000) != topUpAt(2000));
    }

    void accountsChangeNoCapAndNoCurrency()
    {
        const Accounts accounts = euroAccounts();
        const Exported fleet = exported("dstack", *planWith(awsOffers, "", "", accounts));
        QCOMPARE(YAML::Load(fleet.bytes)["max_price"].as<double>(), 0.5);
        VERIFY_HAS(fleet.files.back().bytes, "$0.25 for 1 h");
    }

    void theFolderAsksOnceAndStops()
    {
        const Exported result = exported("skypilot", *planFor(awsOffers, "fleet.need = 3"));
        const std::string first = nameIn(result.files.at(0));
        const std::string second = nameIn(result.files.at(1));
        for (const char* refusal : {"", "n\n", "yep\n"}) {
            QCOMPARE(runFolder(result, {}, refusal).code, 1);
            QCOMPARE(runFolder(result, {qs("stop")}, refusal).code, 1);
            COMPARE_TEXT(contentOf(scratch("calls")), "");
        }
        const Finished done = runFolder(result, {}, "y\n");
        QCOMPARE(done.code, 0);
        VERIFY_HAS(done.output.substr(0, done.output.find("[y/N]")), "Rent 3 instances with SkyPilot: $1.75 for 1 h.");
        QVERIFY(done.output.ends_with("launch.sh stop\n"));
        VERIFY_HAS(contentOf(scratch("calls")),
                   fmt::format("sky launch --yes --cluster {0} --num-nodes 2 {0}.yaml\n", first));
        COMPARE_TEXT(sortedWords(wordsIn("calls", "sky launch", 4)), first + " " + second);

        QCOMPARE(runFolder(result, {qs("stop")}, "y\n").code, 0);
        COMPARE_TEXT(sortedWords(wordsIn("calls", "sky down", 3)), first + " " + second);
        QCOMPARE(runFolder(result, {qs("stop"), qs(first)}, "y\n").code, 0);
        COMPARE_TEXT(wordsIn("calls", "sky down", 3), first);
        QCOMPARE(runFolder(result, {qs("stop"), qs("other")}, "y\n").code, 2);
    }

    void aBudgetThatLeavesNothingToExportIsNamed()
    {
        VERIFY_HAS(
            refusalOf([] { exported("skypilot", *planFor("id,provider,price\na,aws,3\n", "fleet.budget = 1")); }),
            "costs $3.00, which is over the budget");
    }

    void aUsedFolderCanStillStopItsEarlierFleets()
    {
        const QString folder = scratch("used");
        const auto files = [](int need) {
            return exported("skypilot", *planFor(awsOffers, fmt::format("fleet.need = {}", need))).files;
        };
        const auto notesFor = [&](int need) {
            return joined(writeOutputs(outputsIn(folder, files(need)), folder), " ");
        };
        COMPARE_TEXT(notesFor(1), "");
        COMPARE_TEXT(notesFor(1), "");
        VERIFY_HAS(notesFor(2), "earlier-1-launch.sh");
        VERIFY_HAS(notesFor(3), "earlier-2-launch.sh");
        COMPARE_TEXT(contentOf(scratch("used/earlier-1-launch.sh")), files(1).back().bytes);
        COMPARE_TEXT(contentOf(scratch("used/earlier-2-launch.sh")), files(2).back().bytes);
        COMPARE_TEXT(contentOf(scratch("used/launch.sh")), files(3).back().bytes);
        QVERIFY(QFileInfo(scratch("used/earlier-1-launch.sh")).isExecutable());
    }

    void ec2IsNotAskedTwice()
    {
        const Exported result = exported("ec2-fleet", *planFor(awsOffers));
        runFolder(result, {}, "y\n");
        COMPARE_TEXT(wordsIn("calls", "aws ec2 --region us-east-1", 4), "create-fleet");
        written("held", "i-1\ti-2\n");
        VERIFY_HAS(runFolder(result, {}, "y\n").output, "is there already");
        COMPARE_TEXT(contentOf(scratch("calls")), "");
        runFolder(result, {qs("stop")}, "y\n");
        COMPARE_TEXT(contentOf(scratch("calls")),
                     "aws ec2 --region us-east-1 terminate-instances --instance-ids i-1 i-2\n");
    }

    void eachRegionHasItsOwnCluster()
    {
        const Exported result = exported("karpenter", *mixedPlan());
        VERIFY_HAS(runFolder(result, {}, "y\n", {qs("CONTEXT_1=europe")}).errors, "CONTEXT_2 for us-east-1");
        COMPARE_TEXT(contentOf(scratch("calls")), "");
        runFolder(result, {}, "y\n", {qs("CONTEXT_1=europe"), qs("CONTEXT_2=america")});
        COMPARE_TEXT(sortedWords(wordsIn("calls", "kubectl", 2)), "america europe");
    }

    void flexibleForms()
    {
        // Two of m7i on demand, and as spot two of c7i and one of c7g. The spare is r7i.
        const PlanPtr plan = planFor(R"(id,provider,kind,market,price,instance_type,vcpus,region,zone,stock
m,aws,catalog,,1,m7i.2xlarge,8,us-east-1,use1-az1,2
m,aws,catalog,spot,0.9,m7i.2xlarge,8,us-east-1,use1-az1,0
c,aws,catalog,,3,c7i.4xlarge,16,us-east-1,use1-az2,0
c,aws,catalog,spot,0.5,c7i.4xlarge,16,us-east-1,use1-az2,2
r,aws,catalog,,4,r7i.4xlarge,16,us-east-1,use1-az1,0
r,aws,catalog,spot,0.8,r7i.4xlarge,16,us-east-1,use1-az1,9
g,aws,catalog,spot,0.1,c7g.2xlarge,8,us-east-1,use1-az1,1
)",
                                     "fleet = {need = 56, unit = 'vcpus'}\nrule = [{name = 'floor', where = 'market = "
                                     "on-demand', at_least = 16}]");
        const Exported requests = exported("ec2-fleet-flexible", *plan);
        QCOMPARE(requests.files.size(), 3U);
        const QJsonValue arm = parsedJson(requests.files[0].bytes);
        QCOMPARE(arm[u"LaunchTemplateConfigs"][0][u"LaunchTemplateSpecification"][u"LaunchTemplateName"].toString(),
                 qs("default-arm64"));
        const YAML::Node intel = YAML::Load(requests.files[1].bytes);
        const YAML::Node target = intel["TargetCapacitySpecification"];
        COMPARE_TEXT(target["TotalTargetCapacity"].Scalar() + " " + target["OnDemandTargetCapacity"].Scalar(), "48 16");
        COMPARE_TEXT(intel["SpotOptions"]["AllocationStrategy"].Scalar(), "price-capacity-optimized");
        std::string weights;
        for (const YAML::Node& choice : intel["LaunchTemplateConfigs"][0]["Overrides"])
            weights += choice["InstanceType"].Scalar() + "=" + choice["WeightedCapacity"].Scalar() + " ";
        COMPARE_TEXT(weights, "m7i.2xlarge=8 c7i.4xlarge=16 r7i.4xlarge=16 ");
        // On demand, 8 vCPUs at r7i's rate and one r7i, less 2; as spot, four of m7i, less 1.
        VERIFY_HAS(joined(requests.notes, " "), "could add up to $6.60");
        VERIFY_HAS(joined(requests.notes, " "), "does not check the rules: floor");

        const Exported pools = exported("karpenter-flexible", *plan);
        std::vector<std::string> lines;
        for (const YAML::Node& pool : YAML::LoadAll(pools.bytes)) {
            const YAML::Node needs = pool["spec"]["template"]["spec"]["requirements"];
            lines.push_back(fmt::format("{} {} {} {} {}", pool["spec"]["limits"]["cpu"].Scalar(),
                                        pool["spec"]["weight"].as<int>(0), YAML::Dump(needs[0]["values"]),
                                        needs[1]["values"][0].Scalar(), needs[4]["values"][0].Scalar()));
        }
        COMPARE_TEXT(joined(lines, "; "), "8 0 [c7g.2xlarge] spot arm64; 16 100 [m7i.2xlarge] on-demand amd64; 32 0 "
                                          "[c7i.4xlarge, r7i.4xlarge] spot amd64");
        VERIFY_HAS(joined(pools.notes, " "), "could add up to $0.60");
        VERIFY_HAS(refusalOf([] { exported("ec2-fleet-flexible", *planWith(awsOffers, "", "name,gpus\nj,1\n")); }),
                   "exact form");
    }

    void sparesAreSoughtWhereTheLauncherCanUseThem()
    {
        std::string offers = "id,provider,price,instance_type,region\na,aws,1,m5.large,us-east-1\n"
                             "b,aws,3,m6i.large,us-east-1\n";
        for (const char id : {'c', 'd', 'e', 'f'}) offers += fmt::format("{},aws,2,c5.large,eu-west-1\n", id);
        const PlanPtr plan = planFor(offers);
        for (const char* format : {"ec2-fleet-flexible", "karpenter-flexible"}) {
            VERIFY_HAS(exported(format, *plan).bytes, "m6i.large");
            QVERIFY(!contains(exported(format, *plan).bytes, "c5.large"));
        }
    }

    void aws()
    {
        const Exported requests = exported("ec2-fleet", *mixedPlan());
        QCOMPARE(split(requests.bytes, "\n").size(), 2U);
        const QJsonValue first = parsedJson(split(requests.bytes, "\n")[0]);
        QCOMPARE(first[u"TargetCapacitySpecification"][u"TotalTargetCapacity"].toInt(), 3);
        QCOMPARE(first[u"LaunchTemplateConfigs"][0][u"Overrides"][0][u"AvailabilityZoneId"].toString(), qs("use1-az1"));
        VERIFY_HAS(joined(requests.notes, "\n"),
                   "1 x vast 11 (2x RTX A6000), 1 x vast 12 (2x RTX A6000), which EC2 Fleet cannot rent");
        VERIFY_HAS(joined(requests.notes, "\n"), "recent AWS CLI");

        const PlanPtr twoRegions = planFor(
            "id,provider,price,instance_type,region\na,aws,1,m5,us-east-1\nb,aws,2,m5,eu-west-1\n", "fleet.need = 2");
        QCOMPARE(split(exported("ec2-fleet", *twoRegions).bytes, "\n").size(), 2U);

        const std::vector<YAML::Node> pools = YAML::LoadAll(exported("karpenter", *mixedPlan()).bytes);
        QCOMPARE(pools.size(), 2U);
        COMPARE_TEXT(pools[0]["spec"]["limits"]["cpu"].Scalar(), "24");
        COMPARE_TEXT(pools[0]["spec"]["template"]["spec"]["requirements"][2]["key"].Scalar(),
                     "topology.k8s.aws/zone-id");
        VERIFY_HAS(refusalOf([] { exported("karpenter", *planFor("id,price\na,1")); }), "none of the picks");
    }

    void textStaysText()
    {
        const std::string cell = awkwardCell();
        for (const auto& [format, provider] :
             {std::pair{"skypilot", "lambda"}, {"dstack", "lambda"}, {"ec2-fleet", "aws"}, {"karpenter", "aws"}}) {
            const PlanPtr jobs = planWith(
                fmt::format(
                    "id,provider,price,gpus,instance_type,region\n{0},{1},1,1,{0},{2}\nb,{1},1,1,{0},eu-west-1\n", cell,
                    provider, provider == std::string("aws") ? "us-east-1" : cell),
                "launch.image = 'ubuntu'", "name,gpus,count,command\n" + cell + ",1,2," + cell + "\n");
            const Exported result = exported(format, *jobs);
            for (const QStringList& words : {QStringList(), QStringList{qs("stop")}})
                QCOMPARE(runFolder(result, words, "y\n", {qs("CONTEXT_1=a"), qs("CONTEXT_2=b")}).code, 0);
            QVERIFY(!QFile::exists(scratch("out dir/hacked")) && !QFile::exists(scratch("hacked")));
            const Finished checked = run(qs("shellcheck"), {qs("out dir/launch.sh")});
            QVERIFY2(checked.code == 0, checked.output.c_str());
            VERIFY_HAS(result.files.at(result.files.size() - 2).bytes, ",\"'=x ");
            QVERIFY(YAML::Load(result.files[0].bytes).IsMap());
        }

        const PlanPtr plan = awkwardPlan();
        COMPARE_TEXT(YAML::Load(exported("skypilot", *plan).bytes)["resources"]["instance_type"].Scalar(), awkward);
        const PlanPtr onLambda = planFor("id,provider,price,instance_type,region\na,lambda,1,t," + cell);
        COMPARE_TEXT(YAML::Load(exported("dstack", *onLambda).bytes)["regions"][0].Scalar(), awkward);
        COMPARE_TEXT(
            YAML::Load(exported("karpenter", *plan).bytes)["spec"]["template"]["spec"]["requirements"][0]["values"][0]
                .Scalar(),
            awkward);
        QCOMPARE(QJsonValue(parsedJson(
                     exported("ec2-fleet", *plan).bytes))[u"LaunchTemplateConfigs"][0][u"Overrides"][0][u"InstanceType"]
                     .toString(),
                 qs(awkward));
    }
};

QTEST_GUILESS_MAIN(LaunchTest)
#include "launch_test.moc"
