#include "engine/query/vast_names.h"

#include "engine/base/text.h"
#include "engine/query/field_names.h"

#include <algorithm>
#include <map>

namespace muster {
namespace {

void daysToHours(Comparison& comparison)
{
    for (Literal& value : comparison.values) value.text = fmt::format("{:.12g}", numberIn(value) * 24);
}

void hundredthsToVersion(Comparison& comparison)
{
    for (Literal& value : comparison.values)
        if (const double hundredths = numberIn(value); hundredths >= 100)
            value.text =
                fmt::format("{:.0f}.{:.0f}{}", std::floor(hundredths / 100),
                            std::floor(std::fmod(hundredths, 100) / 10), std::fmod(hundredths, 10) == 0 ? "" : ".1");
}

void unpackDriver(Comparison& comparison)
{
    for (Literal& value : comparison.values)
        if (value.text.size() == 9 && !contains(value.text, "."))
            value.text =
                fmt::format("{}.{}.{}", value.text.substr(0, 3), value.text.substr(3, 3), value.text.substr(6));
}

std::optional<bool> flagIn(const Literal& literal)
{
    const std::string word = folded(literal.text);
    if (word == "true" || word == "1") return true;
    return word == "false" || word == "0" ? std::optional(false) : std::nullopt;
}

/// Turns `name=true` into a test for `value`, with `whenTrue` as its operator.
void flagToValue(Comparison& comparison, std::string_view value, Operator whenTrue)
{
    if (comparison.values.empty()) return;
    const auto flag = flagIn(comparison.values.front());
    const bool isEquality = comparison.op == Operator::In || comparison.op == Operator::NotIn;
    if (!isEquality || comparison.values.size() != 1 || !flag)
        throw QueryError(comparison.values.front().span, comparison.field.text + " takes =true or =false");
    const bool wanted = *flag == (comparison.op == Operator::In);
    comparison.op = wanted == (whenTrue == Operator::In) ? Operator::In : Operator::NotIn;
    comparison.values.front().text = value;
}

struct Alias {
    std::string_view key;
    void (*convert)(Comparison&) = nullptr;
};

const std::map<std::string_view, Alias>& vastAliases()
{
    static const std::map<std::string_view, Alias> aliases = {
        {"dph_base", {"price"}},
        {"dph", {"dph_total"}},
        {"storage_cost", {"disk_price"}},
        {"inet_down_cost", {"download_price"}},
        {"inet_up_cost", {"upload_price"}},
        {"gpu_name", {"gpu"}},
        {"num_gpus", {"gpus"}},
        {"gpu_ram", {"vram_gb"}},
        {"compute_cap", {"compute_capability", hundredthsToVersion}},
        {"cpu_cores_effective", {"vcpus"}},
        {"cpu_ram", {"ram_gb"}},
        {"disk_space", {"disk_gb"}},
        {"cuda_max_good", {"cuda"}},
        {"cuda_vers", {"cuda"}},
        {"driver_version", {"driver", unpackDriver}},
        {"driver_vers", {"driver", unpackDriver}},
        {"host_id", {"host"}},
        {"machine_id", {"machine"}},
        {"geolocation", {"country"}},
        {"reliability2", {"reliability"}},
        {"inet_down", {"download_mbps"}},
        {"inet_up", {"upload_mbps"}},
        {"duration", {"hours_left", daysToHours}},
        {"total_flops", {"tflops"}},
        {"rental_type", {"market"}},
        {"type", {"market"}},
        {"ask_contract_id", {"id"}},
        {"dlperf_usd", {"dlperf_per_dphtotal"}},
        {"flops_usd", {"flops_per_dphtotal"}},
        {"display_active", {"gpu_display_active"}},
        {"verified", {"verification", [](Comparison& flag) { flagToValue(flag, "verified", Operator::In); }}},
        {"rentable", {"stock", [](Comparison& flag) { flagToValue(flag, "0", Operator::NotIn); }}},
    };
    return aliases;
}

} // namespace

std::span<const VastExtra> vastExtras()
{
    static const std::vector<VastExtra> extras = {
        {"bw_nvlink"},      {"cluster_id"},
        {"cpu_arch"},       {"cpu_cores"},
        {"cpu_ghz"},        {"cpu_name"},
        {"datacenter"},     {"direct_port_count"},
        {"disk_bw"},        {"dlperf_per_dphtotal"},
        {"external"},       {"flops_per_dphtotal"},
        {"gpu_arch"},       {"gpu_display_active"},
        {"gpu_frac"},       {"gpu_lanes"},
        {"gpu_max_power"},  {"gpu_max_temp"},
        {"gpu_mem_bw"},     {"gpu_total_ram", 1000},
        {"has_avx"},        {"hosting_type"},
        {"min_bid"},        {"os_version"},
        {"pci_gen"},        {"pcie_bw"},
        {"rented"},         {"static_ip"},
        {"ubuntu_version"}, {"vms_enabled"},
    };
    return extras;
}

bool isVastExtra(std::string_view key) { return std::ranges::count(vastExtras(), key, &VastExtra::key) > 0; }

void translateVastName(Comparison& comparison)
{
    const auto alias = vastAliases().find(comparison.field.text);
    if (alias == vastAliases().end()) return;
    if (alias->second.convert) alias->second.convert(comparison);
    comparison.field.text = alias->second.key;
}

void spellFlagsAsIn(const Column& column, Comparison& comparison)
{
    const bool isList = comparison.op == Operator::In || comparison.op == Operator::NotIn;
    const bool isOurs = column.field.key == "burstable" || isVastExtra(column.field.key);
    for (std::size_t index = comparison.values.size(); index-- > 0;) {
        Literal value = comparison.values[index];
        const auto flag = flagIn(value);
        if (flag && column.field.isNumber()) {
            comparison.values[index].text = *flag ? "1" : "0";
        } else if (flag && isOurs && isList) {
            value.text = value.text.size() == 1 ? (*flag ? "true" : "false") : (*flag ? "1" : "0");
            const bool isListed = std::ranges::count(comparison.values, value.text, &Literal::text) > 0;
            if (!isListed && column.dictionary->find(value.text) != 0) comparison.values.push_back(value);
        }
    }
}

} // namespace muster
