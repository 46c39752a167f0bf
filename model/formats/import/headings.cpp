#include "formats/import/headings.h"

#include "engine/base/text.h"
#include "engine/market/field.h"
#include "formats/import/cells.h"
#include "formats/import/price_terms.h"

#include <algorithm>
#include <map>

namespace muster {
namespace {

struct Spellings {
    std::string_view targets;
    /// Without spaces or units, the likeliest first.
    std::string_view headings;
};

const std::vector<Spellings>& spellings()
{
    static const std::vector<Spellings> table = {
        {"id name", "id sku offerid instanceid hostname jobname jobid job task offer offername servername machinename "
                    "nodename instancename partnumber partno productcode artikel artikelnummer shot scene"},
        {"instance_type", "instancetype apiname machinetype vmsize vmtype flavor flavour shape"},
        {"gpu", "gpumodel gputype gpuname acceleratorname acceleratortype acceleratormodel cardmodel graphicscard "
                "gpumodell gputyp grafikkarte"},
        {"gpus", "#gpus #gpu gpu# gpucount numgpus ngpus gpuqty gpuquantity numberofgpus noofgpus #ofgpus gpuspernode "
                 "gpusperserver gpusperinstance gpuspermachine gpusnode gpusserver acceleratorcount anzahlgpus "
                 "cardspernode cardsperserver cardspermachine gpuanzahl reqgpus numgpu ngpu gpunum"},
        {"gpus gpu", "gpus gpu cards card accelerators accelerator"},
        {"id name gpu", "name host server node machine instance product productname plan model item configuration"},
        {"vram_gb", "vrampergpu vramgpu memorypergpu memoryforeachgpu gpumemorypergpu gpurampergpu vrampercard "
                    "memorypercard memorytotal"},
        {"total_vram_gb", "totalvram vramtotal totalgpumemory totalgpuram gpumemorytotal gpuramtotal"},
        {"vram_gb total_vram_gb", "vram gpuram gpumemory gpumem videomemory acceleratormemory gpuspeicher"},
        {"vcpus",
         "vcpus vcpu #vcpus vcpucount vcores threads cputhreads cpus #cpus ncpus numcpus cpucount reqcpus "
         "alloccpus cpucores cores #cores numcores ncores corecount numcpu ncpu numthreads nproc nprocs cpu kerne"},
        {"ram_gb", "ram systemram systemmemory instancememory hostmemory hostram cpuram cpumemory mainmemory totalram "
                   "maxmem maxmemory peakmem peakmemory arbeitsspeicher"},
        {"ram_gb vram_gb", "memory mem reqmem speicher"},
        {"disk_gb", "disk disksize diskspace storage localstorage localdisk nvme ssd nvmestorage scratch "
                    "scratchdisk scratchspace scratchstorage tempdisk localssd localnvme"},
        {"gpu_watts", "powerlimit powermaxlimit gputdp tdppergpu powerpergpu"},
        {"watts", "watts watt power powerdraw maxpower powerconsumption wattage leistung"},
        {"watts gpu_watts", "tdp gpupower"},
        {"stock", "stock instock qtyavail qtyavailable quantityavailable available availableunits unitsavailable "
                  "availability verf\u00fcgbar"},
        {"stock count",
         "instances nodes servers machines #nodes #servers #instances #machines copies replicas runs "
         "howmany frames #jobs numjobs njobs jobcount numberofjobs numberofmachines numberofnodes numberofservers"},
        {"stock count gpus", "count qty quantity units anzahl menge"},
        {"hours minutes seconds", "hours elapsed duration runtime walltime timelimit time dauer laufzeit"},
        {"minutes", "minutes mins minutesperframe minsperframe"},
        {"seconds", "seconds secs"},
        {"start", "start starttime started startedat"},
        {"provider", "provider cloud cloudprovider vendor supplier anbieter fournisseur"},
        {"region", "region datacentre datacenter location place city dc standort rechenzentrum"},
        {"os", "os ostype operatingsystem platform platformdetails"},
        {"zone", "zone availabilityzone az"},
        {"country", "country countrycode land pays"},
        {"market", "market purchaseoption lifecycle"},
        {"currency", "currency ccy w\u00e4hrung devise"},
        {"price_per", "priceper priceunit billingunit billingperiod billing per unit period"},
        {"min_hours", "minhours minimumhours minimumterm minterm minimumcommitment mindestlaufzeit"},
        {"driver", "driver driverversion"},
        {"cuda", "cuda cudaversion"},
        {"compute_capability", "computecapability computecap"},
        {"card", "index gpuindex"},
    };
    return table;
}

/// "RAM (in GB)" is "ram", "GPU(s)" is "gpus", and "Est. runtime" is "runtime".
std::string withoutUnits(std::string_view heading)
{
    constexpr std::string_view units =
        "in gb gib mb mib tb tib kb go w kw watts h hr hrs hours min minutes s sec seconds "
        "days weeks months years needed required requested";
    std::vector<std::string> words = lowerWords(replaced(heading, "(s)", "s"));
    while (words.size() > 1 && isAmong(words.back(), units)) words.pop_back();
    if (words.size() > 1 && isAmong(words.front(), "gb gib est estimated expected approx required requested"))
        words.erase(words.begin());
    return joined(words, "");
}

} // namespace

HeadingSense senseOf(std::string_view heading)
{
    static const auto senses = [] {
        std::map<std::string, HeadingSense, std::less<>> all;
        for (const Spellings& row : spellings()) {
            const std::vector<std::string_view> targets = split(row.targets, " ");
            for (const std::string_view spelling : split(row.headings, " "))
                all.emplace(spelling, HeadingSense{{targets.begin(), targets.end()}, all.size() + 1});
        }
        return all;
    }();
    constexpr std::size_t longestHeading = 100;
    if (heading.size() > longestHeading) return {};
    // Muster's own key, written as Muster writes it, has no other meaning.
    const bool isKey = std::ranges::any_of(importKinds, [&](ImportKind kind) { return targetWithKey(kind, heading); });
    if (isKey && contains(heading, "_")) return {{std::string(heading)}};
    for (const std::string& spelling : {joined(lowerWords(heading), ""), withoutUnits(heading)})
        if (const auto found = senses.find(spelling); found != senses.end()) return found->second;
    const std::string key = fieldKey(heading);
    if (key != "price" && (builtInField(key) || key == "where")) return {{key}};
    // A heading may be the very title under which the dialog offers its field.
    static const auto titles = [] {
        std::map<std::string, std::string> all;
        for (const ImportKind kind : importKinds)
            for (const Target& target : targetsFor(kind))
                if (target.measure != Measure::Price && !isAmong(target.key, "ignore own conditions"))
                    all.emplace(folded(target.title), target.key);
        return all;
    }();
    if (const auto found = titles.find(folded(trimmed(heading))); found != titles.end()) return {{found->second}};
    const std::vector<std::string> words = lowerWords(heading);
    if (words.size() > 2 && isAmong(words[0], "time runtime duration") && isAmong(words[1], "per each"))
        return senses.find("duration")->second;
    // Stock that is passed over would let a plan rent what is not there.
    const bool isAvailability =
        std::ranges::any_of(words, [](const std::string& word) { return isAmong(word, "available avail stock"); });
    const bool isOfMachines = std::ranges::any_of(words, [](const std::string& word) {
        return isAmong(word, "nodes servers machines instances units systems hosts");
    });
    return isAvailability && isOfMachines ? senses.find("instock")->second : HeadingSense();
}

bool isKnownHeading(std::string_view cell)
{
    if (parseNumber(cell)) return false;
    if (!senseOf(cell).targets.empty()) return true;
    const PriceWords words(cell.substr(0, 100));
    return words.namesPrice && !words.hasOtherWords;
}

} // namespace muster
