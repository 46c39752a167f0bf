#include "engine/market/snapshot.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"

#include <functional>
#include <future>
#include <set>

namespace muster {
namespace {

/// A live source lists a card or type wherever it can be had, so a catalog's other rows for it are stale.
MarketPtr withoutTypesOf(const MarketPtr& catalog, const Market& live)
{
    const auto typeOf = [](const Market& market, Row row) {
        return std::pair(market.text(field::Provider, row),
                         market.text(market.column(field::Gpu).has(row) ? field::Gpu : field::InstanceType, row));
    };
    std::set<std::pair<std::string_view, std::string_view>> types;
    for (Row row = 0; row < live.size(); ++row) types.insert(typeOf(live, row));
    const RowSet kept = RowSet::where(catalog->size(), [&](Row row) { return !types.contains(typeOf(*catalog, row)); });
    return kept.count() == catalog->size() ? catalog : std::make_shared<const Market>(catalog->selected(kept.rows()));
}

MarketPtr allOffers(std::vector<Source> sources)
{
    const auto isLive = [](const Source& source) { return source.info.kind == SourceKind::Live; };
    const auto hasOffers = [](const Source& source) { return source.market->size() > 0; };
    if (std::ranges::none_of(sources, hasOffers)) return sources.empty() ? Source().market : sources.front().market;
    std::erase_if(sources, std::not_fn(hasOffers));
    if (sources.size() == 1) return sources.front().market;

    std::ranges::stable_sort(sources, {}, isLive);
    for (Source& source : sources)
        for (const Source& other : sources)
            if (source.info.kind == SourceKind::Catalog && isLive(other))
                source.market = withoutTypesOf(source.market, *other.market);
    return std::make_shared<const Market>(concatenated(marketsOf(sources)).withoutRepeats());
}

void appendRunning(Snapshot& snapshot, const Market& running)
{
    std::vector<Column> columns = running.columns();
    snapshot.runningCounts.assign(running.size(), 1);
    if (const auto id = running.find("count")) {
        const Column& counts = running.column(*id);
        for (Row row = 0; row < running.size(); ++row) {
            const double count = counts.has(row) ? parseNumber(counts.exactText(row)).value_or(-1) : 1;
            if (count < 0 || count > limits::need || count != std::floor(count))
                refuse("running instance {}: the count {} is not a whole number from 0 to {}", running.label(row),
                       inQuotes(counts.exactText(row)), groupedNumber(limits::need));
            snapshot.runningCounts[row] = count;
        }
        columns.erase(columns.begin() + *id);
    }
    const Market withoutCounts(std::move(columns), running.size());
    snapshot.market = std::make_shared<const Market>(concatenated({snapshot.market.get(), &withoutCounts}));
}

decltype(Snapshot::nameKeys) nameKeysOf(const Market& market)
{
    const Column& providers = market.column(field::Provider);
    std::vector<Code> codes(providers.dictionary->size());
    std::iota(codes.begin(), codes.end(), 0);
    std::ranges::sort(codes, {}, [&](Code code) { return providers.dictionary->text(code); });
    std::vector<Code> places(codes.size());
    for (Code place = 0; place < codes.size(); ++place) places[codes[place]] = place;

    decltype(Snapshot::nameKeys) keys(market.size());
    for (Row row = 0; row < market.size(); ++row) {
        const std::string_view id = market.text(field::Id, row);
        std::uint64_t start = 0;
        for (std::size_t byte = 0; byte < sizeof start; ++byte)
            start = start << 8 | (byte < id.size() ? static_cast<unsigned char>(id[byte]) : 0U);
        keys[row] = {places[providers.code(row)], start};
    }
    return keys;
}

void groupForTail(Snapshot& snapshot)
{
    const Market& market = *snapshot.market;
    const Row size = market.size();
    Groups& models = snapshot.models;
    models = {std::vector<int>(size, Groups::none), 4};
    snapshot.offers.forEach([&](Row row) {
        models.ofRow[row] = (snapshot.spot.contains(row) ? 1 : 0) + (market.number(field::Gpus, row) > 0 ? 2 : 0);
    });
    for (const FieldId id : {field::Gpu, field::VramGb})
        models = splitBy(std::move(models), groupsOf(market.column(id), size));

    Groups groups = models;
    for (Row row = 0; row < size; ++row)
        if (snapshot.owned.contains(row) || snapshot.catalog.contains(row) || !(market.number(field::Gpus, row) > 0))
            groups.ofRow[row] = Groups::none;

    Groups entrants = snapshot.machines;
    for (Row row = 0; row < size; ++row) {
        if (groups.of(row) == Groups::none)
            entrants.ofRow[row] = Groups::none;
        else if (entrants.of(row) == Groups::none)
            entrants.ofRow[row] = entrants.count++;
    }
    snapshot.tailEntrants = splitBy(std::move(entrants), groups);
    snapshot.tailGroups = std::move(groups);
}

} // namespace

std::vector<const Market*> marketsOf(const std::vector<Source>& sources)
{
    std::vector<const Market*> markets(sources.size());
    std::ranges::transform(sources, markets.begin(), [](const Source& source) { return source.market.get(); });
    return markets;
}

bool Snapshot::isInvented() const
{
    return std::ranges::any_of(sources, [](const SourceInfo& source) { return source.kind == SourceKind::Sample; });
}

SnapshotPtr makeSnapshot(const std::vector<Source>& sources, const MarketPtr& running)
{
    const auto snapshot = std::make_shared<Snapshot>();
    for (const Source& source : sources) snapshot->sources.push_back(source.info);
    snapshot->market = allOffers(sources);
    snapshot->offerCount = snapshot->market->size();
    if (running && running->size() > 0) appendRunning(*snapshot, *running);

    const Market& market = *snapshot->market;
    const Row size = market.size();
    snapshot->offers = RowSet::firstRows(size, snapshot->offerCount);
    snapshot->spot = market.rowsWith(field::Market, "spot");
    snapshot->owned = market.rowsWith(field::Kind, "owned");
    snapshot->catalog = market.rowsWith(field::Kind, "catalog");
    const Groups providers = groupsOf(market.column(field::Provider), size);
    snapshot->machines = splitBy(groupsOf(market.column(field::Machine), size), providers);
    auto cards = std::async(std::launch::async, [&] { return CardClaims(market, snapshot->machines); });
    snapshot->hosts = splitBy(groupsOf(market.column(field::Host), size), providers);
    groupForTail(*snapshot);
    snapshot->nameKeys = nameKeysOf(market);
    snapshot->cards = cards.get();
    return snapshot;
}

} // namespace muster
