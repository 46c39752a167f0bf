#include "engine/ranking/assumptions.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace muster {
namespace {

struct Usual {
    FieldId field;
    std::optional<double> Policy::*assumed;
    double value;
    std::string_view lacking;
    std::string_view words;
};

constexpr std::array<Usual, 4> usuals = {{
    {field::DiskPrice, &Policy::assumeDiskPrice, 0.1, "disk price", "disk at $0.10/GB-month"},
    {field::DownloadPrice, &Policy::assumeDownloadPrice, 0, "download price", "free download"},
    {field::UploadPrice, &Policy::assumeUploadPrice, 0.09, "upload price", "upload at $0.09/GB"},
    {field::DownloadMbps, &Policy::assumeDownloadMbps, 1000, "link speed", "a link of 1,000 Mbit/s"},
}};

const Usual& usualFor(FieldId id) { return *std::ranges::find(usuals, id, &Usual::field); }

std::string listed(const std::vector<FieldId>& fields, std::string_view Usual::*text, std::string_view separator)
{
    std::vector<std::string> parts;
    for (const FieldId id : fields) parts.emplace_back(usualFor(id).*text);
    return joined(parts, separator);
}

} // namespace

Uncosted Uncosted::in(const Ranking& ranking)
{
    const RowSet rejected =
        ranking.failingOnly(*ranking.findCheck(CheckKind::UnknownCost, 0)) - ranking.snapshot().owned;
    const Column& price = ranking.table.column(field::Price);
    Uncosted found;
    RowSet helped(rejected.size());
    for (const FieldId id : ranking.costModel().unassumedFields()) {
        const Column& figure = ranking.table.column(id);
        RowSet lacking(rejected.size());
        rejected.forEach([&](Row row) {
            if (price.has(row) && !figure.has(row)) lacking.insert(row);
        });
        if (lacking.count() > 0) found.fields.push_back(id);
        helped = std::move(helped) | lacking;
    }
    found.offers = helped.count();
    return found;
}

std::string Uncosted::warning() const
{
    return fmt::format("Left out for stating no {}: {} that might cost less. Assume a figure to include {}.",
                       listed(fields, &Usual::lacking, " or "), counted(offers, "offer"), offers == 1 ? "it" : "them");
}

std::string Uncosted::remedy() const { return "Assume " + listed(fields, &Usual::words, " and "); }

void Uncosted::assumeIn(Policy& policy) const
{
    for (const FieldId id : fields) policy.*usualFor(id).assumed = usualFor(id).value;
}

} // namespace muster
