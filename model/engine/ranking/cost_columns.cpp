#include "engine/ranking/cost_columns.h"

#include "engine/base/text.h"
#include "engine/launchers/reach.h"
#include "engine/query/matching.h"

#include <future>

namespace muster {
namespace {

template <typename Formula>
void defineNumbers(OfferTable& table, FieldId id, Formula formula)
{
    table.define(id, [formula, size = table.size()](Column& column) {
        column.numbers.resize(size);
        for (Row row = 0; row < size; ++row) column.numbers[row] = formula(row);
    });
}

/// Billing every offer is the largest part of an edit, so a second thread takes half of a large market.
template <typename Formula>
void defineInHalves(OfferTable& table, FieldId id, Formula formula)
{
    constexpr Row fewestForThread = 20'000;
    table.define(id, [formula, size = table.size()](Column& column) {
        column.numbers.resize(size);
        const auto fill = [&](Row first, Row end) {
            for (Row row = first; row < end; ++row) column.numbers[row] = formula(row);
        };
        auto later =
            std::async(size < fewestForThread ? std::launch::deferred : std::launch::async, fill, size / 2, size);
        fill(0, size / 2);
        later.get();
    });
}

double perGpu(double price, double gpus) { return gpus > 0 ? price / gpus : unknown; }

} // namespace

BillBasis billBasisOf(const OfferTable& table, const Policy& policy, std::vector<std::string>& hints)
{
    BillBasis basis = policy.billBasis();
    if (policy.launch.with != Launcher::Any) basis.launcherDiskGb = std::bind_front(leastDiskGb, policy.launch.with);
    const std::string& dataAt = policy.footprint.dataAt;
    if (dataAt.empty()) return basis;
    try {
        const Query query = parseQuery(dataAt);
        for (const FieldId id : fieldsUsed(query, table.market()))
            if (isComputed(id)) refuse("{} follows from the cost", table.field(id).key);
        basis.besideData = std::make_shared<const RowSet>(evaluate(query, table, hints).yes);
    } catch (const InputError& error) {
        refuse("cost.data_at {}: {}", inQuotes(dataAt), error.what());
    }
    return basis;
}

void limitByLinks(OfferTable& table, const Duty& duty)
{
    if (duty.dataGb + duty.resultsGb == 0) return;
    defineNumbers(table, field::Throughput, [duty, earlier = table](Row row) {
        const double rate = earlier.number(field::Throughput, row);
        if (!isKnown(rate) || earlier.listing().owned.contains(row)) return rate;
        return std::fmin(rate, std::fmin(workThrough(earlier.number(field::DownloadMbps, row), duty.dataGb, duty),
                                         workThrough(earlier.number(field::UploadMbps, row), duty.resultsGb, duty)));
    });
}

void derateForRestarts(OfferTable& table, const Snapshot& snapshot, const Policy& policy)
{
    const BillBasis basis = policy.billBasis();
    if (!basis.duty.servesThroughout || !basis.interruptions) return;
    const CostModel model(snapshot, table, basis, policy.hours);
    defineNumbers(table, field::Throughput, [model, earlier = table](Row row) {
        const std::optional<Interruptions> risk = model.interruptionsOf(row);
        return earlier.number(field::Throughput, row) * (risk ? knownOr(risk->availability(), 1) : 1);
    });
}

void defineCostColumns(Ranking& ranking, const RowSet& billed)
{
    OfferTable& table = ranking.table;
    const double hours = ranking.hours;
    const bool placesJobs = ranking.policy.traits().placesJobs;
    // The formulas run later, so each holds the table that it reads.
    const OfferTable earlier = table;
    const CostModel model = ranking.costModel();
    defineNumbers(table, field::Instances, [](Row) { return 1.0; });
    defineInHalves(table, field::Cost, [model, earlier, billed, hours, placesJobs](Row row) {
        if (!billed.contains(row)) return unknown;
        double cost = model.bill(row).total();
        // An offer on which the longest job would never be done can still take shorter ones.
        if (placesJobs && !isKnown(cost)) cost = model.bill(row, {.hours = hours, .includesRestarts = true}).total();
        return std::isfinite(cost) ? cost : unknown;
    });
    defineNumbers(table, field::DphTotal, [model, earlier](Row row) { return model.priceWithDisk(row); });

    const Column* cost = &table.column(field::Cost);
    const Column* gpus = &table.column(field::Gpus);
    const Column* price = &table.column(field::Price);
    defineNumbers(table, field::EffectivePrice, [=](Row row) { return cost->number(row) / hours; });
    defineNumbers(table, field::GpuPrice,
                  [=](Row row) { return perGpu(cost->number(row) / hours, gpus->number(row)); });
    defineNumbers(table, field::ListedGpuPrice, [=](Row row) { return perGpu(price->number(row), gpus->number(row)); });
}

} // namespace muster
