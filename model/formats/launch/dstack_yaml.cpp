#include "engine/base/words.h"
#include "engine/hardware/gpu_models.h"
#include "engine/launchers/default_command.h"
#include "engine/launchers/dstack_backends.h"
#include "formats/launch/aws_pools.h"
#include "formats/launch/launch.h"
#include "formats/launch/machine_script.h"
#include "formats/launch/yaml_writing.h"

#include <map>

namespace muster {
namespace {

using Rents = DstackBackend::Rents;

/// gpuhunt's names: no spaces, and A6000 for RTX A6000. A marketplace's start from its own, which can vary.
std::vector<std::string> gpuNames(const DstackBackend& backend, std::string_view ours)
{
    const GpuModel* model = readGpuName(ours).model;
    std::vector<std::string> names;
    if (model && backend.rents == Rents::Offers && !isAmong(model->family, "A100 H100")) {
        for (const std::string_view spelling : split(model->spellings, ";")) names.emplace_back(spelling);
        names.emplace_back(model->name);
    } else {
        names.emplace_back(model && !model->family.empty() && !ours.ends_with("NVL") ? model->family : ours);
    }
    for (std::string& name : names)
        for (const auto& [from, to] :
             {std::pair{"RTX A", "A"}, {"Tesla ", ""}, {"Super", "SUPER"}, {"PCIe", "PCIE"}, {" ", ""}})
            name = replaced(name, from, to);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

/// What dstack calls the offer's type; empty where its GPUs must tell. On Vast.ai that is an id, which does not last.
std::string dstackType(const Plan& plan, Row row)
{
    static const std::map<std::string_view, std::string> onRunpod = {{"A100 PCIe", "NVIDIA A100 80GB PCIe"},
                                                                     {"A100 SXM", "NVIDIA A100-SXM4-80GB"},
                                                                     {"H100 PCIe", "NVIDIA H100 PCIe"},
                                                                     {"H100 SXM", "NVIDIA H100 80GB HBM3"}};
    const std::string_view provider = plan.table.text(field::Provider, row);
    const std::string_view type = plan.table.text(field::InstanceType, row);
    const std::string_view gpu = plan.table.text(field::Gpu, row);
    if (provider == "vast") return {};
    if (provider == "runpod") return onRunpod.contains(gpu) ? onRunpod.at(gpu) : "";
    return provider == "nebius" ? replaced(type, '_', ' ') : std::string(type);
}

/// The same Vast.ai offer on demand; empty where the market does not list it.
std::optional<Row> onDemandListing(const Plan& plan, Row spot)
{
    const auto agrees = [&](FieldId id, Row row) {
        return plan.table.column(id).exactText(row) == plan.table.column(id).exactText(spot);
    };
    const Column& machines =
        plan.table.column(plan.table.column(field::Machine).has(spot) ? field::Machine : field::Id);
    for (Row row = 0; row < plan.snapshot().listedCount(); ++row)
        if (machines.code(row) == machines.code(spot) && !plan.snapshot().spot.contains(row) &&
            agrees(field::Provider, row) && agrees(field::Gpus, row))
            return row;
    return std::nullopt;
}

/// Writes one pool's fleet, and with a command the run for it.
class DstackPool {
public:
    DstackPool(const Plan& plan, const FleetWork& work, const Pool& pool, std::vector<std::string>& notes)
        : m_plan(plan), m_work(work), m_pool(pool), m_backend(*dstackBackendFor(text(field::Provider))), m_notes(notes)
    {
    }

    LaunchStep step() const
    {
        LaunchStep step{
            m_pool,
            {},
            groupsOf(m_plan, m_work, m_pool, m_work.hasCommand() ? Grouping::ByInstance : Grouping::WholePool)};
        for (Group& group : step.groups)
            group.diskGb = std::max(1.0, diskFor(m_plan, m_pool.row, group.diskGb, Launcher::Dstack, m_notes));
        const auto [least, most] = std::ranges::minmax(step.groups, {}, &Group::diskGb);
        step.files.push_back({m_pool.name + ".dstack.yml", fleetYaml(least.diskGb, most.diskGb)});
        if (m_work.hasCommand()) step.files.push_back({m_pool.name + "-run.dstack.yml", runYaml(most.diskGb)});
        return step;
    }

private:
    std::string text(FieldId id) const { return std::string(m_plan.table.text(id, m_pool.row)); }
    double number(FieldId id) const { return m_plan.table.number(id, m_pool.row); }

    std::string fleetYaml(double leastDiskGb, double mostDiskGb) const
    {
        YamlWriter yaml;
        yaml.text("type", "fleet");
        yaml.text("name", m_pool.name);
        writeSize(yaml);
        if (m_pool.nodes > 1) yaml.text("placement", "cluster");
        yaml.list("backends", {std::string(m_backend.name)});
        writePlace(yaml);
        yaml.list("instance_types", {dstackType(m_plan, m_pool.row)});
        yaml.text("spot_policy", text(field::Market));
        if (const double cap = priceCap(mostDiskGb); isKnown(cap)) yaml.number("max_price", cap);
        writeResources(yaml, leastDiskGb, false);
        writeMarketplaceOptions(yaml);
        yaml.startMap("tags");
        yaml.text("muster-hours", shortNumber(m_pool.hours));
        yaml.endMap();
        return yaml.finish();
    }

    /// A run's needs are intersected with its fleet's, and have defaults, so it repeats them.
    std::string runYaml(double diskGb) const
    {
        YamlWriter yaml;
        yaml.text("type", "task");
        yaml.text("name", m_pool.name);
        yaml.list("fleets", {m_pool.name});
        yaml.number("nodes", m_pool.nodes);
        if (!m_work.image().empty()) yaml.text("image", m_work.image());
        yaml.text("spot_policy", text(field::Market));
        writeResources(yaml, diskGb, true);
        writeMarketplaceOptions(yaml);
        if (m_work.destroys() && m_work.limitMinutes() > 0)
            yaml.text("max_duration", fmt::format("{}m", m_work.limitMinutes()));
        yaml.text("shell", "bash");
        yaml.startMap("env");
        yaml.text("MUSTER_FIRST", shortNumber(m_work.crewOf(m_pool.places.front()).first));
        yaml.endMap();
        const MachineScript script(m_work,
                                   {.before = "export MUSTER_RANK=$DSTACK_NODE_RANK MUSTER_NODES=$DSTACK_NODES_NUM "
                                              "MUSTER_HEAD=$DSTACK_MASTER_NODE_IP\n",
                                    .after = std::string(m_work.destroys() ? "" : holdingOn)});
        yaml.startList("commands");
        // dstack reads two dollar signs as one, and may act on a single one.
        yaml.scriptItem(replaced(script.argumentFor(crewsOf(m_work, m_pool.places)), "$", "$$"));
        yaml.endList();
        return yaml.finish();
    }

    /// dstack keeps the least for ever, and rents the rest while runs need them.
    void writeSize(YamlWriter& yaml) const
    {
        const bool runsHoldAll = m_work.hasCommand() && (m_work.destroys() || !m_plan.ranking->levels);
        const double least = runsHoldAll || m_backend.rents != Rents::Machines ? 0 : m_pool.least;
        if (least == m_pool.count) {
            yaml.number("nodes", least);
            return;
        }
        yaml.text("nodes", fmt::format("{:.0f}..{:.0f}", least, m_pool.count));
        if (m_backend.rents == Rents::Machines)
            yaml.text("idle_duration", "1m");
        else if (!m_work.hasCommand())
            noteOnce(m_notes, "On Vast.ai and RunPod a dstack fleet rents nothing until you start a run in it.");
    }

    void writePlace(YamlWriter& yaml) const
    {
        if (m_backend.rents == Rents::Offers) {
            if (!text(field::Country).empty())
                yaml.list("regions", {folded(replaced(text(field::Country) + "-" + text(field::Region), " ", ""))});
            return;
        }
        yaml.list("regions", {text(m_backend.rents == Rents::Containers ? field::Zone : field::Region)});
        // It wants each account's own names for AWS's and OCI's zones, and most others take none.
        if (m_backend.provider == "gcp")
            yaml.list("availability_zones", {text(field::Zone)});
        else if (m_backend.rents == Rents::Machines && !text(field::Zone).empty())
            noteOnce(m_notes,
                     fmt::format("dstack cannot take the zone {}, so it chooses one.", printable(text(field::Zone))));
    }

    /// The planned rate, as dstack counts it. Unknown where a cap would hide the planned offer.
    double priceCap(double diskGb) const
    {
        double cap = number(field::Price);
        for (const std::size_t place : m_pool.places) cap = std::max(cap, m_plan.lines[place].bill.rate);
        if (m_backend.rents == Rents::Offers && m_plan.snapshot().spot.contains(m_pool.row)) {
            const std::optional<Row> listing = onDemandListing(m_plan, m_pool.row);
            cap = listing ? std::max(cap, m_plan.table.number(field::Price, *listing)) : unknown;
            noteOnce(m_notes,
                     "For spot on Vast.ai, dstack bids the least bid, and can cap only the offer's on-demand price.");
        }
        if (m_backend.rents == Rents::Offers) {
            // Vast.ai's own total, which dstack also caps, has a default disk in it.
            constexpr double listedDiskGb = 10;
            cap += std::max(diskGb, listedDiskGb) *
                   knownOr(number(field::DiskPrice), m_plan.policy().footprint.assumeDiskPrice.value_or(0)) / (30 * 24);
        }
        const std::string type = text(field::InstanceType);
        if (m_backend.provider == "gcp" &&
            (type.starts_with("a2-ultragpu") || isAmong(type, "a3-highgpu-8g a3-megagpu-8g"))) {
            // Up to 750 GiB a card, at about twice the price in the US.
            const double localSsd = 0.2 * knownOr(number(field::Gpus), 0);
            noteOnce(m_notes, fmt::format("The cap for {} allows {} an hour more, for the local SSD in dstack's price.",
                                          printable(type), usd(localSsd)));
            cap += localSsd;
        }
        return exactCeil(100 * cap) / 100;
    }

    /// Floors a little under the offer's own figures, which dstack may round differently. Left out, they have defaults.
    void writeResources(YamlWriter& yaml, double diskGb, bool isRun) const
    {
        const bool isOffer = m_backend.rents == Rents::Offers;
        yaml.startMap("resources");
        yaml.text("cpu", fmt::format("{}{}..", architectureOf(m_plan, m_pool.row) == "arm64" ? "arm:" : "",
                                     std::fmax(0, std::floor((isOffer ? 1 : 0.9) * number(field::Vcpus)))));
        // dstack works out a marketplace offer's share of the memory in a way of its own.
        yaml.text("memory", fmt::format("{}GB..", isOffer ? 0 : std::fmax(0, std::floor(0.9 * number(field::RamGb)))));
        if (isRun && !isOffer && number(field::RamGb) >= 2)
            yaml.text("shm_size", fmt::format("{}GB", std::floor(number(field::RamGb) / 2)));
        const bool typeTellsCards =
            !text(field::InstanceType).empty() && !isAmong(m_backend.provider, "gcp runpod vast");
        if (number(field::Gpus) > 0 && !text(field::Gpu).empty() && !typeTellsCards) {
            yaml.startMap("gpu");
            yaml.list("name", gpuNames(m_backend, text(field::Gpu)));
            yaml.number("count", std::ceil(number(field::Gpus)));
            if (number(field::VramGb) > 0 && number(field::Gpus) >= 1)
                yaml.text("memory", fmt::format("{}GB..", std::floor(0.9 * number(field::VramGb))));
            yaml.endMap();
        }
        yaml.text("disk", shortNumber(diskGb) + "GB..");
        yaml.endMap();
    }

    /// Nothing names an offer on Vast.ai, so the planned one's own figures narrow the search as far as they can.
    void writeMarketplaceOptions(YamlWriter& yaml) const
    {
        if (m_backend.rents != Rents::Offers) return;
        yaml.startList("backend_options");
        yaml.startItem();
        yaml.text("type", m_backend.name);
        yaml.text("offer_order", "price");
        yaml.number("min_reliability", std::fmax(0, std::floor(1000 * number(field::Reliability) - 1) / 1000));
        yaml.endMap();
        yaml.endList();
        noteOnce(m_notes,
                 "dstack cannot name a Vast.ai offer. It takes the cheapest with the planned cards, place, cores and "
                 "reliability, which may be one that your policy rejects.");
    }

    const Plan& m_plan;
    const FleetWork& m_work;
    const Pool& m_pool;
    const DstackBackend& m_backend;
    std::vector<std::string>& m_notes;
};

} // namespace

Exported dstackYaml(const Plan& plan, const ExportOptions& options)
{
    const FleetWork work(plan, options);
    Launch launch{Launcher::Dstack, "dstack", "dstack fleet delete"};
    bool needsScript = false;
    for (const Pool& pool : poolsOf(plan, work, launch.launcher, launch.notes)) {
        LaunchStep step = DstackPool(plan, work, pool, launch.notes).step();
        needsScript = needsScript || step.groups.size() > 1;
        launch.steps.push_back(std::move(step));
    }
    if (!work.hasCommand())
        work.noteEnding("without a command dstack has no run to end", launch.notes);
    else
        work.noteEnding(work.destroys() ? "" : "dstack cannot stop a machine, only destroy it", launch.notes);
    launch.destroysItself = work.hasCommand() && work.destroys();
    if (launch.destroysItself) launch.notes.emplace_back("The dstack server does the destroying, so it must stay up.");
    launch.functions = shellFlag("has_script", work.hasCommand()) +
                       shellFlag("passes_token", startsVllm(plan.policy())) + bashResource("launch_dstack");
    Exported result = packaged(plan, work, std::move(launch));
    if (needsScript)
        result.notesForOneFile.emplace_back(
            "A run is started once for each machine; --output FOLDER/ writes launch.sh, which does that.");
    return result;
}

} // namespace muster
