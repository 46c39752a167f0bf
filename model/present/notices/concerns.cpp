#include "present/notices/concerns.h"

#include <map>

namespace muster {
namespace {

using Gists = std::map<std::size_t, Gist>;

template <typename... Kinds>
void addGist(Gists& all, Concern concern, const char* words)
{
    (all.emplace(Notice(Kinds{}).index(), Gist{concern, words}), ...);
}

/// By the notice's place in the variant. Four of these share a line of a small window, so each has about 18 letters.
const Gists& gists()
{
    static const Gists table = [] {
        using namespace notice;
        using enum Concern;
        Gists all;
        addGist<Caveat, PriceOutlier>(all, Price, "In doubt");
        addGist<StalePrices>(all, Price, "Out of date");
        addGist<AssumedPrices, ProviderPrices>(all, Price, "Partly estimated");
        addGist<UsualDiscount>(all, Price, "Discount assumed");
        addGist<SustainedUse>(all, Price, "Discount included");
        addGist<RestartsPriced>(all, Price, "Includes restarts");
        addGist<NoDisk>(all, Hardware, "No disk for data");
        addGist<FreeElectricity>(all, Price, "No electricity in it");
        addGist<LeastTerm>(all, Price, "Billed for longer");
        addGist<ShortLeases>(all, Price, "Very short leases");
        addGist<RaisedCurve>(all, Price, "Curve rounded up");
        addGist<HeldThroughout>(all, Price, "Billed while idle");
        addGist<QuoteTerms>(all, Price, "A quote's terms");
        addGist<TermsNote>(all, Price, "Terms not applied");
        addGist<RunningOverBudget>(all, Price, "Over budget in all");
        addGist<RunningUnmatched>(all, Price, "Partly unknown");
        addGist<Uncosted, ForeignCurrency, NoLifetime, UnstatedField, OlderListing, RepeatedId>(all, Price,
                                                                                                "Offers left out");
        addGist<SourceNote, Coverage>(all, Price, "About the sources");
        addGist<MaybeBid>(all, Price, "Taken for bids");

        addGist<UnknownAvailability>(all, Stock, "Not confirmed");
        addGist<ManyInstances>(all, Stock, "Check your quota");
        addGist<QuotaReached>(all, Stock, "Quota is full");
        addGist<Spot, ClusterOnSpot>(all, Stock, "Can be interrupted");
        addGist<RunningBreaksConstraint, RunningUncounted, RunningOverLimit, RunningLacksField, RunningWithoutProvider>(
            all, Stock, "Check what runs");

        addGist<ArmHosts>(all, Hardware, "ARM processors");
        addGist<MixedArchitecture>(all, Hardware, "ARM and x86");
        addGist<Burstable>(all, Hardware, "Shared cores");
        addGist<UnverifiedHosts>(all, Hardware, "Unverified hosts");
        addGist<NoFabric>(all, Hardware, "No fast network");
        addGist<SmallDisk>(all, Hardware, "Disk too small");
        addGist<TightMemory>(all, Hardware, "Memory is tight");
        addGist<AnyGpu>(all, Hardware, "Any card is taken");
        addGist<UnplacedJob>(all, Hardware, "A job has no place");
        addGist<OwnedLacksField, OffersLackField>(all, Hardware, "Figures missing");
        addGist<QueryHint>(all, Hardware, "Check a constraint");
        addGist<RuleOnPicked, DilutedShare>(all, Hardware, "Check a rule");

        addGist<EstimatedRate, ModelRate>(all, Speed, "Estimated");
        addGist<BorrowedRate>(all, Speed, "Measured by others");
        addGist<LinearScaling>(all, Speed, "May scale less well");
        addGist<AnyOrder>(all, Speed, "Jobs in any order");
        addGist<TightLatency>(all, Speed, "Latency is tight");
        addGist<LongContext>(all, Speed, "Long context");
        addGist<SlowDownload>(all, Speed, "Slow download");
        addGist<Unrated>(all, Speed, "Unknown for some");
        return all;
    }();
    return table;
}

} // namespace

std::string_view concernName(Concern concern)
{
    constexpr std::array<std::string_view, 4> names = {"Price", "Stock", "Hardware", "Speed"};
    return names[static_cast<std::size_t>(concern)];
}

Gist gistOf(const WordedNotice& notice)
{
    if (const auto found = gists().find(notice.notice.index()); found != gists().end()) return found->second;
    if (notice.topic == notice_topic::Risks) return {Concern::Stock, "At risk"};
    if (notice.topic == notice_topic::Estimates) return {Concern::Price, "Estimated"};
    return {Concern::Price, notice.isWarning() ? "Needs a look" : "A note"};
}

} // namespace muster
