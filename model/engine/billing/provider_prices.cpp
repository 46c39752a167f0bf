#include "engine/billing/provider_prices.h"

namespace muster {

std::span<const ProviderPrice> providerPrices()
{
    using namespace field;
    static const std::vector<ProviderPrice> table = {
#include "provider_prices.inc"
    };
    return table;
}

// Vast.ai's billing guide and its CLI's list of states: GPUs are billed from "running", after "loading".
bool chargesRentForImage(std::string_view provider) { return provider != "vast"; }

} // namespace muster
