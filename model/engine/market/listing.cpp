#include "engine/market/listing.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"

#include <unordered_map>

namespace muster {
namespace {

std::vector<Row> namesakesIn(const Listing& listing)
{
    if (listing.runningCounts.empty()) return {};
    const Market& market = *listing.market;
    const Column& ids = market.column(field::Id);
    std::unordered_map<std::string, Row> firstOfName;
    RowSet runningIds(ids.dictionary->size());
    for (Row row = listing.offerCount; row < listing.size(); ++row) {
        firstOfName.try_emplace(market.identity(row), row);
        runningIds.insert(ids.code(row));
    }
    for (Row row = 0; row < listing.offerCount; ++row)
        if (runningIds.contains(ids.code(row)) && firstOfName.contains(market.identity(row)))
            firstOfName[market.identity(row)] = row;
    std::vector<Row> namesakes;
    for (Row row = listing.offerCount; row < listing.size(); ++row)
        namesakes.push_back(firstOfName.at(market.identity(row)));
    return namesakes;
}

void groupForTail(Listing& listing)
{
    const Market& market = *listing.market;
    const Row size = market.size();
    Groups& models = listing.models;
    models = {std::vector<int>(size, Groups::none), 4};
    listing.offers.forEach([&](Row row) {
        models.ofRow[row] = (listing.spot.contains(row) ? 1 : 0) + (market.number(field::Gpus, row) > 0 ? 2 : 0);
    });
    for (const FieldId id : {field::Gpu, field::VramGb})
        models = splitBy(std::move(models), groupsOf(market.column(id), size));

    listing.tailCandidates = (listing.offers - listing.owned - listing.catalog - listing.purchased) &
                             RowSet::where(size, [&](Row row) { return market.number(field::Gpus, row) > 0; });
    Groups groups = models;
    for (Row row = 0; row < size; ++row)
        if (!listing.tailCandidates.contains(row)) groups.ofRow[row] = Groups::none;

    Groups entrants = listing.machines;
    for (Row row = 0; row < size; ++row) {
        if (groups.of(row) == Groups::none)
            entrants.ofRow[row] = Groups::none;
        else if (entrants.of(row) == Groups::none)
            entrants.ofRow[row] = entrants.count++;
    }
    listing.tailEntrants = splitBy(std::move(entrants), groups);
    listing.tailGroups = std::move(groups);
}

} // namespace

const SourceInfo* Listing::sourceOf(Row row) const
{
    row = listedAs(row);
    const auto found = std::ranges::find_if(
        sources, [&](const SourceInfo& each) { return row >= each.firstRow && row - each.firstRow < each.rowCount; });
    return found == sources.end() ? nullptr : &*found;
}

std::string_view Listing::caveatOf(Row row) const
{
    const std::optional<FieldId> id = catalog.contains(row) ? market->find("caveat") : std::nullopt;
    return id ? market->text(*id, row) : std::string_view();
}

bool Listing::isInvented() const
{
    return std::ranges::any_of(sources, [](const SourceInfo& source) { return source.kind == SourceKind::Sample; });
}

void Listing::appendRunning(const Market& running)
{
    std::vector<Column> columns = running.columns();
    runningCounts.assign(running.size(), 1);
    if (const auto id = running.find("count")) {
        const Column& counts = running.column(*id);
        for (Row row = 0; row < running.size(); ++row) {
            const double count = counts.has(row) ? parseNumber(counts.exactText(row)).value_or(-1) : 1;
            if (count < 0 || count > limits::need || count != std::floor(count))
                refuse("running instance {}: the count {} is not a whole number from 0 to {}", running.label(row),
                       inQuotes(counts.exactText(row)), groupedNumber(limits::need));
            runningCounts[row] = count;
        }
        columns.erase(columns.begin() + *id);
    }
    const Market withoutCounts(std::move(columns), running.size());
    market = std::make_shared<const Market>(concatenated({market.get(), &withoutCounts}));
}

void Listing::group()
{

    offers = RowSet::firstRows(size(), offerCount);
    spot = market->rowsWith(field::Market, "spot");
    owned = market->rowsWith(field::Kind, "owned");
    catalog = market->rowsWith(field::Kind, "catalog");
    purchased = market->rowsWith(field::Market, "purchase");
    committed = purchased | market->rowsWith(field::Market, "reserved");
    const Groups providers = groupsOf(market->column(field::Provider), size());
    machines = splitBy(groupsOf(market->column(field::Machine), size()), providers);
    hosts = splitBy(groupsOf(market->column(field::Host), size()), providers);
    namesakes = namesakesIn(*this);
    groupForTail(*this);
    cards = CardClaims(*market, machines);
}

} // namespace muster
