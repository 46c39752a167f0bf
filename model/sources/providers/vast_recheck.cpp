#include "engine/base/text.h"
#include "sources/providers/vast.h"
#include "sources/providers/vast_search.h"

#include <QDateTime>

namespace muster {

Recheck recheckVast(Connection& connection, const Plan& plan)
{
    constexpr std::size_t machinesPerRecheck = 50;
    Recheck recheck{.provider = "vast"};
    std::map<std::string, std::vector<double>> machinesByType;
    for (const Pick& pick : plan.picks) {
        const auto machine = parseNumber(plan.table.text(field::Machine, pick.row));
        if (plan.table.text(field::Provider, pick.row) != recheck.provider || !machine) continue;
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
    recheck.fresh.info.name = recheckName(recheck.provider);
    recheck.fresh.info.time = QDateTime::currentSecsSinceEpoch();
    recheck.fresh.info.coverage = "the picks' machines";
    return recheck;
}

} // namespace muster
