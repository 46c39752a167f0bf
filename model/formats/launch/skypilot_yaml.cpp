#include "engine/base/words.h"
#include "engine/launchers/barriers.h"
#include "engine/launchers/default_command.h"
#include "engine/market/provider_names.h"
#include "engine/policy/levers.h"
#include "formats/launch/launch.h"
#include "formats/launch/launch_folder.h"
#include "formats/launch/machine_script.h"
#include "formats/launch/yaml_writing.h"
#include "formats/offers/skypilot_catalog.h"
#include "present/words/policy_wording.h"

namespace muster {
namespace {

/// Where cards are priced apart, the id holds them under the catalog's own name: `type+2xT4@region`.
std::string acceleratorsOf(const Market& market, Row row)
{
    const std::string count = exactNumber(market.number(field::Gpus, row));
    const std::string_view id = market.text(field::Id, row);
    if (const std::size_t start = id.find("+" + count + "x"); start != std::string_view::npos)
        return fmt::format("{}:{}", id.substr(0, id.find('@', start)).substr(start + count.size() + 2), count);
    if (market.column(field::InstanceType).has(row)) return {};
    return skypilotGpuName(market.text(field::Provider, row), market.text(field::Gpu, row),
                           market.number(field::VramGb, row)) +
           ":" + count;
}

/// Other clouds, and other types, refuse `network_tier: best`.
bool takesNetworkTier(const Market& market, Row row)
{
    const std::string_view provider = market.text(field::Provider, row);
    if (provider == "nebius") return market.text(field::Interconnect, row) == "infiniband";
    if (provider == "aws") return market.text(field::Interconnect, row) == "efa" && market.number(field::Gpus, row) > 0;
    return provider == "gcp" && isAmong(market.text(field::InstanceType, row), "a3-edgegpu-8g a3-highgpu-8g");
}

std::string infraOf(const Plan& plan, Row row, std::vector<std::string>& notes)
{
    const auto text = [&](FieldId id) { return std::string(plan.table.text(id, row)); };
    if (!namesItsPlace(plan, row) || text(field::Region).empty()) return text(field::Provider);
    std::string infra = text(field::Provider) + "/" + text(field::Region);
    if (text(field::Zone).empty()) return infra;
    // AWS's catalog has zone ids, where SkyPilot wants each account's own zone names.
    if (text(field::Provider) != "aws") return infra + "/" + text(field::Zone);
    noteOnce(notes, fmt::format("SkyPilot cannot take the AWS zone id {}, so it chooses the zone.",
                                printable(text(field::Zone))));
    return infra;
}

/// 0 leaves it to SkyPilot.
double skypilotDisk(const Plan& plan, Row row, double pricedGb, std::vector<std::string>& notes)
{
    if (pricedGb > 0) return diskFor(plan, row, pricedGb, Launcher::SkyPilot, notes);
    noteOnce(notes, "The plan prices no disk, and SkyPilot adds its default one; set cost.disk_gb.");
    return 0;
}

/// Why autostop cannot do what is asked; empty where it can. Some versions take an autostop that then fails for ever,
/// so only the clouds that are known to have one get it.
std::string autostopObstacle(const Plan& plan, const FleetWork& work, Row row)
{
    const std::string_view provider = plan.table.text(field::Provider, row);
    const std::string cloud = providerName(provider);
    if (work.destroys())
        return isAmong(provider, "hyperbolic nebius primeintellect yotta")
                   ? fmt::format("SkyPilot cannot have a machine on {} destroy itself", cloud)
                   : "";
    if (provider == "do") return "DigitalOcean bills a stopped machine in full";
    if (!isAmong(provider, "aws azure gcp ibm mithril nebius oci paperspace scp seeweb vast"))
        return fmt::format("SkyPilot cannot stop a machine on {}", cloud);
    return plan.snapshot().spot.contains(row) && provider != "gcp"
               ? fmt::format("SkyPilot cannot stop a spot machine on {}", cloud)
               : "";
}

void writeAutostop(YamlWriter& yaml, const Plan& plan, const FleetWork& work, Row row, std::vector<std::string>& notes)
{
    const std::string obstacle = autostopObstacle(plan, work, row);
    work.noteEnding(obstacle, notes);
    if (!obstacle.empty() || (!work.endsWithCommand() && work.limitMinutes() == 0)) return;
    // A cluster has one autostop. Where that waits for the command, the machine's script keeps the hard limit.
    yaml.startMap("autostop");
    yaml.number("idle_minutes", work.endsWithCommand() ? 1 : static_cast<double>(work.limitMinutes()));
    yaml.flag("down", work.destroys());
    yaml.text("wait_for", work.endsWithCommand() ? "jobs" : "none");
    yaml.endMap();
    noteOnce(notes, "A launch that fails half way has no autostop yet, so look at launch.sh status after a failure.");
    if (!work.destroys() && plan.table.text(field::Provider, row) == "gcp" && plan.table.number(field::DiskGb, row) > 0)
        noteOnce(notes, "Google Cloud may refuse to stop a type with local SSD, so look at launch.sh status when the "
                        "work is done.");
}

std::string taskYaml(const Plan& plan, const FleetWork& work, const Pool& pool, std::vector<std::string>& notes)
{
    const Market& market = plan.market();
    const bool isSingly = takesOneNodeATask(market.text(field::Provider, pool.row));
    YamlWriter yaml;
    yaml.text("name", pool.name);
    yaml.number("num_nodes", pool.nodes > 1 || isSingly ? pool.nodes : pool.count);
    yaml.startMap("resources");
    yaml.text("infra", infraOf(plan, pool.row, notes));
    if (market.column(field::InstanceType).has(pool.row))
        yaml.text("instance_type", market.text(field::InstanceType, pool.row));
    if (const std::string cards = acceleratorsOf(market, pool.row); !cards.empty()) yaml.text("accelerators", cards);
    yaml.flag("use_spot", plan.snapshot().spot.contains(pool.row));
    if (const double diskGb = skypilotDisk(plan, pool.row, pool.diskGb, notes); diskGb > 0)
        yaml.number("disk_size", diskGb);
    if (!work.image().empty()) yaml.text("image_id", "docker:" + work.image());
    if (pool.nodes > 1 && takesNetworkTier(market, pool.row))
        yaml.text("network_tier", "best");
    else if (pool.nodes > 1 && market.text(field::Interconnect, pool.row) != "ethernet")
        noteOnce(notes, "SkyPilot has no switch for a fast network on this type, so check what the nodes get.");
    writeAutostop(yaml, plan, work, pool.row, notes);
    yaml.endMap();
    yaml.startMap("envs");
    yaml.text("MUSTER_HOURS", shortNumber(pool.hours));
    if (work.hasCommand()) yaml.text("MUSTER_FIRST", shortNumber(work.crewOf(pool.places.front()).first));
    yaml.endMap();
    if (work.hasCommand()) {
        const MachineScript script(
            work, {.before = "export MUSTER_RANK=$SKYPILOT_NODE_RANK MUSTER_NODES=$SKYPILOT_NUM_NODES\n"
                             "export MUSTER_HEAD=$(head -n 1 <<<\"$SKYPILOT_NODE_IPS\")\n",
                   // One node's failure cancels the task on all, which suits only a cluster.
                   .after = pool.nodes > 1 ? "" : "((MUSTER_NODES == 1)) || exit 0\n"});
        yaml.script("run", script.argumentFor(crewsOf(work, pool.places)));
    }
    return yaml.finish();
}

} // namespace

Exported skypilotYaml(const Plan& plan, const ExportOptions& options)
{
    const FleetWork work(plan, options);
    Launch launch{Launcher::SkyPilot, "sky", "sky down"};
    double marketplacePicks = 0;
    bool needsScript = false;
    for (const Pool& pool : poolsOf(plan, work, launch.launcher, launch.notes)) {
        if (!namesItsPlace(plan, pool.row)) marketplacePicks += pool.count;
        const bool isSingly = takesOneNodeATask(plan.table.text(field::Provider, pool.row));
        std::vector<Group> groups =
            groupsOf(plan, work, pool, isSingly ? Grouping::ByInstance : usualGrouping(plan, work));
        for (Group& group : groups) group.diskGb = skypilotDisk(plan, pool.row, group.diskGb, launch.notes);
        needsScript = needsScript || groups.size() > 1;
        launch.steps.push_back(
            {pool, {{pool.name + ".yaml", taskYaml(plan, work, pool, launch.notes)}}, std::move(groups)});
    }
    if (marketplacePicks > 0) {
        std::vector<std::string> lost;
        for (const Lever& lever : leversOf(plan.policy()))
            if (lever.kind != Lever::Kind::Launcher) lost.push_back(sentenceOf(lever, plan.policy(), plan.currency()));
        launch.notes.push_back(
            fmt::format("SkyPilot cannot name a marketplace offer, so for {} it chooses its own, at its own price{}.",
                        counted(marketplacePicks, "instance"),
                        lost.empty() ? "" : ". That choice ignores these limits: " + printable(joined(lost, "; "))));
    }
    launch.destroysItself = work.endsWithCommand() && work.destroys();
    launch.functions = shellFlag("has_script", work.hasCommand()) +
                       shellFlag("passes_token", startsVllm(plan.policy())) + bashResource("launch_skypilot");
    Exported result = packaged(plan, work, std::move(launch));
    if (needsScript)
        result.notesForOneFile.emplace_back("A task is launched once for each machine or set of machines; --output "
                                            "FOLDER/ writes launch.sh, which does that.");
    return result;
}

} // namespace muster
