#pragma once

#include "engine/market/price_doubts.h"
#include "support/field_values.h"
#include "support/fixtures.h"

namespace muster::test {

inline constexpr std::string_view usualHeadings =
    "InstanceType,AcceleratorName,AcceleratorCount,GpuInfo,Region,Price,SpotPrice";

inline Source catalog(const std::string& cloud, std::string_view rows, std::string_view headings = usualHeadings)
{
    return offersFrom(fmt::format("{}\n{}\n", headings, rows), cloud + "/vms.csv");
}

inline Source gcp(std::string_view rows)
{
    return catalog("gcp", rows,
                   "InstanceType,vCPUs,MemoryGiB,AcceleratorName,AcceleratorCount,AvailabilityZone,Price,SpotPrice");
}

inline Source gpuhunt(const std::string& provider, std::string_view rows)
{
    return offersFrom(
        fmt::format("instance_name,location,price,cpu,memory,gpu_count,gpu_name,gpu_memory,spot,disk_size,"
                    "gpu_vendor,flags,cpu_arch,provider_data\n{}\n",
                    rows),
        provider + ".csv");
}

inline std::string offersOf(const Source& source, std::string_view keys)
{
    std::vector<std::string> offers;
    for (Row row = 0; row < source.market->size(); ++row) offers.push_back(fieldsOf(*source.market, row, keys));
    return joined(offers, "; ");
}

inline std::string doubtsOf(const Market& market)
{
    constexpr std::array names = {"-", "median", "card", "charge"};
    std::vector<std::string> doubts;
    for (Row row = 0; row < market.size(); ++row) {
        const bool isDoubtful = doubtfulPrices(market).contains(row);
        doubts.emplace_back(isDoubtful == priceDoubtOf(market, row).empty()
                                ? "inconsistent"
                                : names.at(static_cast<std::size_t>(priceDoubtKindOf(market, row))));
    }
    return joined(doubts, " ");
}

} // namespace muster::test
