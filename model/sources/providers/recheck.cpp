#include "sources/providers/recheck.h"

#include <set>

namespace muster {

std::vector<Source> Recheck::appliedTo(std::vector<Source> sources) const
{
    const std::set<std::pair<std::string_view, std::string_view>> replaced(asked.begin(), asked.end());
    for (Source& source : sources) {
        const Market& market = *source.market;
        const RowSet kept = RowSet::where(market.size(), [&](Row row) {
            return market.text(field::Provider, row) != provider ||
                   !replaced.contains({market.text(field::Machine, row), market.text(field::Market, row)});
        });
        if (kept.count() == market.size()) continue;
        source.info.offers = kept.count();
        source.market = std::make_shared<const Market>(market.selected(kept.rows()));
    }
    std::erase_if(sources, [&](const Source& source) {
        return source.info.name == recheckName(provider) && source.market->size() == 0;
    });
    sources.push_back(fresh);
    return sources;
}

std::string recheckName(std::string_view provider) { return std::string(provider) + " re-check"; }

} // namespace muster
