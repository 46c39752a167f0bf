#include "engine/explain/simpler_fleet.h"

#include "engine/explain/replanning.h"

namespace muster {
namespace {

Policy keepingSame(const Plan& plan, const std::vector<FieldId>& fields)
{
    Policy policy = plan.policy();
    std::vector<std::string> same = policy.same;
    for (const FieldId id : fields)
        if (const std::string& key = plan.table.field(id).key; std::ranges::count(same, key) == 0) same.push_back(key);
    policy.setSame(std::move(same));
    return policy;
}

} // namespace

std::vector<FieldId> fieldsToUnify(const Plan& plan)
{
    const auto isOwned = [&](Row row) { return plan.snapshot().owned.contains(row); };
    if (!plan.hasFleet() || plan.picks.size() < 2 || plan.policy().goal != Goal::Cheapest ||
        !plan.ranking->running.empty() || std::ranges::any_of(plan.picks, isOwned, &Pick::row))
        return {};
    std::vector<FieldId> fields;
    bool isMixed = false;
    for (const FieldId id : {field::Provider, plan.policy().traits().placesJobs ? field::Region : field::Gpu}) {
        const Column& column = plan.table.column(id);
        if (!std::ranges::all_of(plan.picks, [&](const Pick& pick) { return column.has(pick.row); })) continue;
        fields.push_back(id);
        isMixed = isMixed || std::ranges::any_of(plan.picks, [&](const Pick& pick) {
                      return column.code(pick.row) != column.code(plan.picks.front().row);
                  });
    }
    return isMixed ? fields : std::vector<FieldId>();
}

std::optional<SimplerFleet> simplerFleet(const Plan& plan, const Deadline& deadline)
{
    const std::vector<FieldId> fields = fieldsToUnify(plan);
    if (fields.empty()) return std::nullopt;
    const Replanned found = replanned(plan, keepingSame(plan, fields), {deadline});
    if (!found.hasFleet() || found.plan->picks.empty())
        return found.isFinal() ? std::optional(SimplerFleet{.policy = plan.policy(), .isProven = true}) : std::nullopt;
    const Plan& simpler = *found.plan;
    return SimplerFleet{simpler.policy(), simpler.picks.front().row, simpler.totals.total() - plan.totals.total(),
                        found.isFinal()};
}

} // namespace muster
