#pragma once

#include "engine/plan/plan.h"
#include "engine/ranking/assumptions.h"

#include <ctime>
#include <variant>

namespace muster {

/// What a reader of a plan could otherwise take for granted. A source is named by its place in the snapshot.
namespace notice {

struct SourceFailed {
    std::size_t source;
};
/// What a reader had to say of its file or reply.
struct SourceNote {
    std::size_t source;
    std::size_t note;
};
/// What a source with picks covers, and which of its rows it left out.
struct Coverage {
    std::size_t source;
};
struct RepeatedId {
    std::size_t source;
};
struct MaybeBid {
    std::size_t source;
};
struct OlderListing {
    std::size_t source;
};
struct ForeignCurrency {
    std::string currency;
    Row offers;
};
struct UnstatedField {
    std::size_t source;
    std::vector<FieldId> fields;
};
struct StalePrices {
    std::size_t source;
    std::int64_t seconds;
};

/// What could not be applied of the accounts or of an offer's terms.
struct TermsNote {
    std::size_t note;
};
/// One field of a quote's terms, such as `currency`, has an effect on so many offers.
struct QuoteTerms {
    FieldId field;
    Row offers;
};
/// A pick is billed for longer than it is used.
struct LeastTerm {
    std::size_t place;
};
/// The time that a pick's downloads take is not counted, and matters.
struct SlowDownload {
    Row pick;
    double hours;
};
/// The picks charge for disk, and the policy asks for none.
struct NoDisk {};
struct ProviderPrices {};
struct SustainedUse {};
/// A quota that the fleet fills. Its place is among the ranking's.
struct QuotaReached {
    std::size_t quota;
};
/// Spot offers are rejected for lack of a lifetime.
struct NoLifetime {
    Row offers;
};
struct RestartsPriced {};
struct ClusterOnSpot {};

struct QueryHint {
    std::string text;
};
struct RuleOnPicked {
    std::size_t rule;
};
struct SmallDisk {};

struct RunningBreaksConstraint {
    std::size_t constraint;
    double instances;
};
struct RunningUncounted {
    Lever lever;
};
struct RunningOverLimit {
    Lever lever;
};
/// A running instance lacks this field of `same`.
struct RunningLacksField {
    Row row;
    FieldId field;
};
struct RunningWithoutProvider {};
/// So many rows of running instances got no price from the catalogs for one cause. `first` is one of them.
struct RunningUnmatched {
    UnmatchedInstance first;
    Row rows;
};
struct RunningOverBudget {
    double excess;
};

struct SavedPlanDiffers {};
struct DilutedShare {
    RuleUse use;
};
struct Spot {};
struct UnknownAvailability {};
struct AssumedPrices {};
struct MixedArchitecture {};
/// All of the fleet is ARM, and the policy did not ask for that.
struct ArmHosts {};
struct Burstable {
    double instances;
};
struct UnverifiedHosts {
    double instances;
};
struct Caveat {
    Row pick;
};
struct PriceOutlier {
    Row pick;
    double median;
};
struct ManyInstances {
    Pick pick;
};
struct NoFabric {
    bool isUnknown;
};

/// So many instances are leased for jobs of a few minutes.
struct ShortLeases {
    double instances;
};
struct EstimatedRate {};
struct BorrowedRate {};
/// The fleet's speeds are worked out from the model's shape.
struct ModelRate {};
/// What is left of a pick's memory is within the error of the formula.
struct TightMemory {
    Row pick;
};
/// The limit on latency is under twice a pick's fastest step, where the estimate is least sure.
struct TightLatency {
    Row pick;
};
struct LongContext {};
/// The curve has more distinct amounts than levels.
struct RaisedCurve {};
/// Under a curve, a pick cannot follow it.
struct HeldThroughout {};
struct UsualDiscount {};
/// A purchase is picked, and electricity has no price.
struct FreeElectricity {};
struct LinearScaling {};
struct Unrated {
    Row offers;
    /// An offer of the model that is most worth measuring.
    std::optional<Row> promising;
};
/// So many jobs want a GPU, and nothing says which cards will do.
struct AnyGpu {
    double jobs;
};
/// Jobs that are kept together mostly hand files to each other, in an order that the plan does not keep.
struct AnyOrder {};
struct UnplacedJob {
    std::size_t job;
};
/// Owned machines that take no job for lack of a field.
struct OwnedLacksField {
    FieldId field;
    Row machines;
};
/// The same of offers that keep the constraints.
struct OffersLackField {
    FieldId field;
    Row offers;
};

} // namespace notice

using Notice = std::variant<
    notice::SourceFailed, notice::SourceNote, notice::Coverage, notice::RepeatedId, notice::MaybeBid,
    notice::OlderListing, notice::ForeignCurrency, notice::UnstatedField, notice::StalePrices, notice::QueryHint,
    notice::RuleOnPicked, notice::SmallDisk, Uncosted, notice::RunningBreaksConstraint, notice::RunningUncounted,
    notice::RunningOverLimit, notice::RunningLacksField, notice::RunningWithoutProvider, notice::RunningOverBudget,
    notice::SavedPlanDiffers, notice::DilutedShare, notice::Spot, notice::UnknownAvailability, notice::AssumedPrices,
    notice::MixedArchitecture, notice::Burstable, notice::Caveat, notice::PriceOutlier, notice::ManyInstances,
    notice::NoFabric, notice::EstimatedRate, notice::BorrowedRate, notice::LinearScaling, notice::Unrated,
    notice::UnplacedJob, notice::OwnedLacksField, notice::TermsNote, notice::QuoteTerms, notice::LeastTerm,
    notice::ProviderPrices, notice::QuotaReached, notice::NoLifetime, notice::RestartsPriced, notice::ClusterOnSpot,
    notice::ArmHosts, notice::SustainedUse, notice::SlowDownload, notice::NoDisk, notice::UnverifiedHosts,
    notice::ShortLeases, notice::RunningUnmatched, notice::OffersLackField, notice::ModelRate, notice::TightMemory,
    notice::TightLatency, notice::LongContext, notice::RaisedCurve, notice::HeldThroughout, notice::UsualDiscount,
    notice::FreeElectricity, notice::AnyGpu, notice::AnyOrder>;
using Notices = std::vector<Notice>;

/// Those of the sources first, then of the policy, then of the fleet. `now` is a Unix time.
Notices noticesOf(const Plan& plan, std::int64_t now = std::time(nullptr));

void addSourceNotices(const Plan& plan, std::int64_t now, Notices& notices);
void addWorkNotices(const Plan& plan, Notices& notices);
void addJobNotices(const Plan& plan, Notices& notices);
void addBillNotices(const Plan& plan, Notices& notices);
void addPickNotices(const Plan& plan, Notices& notices);

} // namespace muster
