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

} // namespace muster
