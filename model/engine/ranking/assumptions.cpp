#include "engine/ranking/assumptions.h"

namespace muster {
namespace {

struct Assumption {
    FieldId field;
    std::optional<double> Policy::*assumed;
    double value;
};

constexpr std::array<Assumption, 4> usualAssumptions = {{
    {field::DiskPrice, &Policy::assumeDiskPrice, 0.1},
    {field::DownloadPrice, &Policy::assumeDownloadPrice, 0},
    {field::UploadPrice, &Policy::assumeUploadPrice, 0.09},
    {field::DownloadMbps, &Policy::assumeDownloadMbps, 1000},
}};

const Assumption& assumptionFor(FieldId id) { return *std::ranges::find(usualAssumptions, id, &Assumption::field); }

} // namespace

Uncosted Uncosted::in(const Ranking& ranking)
{
    RowSet rejected = ranking.failingOnly(*ranking.findCheck(CheckKind::UnknownCost, 0));
    // An offer with no disk price stays eligible, but can take no job that needs disk.
    if (ranking.policy.plansJobs) rejected = std::move(rejected) | ranking.eligible;
    rejected = std::move(rejected) - ranking.snapshot().owned;
    const Column& price = ranking.table.column(field::Price);
    Uncosted found;
    RowSet helped(rejected.size());
    const CostModel model = ranking.costModel();
    for (const FieldId id : model.unassumedFields()) {
        RowSet lacking(rejected.size());
        rejected.forEach([&](Row row) {
            if (price.has(row) && model.lacks(id, row)) lacking.insert(row);
        });
        if (lacking.count() > 0) found.fields.push_back(id);
        helped = std::move(helped) | lacking;
    }
    found.offers = helped.count();
    return found;
}

double Uncosted::usualValue(FieldId id) { return assumptionFor(id).value; }

void Uncosted::assumeIn(Policy& policy) const
{
    for (const FieldId id : fields) policy.*assumptionFor(id).assumed = assumptionFor(id).value;
}

} // namespace muster
