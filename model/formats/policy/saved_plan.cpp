#include "formats/policy/saved_plan.h"

#include "engine/fleet/tally.h"
#include "formats/io/files.h"
#include "formats/offers/muster_csv.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/stored_json.h"

namespace muster {
namespace {

constexpr std::string_view kind = "muster-plan";
constexpr int formatVersion = 1;

Table runningTable(const Snapshot& snapshot)
{
    Table table = marketTable(*snapshot.market, snapshot.offerCount, snapshot.size());
    const auto count = static_cast<std::size_t>(std::ranges::find(table.headings, "count") - table.headings.begin());
    if (count == table.headings.size()) table.headings.emplace_back("count");
    table.row = [&snapshot, count, width = table.headings.size(), fields = table.row](std::size_t index) {
        std::vector<Cell> cells = fields(index);
        cells.resize(width);
        cells[count] = snapshot.runningCounts[index];
        return cells;
    };
    return table;
}

Solution savedSolution(const QJsonObject& content, const FleetModel& model)
{
    const auto* status = std::ranges::find(planStatusNames, storedText(content, "status"));
    if (status == planStatusNames.end()) refuse("it is damaged: its status is unknown");
    Solution solution{static_cast<PlanStatus>(status - planStatusNames.begin()),
                      {},
                      content[u"lower_bound"].toDouble(unknown),
                      content[u"most_units"].toDouble(unknown) - model.runningUnits()};
    for (const auto& each : content[u"picks"].toArray()) {
        solution.picks.push_back(
            {static_cast<Row>(each.toObject()[u"row"].toInt(-1)), each.toObject()[u"count"].toDouble()});
        if (solution.picks.back().row >= model.ranking().snapshot().offerCount)
            refuse("it is damaged: a pick is not among its offers");
    }
    return solution;
}

} // namespace

std::string savedPlanText(const Plan& plan)
{
    const Snapshot& snapshot = plan.snapshot();
    const auto pickJson = [&](const Pick& pick) {
        return jsonObject(
            {{"row", json(pick.row)}, {"offer", json(plan.market().label(pick.row))}, {"count", pick.count}});
    };
    std::string text = sealed(kind, formatVersion,
                              jsonObject({{"policy", json(policyToml(plan.policy()))},
                                          {"offers", json(csvText(marketTable(plan.market(), 0, snapshot.offerCount)))},
                                          {"running", json(csvText(runningTable(snapshot)))},
                                          {"sources", jsonArray(snapshot.sources, sourceJson)},
                                          {"status", json(plan.statusName())},
                                          {"cost", plan.cost},
                                          {"lower_bound", json(plan.lowerBound)},
                                          {"most_units", json(plan.mostUnits)},
                                          {"picks", jsonArray(plan.picks, pickJson)}}));
    if (text.size() > limits::fileBytes)
        refuse("the plan would pass the limit of {} MiB, and could not be reopened", limits::fileBytes >> 20);
    return text;
}

SavedPlan parseSavedPlan(std::string_view text)
{
    const QJsonObject content = unsealed(text, kind, formatVersion);
    SavedPlan saved{.running = readStoredMarket(storedText(content, "running"))};
    for (const auto& source : content[u"sources"].toArray())
        saved.sources.push_back({sourceFromJson(source.toObject())});
    if (saved.sources.empty()) saved.sources.emplace_back();
    saved.sources.front().market = readStoredMarket(storedText(content, "offers"));

    const RankingPtr ranking =
        rankOffers(makeSnapshot(saved.sources, saved.running), parsePolicy(storedText(content, "policy")));
    const FleetModel model(*ranking);
    Solution solution = savedSolution(content, model);
    // Picks that a corrected rule no longer allows are planned afresh, never shown as valid.
    saved.plan = solution.hasFleet() && !isValid(model, solution.picks)
                     ? makePlan(ranking)
                     : std::make_shared<const Plan>(ranking, model, std::move(solution));
    return saved;
}

SavedPlan readSavedPlan(const QString& path) { return parseFile(path, parseSavedPlan); }

} // namespace muster
