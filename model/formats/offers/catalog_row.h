#pragma once

#include "engine/base/numbers.h"

#include <string>
#include <vector>

namespace muster {

/// One line of a SkyPilot catalog, which gives up to two offers.
struct CatalogRow {
    std::size_t line = 0;
    std::string type;
    std::string accelerator;
    double gpus = 0;
    /// As the cloud states it, in its own unit.
    double gpuMemory = unknown;
    double vcpus = unknown;
    double ramGb = unknown;
    std::string region;
    std::string zone;
    double price = unknown;
    double spotPrice = unknown;
    bool hasCardsPricedApart = false;
};

/// GCP prices hosts and cards in separate rows. Gives each card row its host in the same zone, and
/// keeps the hosts that can be had without cards.
std::vector<CatalogRow> joinHostsAndCards(const std::vector<CatalogRow>& rows);

} // namespace muster
