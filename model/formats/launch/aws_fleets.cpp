#include "engine/base/error.h"
#include "formats/io/json_writing.h"
#include "formats/launch/pools.h"
#include "formats/launch/yaml_writing.h"

namespace muster {
namespace {

std::vector<Pool> awsPools(const Plan& plan, std::string_view tool, std::vector<std::string>& notes)
{
    const Market& market = plan.market();
    std::vector<Pool> pools = poolsOf(
        plan, tool,
        [&](Row row) {
            return market.text(field::Provider, row) == "aws" && market.column(field::InstanceType).has(row);
        },
        notes);
    for (const Pool& pool : pools)
        notes.push_back(fmt::format("{} is for the region {}, which the document cannot set.", pool.name,
                                    inQuotes(market.text(field::Region, pool.row))));
    return pools;
}

/// `use1-az1`, as against an account's own name such as `us-east-1a`.
bool isZoneId(std::string_view zone) { return contains(zone, "-az"); }

} // namespace

Exported ec2FleetJson(const Plan& plan, const ExportOptions& options)
{
    Exported result;
    const std::vector<Pool> pools = awsPools(plan, "EC2 Fleet", result.notes);
    for (const Pool& pool : pools) {
        const auto text = [&](FieldId id) { return plan.table.text(id, pool.row); };
        QJsonObject choice = jsonObject({{"InstanceType", json(text(field::InstanceType))}});
        if (!text(field::Zone).empty())
            choice.insert(qs(isZoneId(text(field::Zone)) ? "AvailabilityZoneId" : "AvailabilityZone"),
                          json(text(field::Zone)));
        const QJsonObject launchTemplate =
            jsonObject({{"LaunchTemplateName", qs(options.launchTemplate)}, {"Version", json("$Latest")}});
        const QJsonObject request = jsonObject(
            {{"Type", json("instant")},
             {"TargetCapacitySpecification", jsonObject({{"TotalTargetCapacity", pool.count},
                                                         {"DefaultTargetCapacityType", json(text(field::Market))}})},
             {"LaunchTemplateConfigs", QJsonArray{jsonObject({{"LaunchTemplateSpecification", launchTemplate},
                                                              {"Overrides", QJsonArray{choice}}})}}});
        result.bytes += pools.size() == 1 ? jsonText(request) : jsonText(request, QJsonDocument::Compact) + "\n";
    }
    if (pools.size() > 1) result.notes.emplace_back("Each line is one request, in the order of these names.");
    result.notes.push_back(fmt::format("The launch template {} must exist, and sets the image and disk.",
                                       inQuotes(options.launchTemplate)));
    return result;
}

Exported karpenterYaml(const Plan& plan, const ExportOptions& options)
{
    Exported result;
    YamlWriter yaml;
    const auto require = [&](std::string_view key, std::string_view value) {
        if (value.empty()) return;
        yaml.startItem();
        yaml.text("key", key);
        yaml.text("operator", "In");
        yaml.only("values", value);
        yaml.endMap();
    };
    for (const Pool& pool : awsPools(plan, "Karpenter", result.notes)) {
        const auto text = [&](FieldId id) { return plan.table.text(id, pool.row); };
        yaml.startDocument();
        yaml.text("apiVersion", "karpenter.sh/v1");
        yaml.text("kind", "NodePool");
        yaml.startMap("metadata");
        yaml.text("name", pool.name);
        yaml.endMap();
        yaml.startMap("spec");
        if (const double vcpus = plan.table.number(field::Vcpus, pool.row); vcpus > 0) {
            yaml.startMap("limits");
            yaml.text("cpu", shortNumber(std::ceil(vcpus * pool.count)));
            yaml.endMap();
        } else {
            result.notes.push_back(fmt::format("{} has no limit, because the offer states no vCPUs; the plan has {}.",
                                               pool.name, counted(pool.count, "node")));
        }
        yaml.startMap("template");
        yaml.startMap("spec");
        yaml.startMap("nodeClassRef");
        yaml.text("group", "karpenter.k8s.aws");
        yaml.text("kind", "EC2NodeClass");
        yaml.text("name", options.launchTemplate);
        yaml.endMap();
        yaml.startList("requirements");
        require("node.kubernetes.io/instance-type", text(field::InstanceType));
        require("karpenter.sh/capacity-type", text(field::Market));
        require(isZoneId(text(field::Zone)) ? "topology.k8s.aws/zone-id" : "topology.kubernetes.io/zone",
                text(field::Zone));
        yaml.endList();
        for (int open = 0; open < 4; ++open) yaml.endMap();
    }
    result.notes.emplace_back("Karpenter adds nodes as pods need them: each pool is capped at the planned vCPUs, with "
                              "no minimum and no price cap.");
    result.notes.push_back(
        fmt::format("The EC2NodeClass {} must exist, and sets the image and disk.", inQuotes(options.launchTemplate)));
    result.bytes = commentHeader(plan, result.notes) + yaml.finish();
    return result;
}

} // namespace muster
