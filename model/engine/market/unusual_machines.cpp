#include "engine/market/unusual_machines.h"

#include "engine/base/text.h"
#include "engine/base/version_number.h"
#include "engine/base/words.h"
#include "engine/hardware/gpu_models.h"
#include "engine/hardware/instance_types.h"

namespace muster {
namespace {

constexpr double leastVcpusForEachGpu = 2;
constexpr double leastRamGbForEachGpu = 7;
constexpr std::string_view leastComputeCapability = "7.5";
constexpr double leastDownloadMbps = 100;

/// Asks `holds` once for each of the column's texts. A row with no text does not hold.
template <typename Predicate>
RowSet rowsWhoseText(const Market& market, FieldId id, Predicate holds)
{
    const Column& column = market.column(id);
    RowSet codes(column.dictionary->size());
    for (Code code = 1; code < column.dictionary->size(); ++code)
        if (holds(column.dictionary->text(code))) codes.insert(code);
    if (codes.count() == 0) return RowSet(market.size());
    return RowSet::where(market.size(), [&](Row row) { return codes.contains(column.code(row)); });
}

RowSet rowsAmong(const Market& market, FieldId id, std::string_view values)
{
    return rowsWhoseText(market, id, [&](std::string_view text) { return isAmong(folded(text), values); });
}

RowSet thinHostsIn(const Market& market)
{
    return RowSet::where(market.size(), [&](Row row) {
        const double gpus = market.number(field::Gpus, row);
        return gpus > 0 && (market.number(field::Vcpus, row) < leastVcpusForEachGpu * gpus ||
                            market.number(field::RamGb, row) < leastRamGbForEachGpu * gpus);
    });
}

RowSet gpuSlicesIn(const Market& market)
{
    const Column& gpus = market.column(field::Gpus);
    // RunPod counts a partition of a card as one GPU, under a name of its own.
    return RowSet::where(market.size(), [&](Row row) { return gpus.number(row) > 0 && gpus.number(row) < 1; }) |
           rowsWhoseText(market, field::Gpu, [](std::string_view gpu) { return gpu.ends_with(" MIG"); });
}

RowSet oldGpusIn(const Market& market)
{
    return rowsWhoseText(market, field::ComputeCapability, [](std::string_view text) {
        const auto capability = parseVersion(text);
        return capability && capability < parseVersion(leastComputeCapability);
    });
}

bool isArm(std::string_view architecture) { return usualArchitecture(folded(architecture)) == "arm64"; }

} // namespace

UnusualMachines::UnusualMachines(const Market& market)
    : arm(rowsWhoseText(market, field::CpuArch, isArm)), burstable(rowsAmong(market, field::Burstable, "true yes")),
      thinHosts(thinHostsIn(market)), gpuSlices(gpuSlicesIn(market)), oldGpus(oldGpusIn(market)),
      withoutCuda(rowsWhoseText(market, field::Gpu, isKnownNotToRunCuda)),
      unverified(rowsAmong(market, field::Verification, "unverified deverified")),
      slowLinks(RowSet::where(market.size(),
                              [&](Row row) { return market.number(field::DownloadMbps, row) < leastDownloadMbps; }))
{
}

} // namespace muster
