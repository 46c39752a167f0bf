#include "engine/base/text.h"
#include "sources/providers/vast.h"
#include "sources/providers/vast_search.h"

#include <QDateTime>
#include <set>

namespace muster {

Recheck recheckVast(Connection& connection, const Plan& plan)
{
    constexpr std::size_t machinesPerRecheck = 50;
    Recheck recheck;
    std::map<std::string, std::vector<double>> machinesByType;
    for (const Pick& pick : plan.picks) {
        const auto machine = parseNumber(plan.table.text(field::Machine, pick.row));
        if (plan.table.text(field::Provider, pick.row) != "vast" || !machine) continue;
        recheck.asked.emplace_back(plan.table.text(field::Machine, pick.row), plan.table.text(field::Market, pick.row));
        machinesByType[plan.snapshot().spot.contains(pick.row) ? "bid" : "on-demand"].push_back(*machine);
    }
    if (recheck.asked.empty()) throw SourceError("the plan has no Vast.ai picks to re-check");
    std::vector<Source> replies;
    for (const auto& [type, machines] : machinesByType)
        for (std::size_t first = 0; first < machines.size(); first += machinesPerRecheck) {
            QJsonObject body = searchBody(type, rowsPerReply, plan.policy());
            const auto some = std::span(machines).subspan(first, std::min(machinesPerRecheck, machines.size() - first));
            body.insert(u"machine_id", condition("in", jsonArray(some, [](double machine) { return machine; })));
            replies.push_back(search(connection, body).source);
        }
    recheck.fresh = merged(replies);
    recheck.fresh.info.name = recheckName;
    recheck.fresh.info.time = QDateTime::currentSecsSinceEpoch();
    recheck.fresh.info.coverage = "the picks' machines";
    return recheck;
}

std::vector<Source> Recheck::appliedTo(std::vector<Source> sources) const
{
    const std::set<std::pair<std::string_view, std::string_view>> replaced(asked.begin(), asked.end());
    for (Source& source : sources) {
        const Market& market = *source.market;
        const RowSet kept = RowSet::where(market.size(), [&](Row row) {
            return market.text(field::Provider, row) != "vast" ||
                   !replaced.contains({market.text(field::Machine, row), market.text(field::Market, row)});
        });
        if (kept.count() == market.size()) continue;
        source.info.offers = kept.count();
        source.market = std::make_shared<const Market>(market.selected(kept.rows()));
    }
    std::erase_if(sources,
                  [](const Source& source) { return source.info.name == recheckName && source.market->size() == 0; });
    sources.push_back(fresh);
    return sources;
}

} // namespace muster
