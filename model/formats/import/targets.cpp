#include "formats/import/targets.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/market/field.h"

#include <algorithm>

namespace muster {
namespace {

std::vector<Target> listed(ImportKind kind)
{
    using enum Measure;
    const bool isJobs = kind == ImportKind::Workload;
    const bool isOffers = kind == ImportKind::Offers;
    std::vector<Target> all = {{std::string(target::ignore), "Ignore"},
                               {isJobs ? "name" : "id", isOffers ? "Offer name" : "Name"}};
    const auto add = [&](bool applies, std::initializer_list<Target> more) {
        if (applies) all.insert(all.end(), more);
    };
    add(!isJobs, {{"price", "Price", Price}});
    add(isOffers, {{"spot_price", "Spot price", Price},
                   {"purchase_price", "Purchase price", Price},
                   {"hosting_price", "Hosting of a purchase", Price},
                   {"resale", "Resale", Price}});
    add(true, {{"gpu", "GPU model"},
               {"gpus", "GPU count", Count},
               {"vram_gb", "VRAM, one GPU", Memory},
               {"vram_mb", "VRAM, one GPU (MB)", Memory, "vram_gb", 1.0 / 1024},
               {"total_vram_gb", "VRAM, all GPUs", Memory, "vram_gb"},
               {"total_vram_mb", "VRAM, all GPUs (MB)", Memory, "vram_gb", 1.0 / 1024},
               {"vcpus", "vCPUs", Count},
               {"ram_gb", "RAM", Memory},
               {"ram_mb", "RAM (MB)", Memory, "ram_gb", 1.0 / 1024},
               {"disk_gb", "Disk", Disk},
               {"watts", "Power", Power},
               {"gpu_watts", "Power, one GPU", Power, "watts"}});
    add(isOffers, {{"stock", "In stock", Count}});
    add(!isOffers, {{kind == ImportKind::Inventory ? "stock" : "count", "How many", Count}});
    add(isJobs, {{"hours", "Time (hours)", Time},
                 {"minutes", "Time (minutes)", Time, "hours", 1.0 / 60},
                 {"seconds", "Time (seconds)", Time, "hours", 1.0 / 3600},
                 {"nodes", "Nodes for each job", Count},
                 {"start", "Started at"},
                 {"where", "Runs where"},
                 {"command", "Command"},
                 {"size_class", "Size class", Plain}});
    add(true, {{"conditions", isOffers ? "Availability or terms" : "State"}});
    add(isOffers, {{"term_months", "Term (months)"},
                   {"setup_fee", "One-off fee"},
                   {"date", "Day of the price"},
                   {"billing_step_hours", "Billing step", Time}});
    add(kind == ImportKind::Running, {{"os", "Operating system"}});
    add(kind == ImportKind::Inventory, {{"card", "Card number"}});
    add(!isJobs, {{"provider", "Provider"},
                  {"region", "Place"},
                  {"country", "Country"},
                  {"market", "Market"},
                  {"currency", "Currency"},
                  {"price_per", "Price unit"},
                  {"download_mbps", "Download speed", Speed},
                  {"upload_mbps", "Upload speed", Speed},
                  {"min_hours", "Least time billed", Time}});
    for (FieldId id = 0; id < field::FirstUnlisted && !isJobs; ++id) {
        const Field& field = builtInFields()[static_cast<std::size_t>(id)];
        if (!isComputed(id) && id != field::QuotedPrice && std::ranges::count(all, field.key, &Target::key) == 0)
            all.push_back({field.key, field.title, field.isNumber() ? Plain : Text});
    }
    all.push_back({std::string(target::own), "My own column"});
    return all;
}

} // namespace

const std::vector<Target>& targetsFor(ImportKind kind)
{
    static const std::array all = {listed(importKinds[0]), listed(importKinds[1]), listed(importKinds[2]),
                                   listed(importKinds[3])};
    return all[static_cast<std::size_t>(kind)];
}

const Target* targetWithKey(ImportKind kind, std::string_view key)
{
    const auto found = std::ranges::find(targetsFor(kind), key, &Target::key);
    return found == targetsFor(kind).end() ? nullptr : &*found;
}

bool areRivals(const Target& one, const Target& other)
{
    return one.column() == other.column() && !isAmong(one.key, "ignore own conditions setup_fee");
}

} // namespace muster
