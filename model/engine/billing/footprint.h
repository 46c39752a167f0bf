#pragma once

#include "engine/base/row_set.h"
#include "engine/billing/interruptions.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace muster {

/// A setting whose default depends on other settings. Empty until the user states it.
template <typename Value>
using Stated = std::optional<Value>;

/// About what vLLM's image or a training image takes, unpacked, beside the system.
inline constexpr double gpuSoftwareGb = 40;

/// What each instance takes besides its rent, and the prices to use where an offer states none.
struct Footprint {
    double imageGb = 0;
    double downloadGb = 0;
    double uploadGb = 0;
    Stated<double> statedDiskGb;
    bool billSetupTime = true;
    double bidMarkup = 0;
    double electricityPrice = 0;
    bool providerPrices = true;
    std::optional<double> assumeDiskPrice = 0.1;
    std::optional<double> assumeDownloadPrice = 0.0;
    std::optional<double> assumeUploadPrice = 0.09;
    std::optional<double> assumeDownloadMbps = 1000.0;
    /// A query for the offers that are beside the user's data; empty where taking it anywhere is free.
    std::string dataAt;
    double dataOutPrice = 0.09;

    /// No setting: a model's weights, which `Policy::wholeFootprint` adds to the download and the disk.
    double weightsGb = 0;

    /// What an instance pulls before it can work.
    double pulledGb() const { return imageGb + downloadGb + weightsGb; }
    double diskGb() const { return statedDiskGb.value_or(imageGb + downloadGb) + weightsGb; }

    bool operator==(const Footprint&) const = default;
};

/// What the kind of job asks of each instance, as far as its bill goes.
struct Duty {
    /// How long a rented instance is billed before it works.
    double startHours = 0;
    /// Owned machines take that long too.
    bool startsOwnedMachines = false;
    /// It has no work to redo after an interruption, and serves nobody until it is back.
    bool servesThroughout = false;
    /// The whole fleet's work, input and output. Each instance moves its share.
    double work = 0;
    double dataGb = 0;
    double resultsGb = 0;
    bool holdsJobs = false;
};

/// All that a bill takes from the policy.
struct BillBasis {
    Footprint footprint;
    Duty duty;
    /// Empty where interruptions are not priced. Its life is for spot offers that state none, and its restart leaves
    /// out the set-up, which differs by offer.
    std::optional<Interruptions> interruptions;
    /// The rows that `dataAt` matches; null without it.
    std::shared_ptr<const RowSet> besideData;
    /// The least disk that the chosen launcher gives a machine of this provider; empty with no launcher.
    std::function<double(std::string_view provider)> launcherDiskGb;
};

} // namespace muster
