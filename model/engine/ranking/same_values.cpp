#include "engine/ranking/same_values.h"

#include "engine/launchers/reach.h"
#include "engine/query/field_names.h"

namespace muster {

void groupBySameValues(Ranking& ranking)
{
    for (const std::string& name : ranking.policy.same) {
        const FieldId id = namedField(name, ranking.market(), "fleet.same");
        if (id == field::Rank || id == field::Status) refuse("fleet.same: {} says nothing of an offer itself", name);
        ranking.sameFields.push_back(id);
    }
    // Owned machines have no type, and so would each be a fleet apart.
    if (ranking.reach && ranking.reach->launchesByType() && ranking.policy.worksAsOne() &&
        (ranking.eligible & ranking.snapshot().owned).count() == 0)
        for (const FieldId id : {field::InstanceType, field::Market})
            if (std::ranges::count(ranking.sameFields, id) == 0) ranking.sameFields.push_back(id);
    if (ranking.sameFields.empty() && !ranking.policy.trains()) return;

    const Row size = ranking.table.size();
    Groups groups{std::vector<int>(size, Groups::none), 1};
    ranking.eligible.forEach([&](Row row) { groups.ofRow[row] = 0; });
    for (const Running& running : ranking.running) groups.ofRow[running.row] = groups.ofRow[running.namesake] = 0;
    for (const FieldId id : ranking.sameFields) {
        const Groups values = ranking.table.groupsBy(id);
        // A list of jobs seldom fits one machine, so those that state no value, as owned ones do, go together.
        for (Row row = 0; row < size && !ranking.policy.traits().placesJobs; ++row)
            if (values.of(row) == Groups::none) groups.ofRow[row] = Groups::none;
        groups = splitBy(std::move(groups), values);
        if (id == field::Region || id == field::Zone)
            groups = splitBy(std::move(groups), ranking.table.groupsBy(field::Provider));
    }
    // A training run never spreads over unlike machines.
    if (ranking.policy.trains()) groups = {std::vector<int>(size, Groups::none)};
    // Unknown equals nothing, so such an offer goes only with more of itself.
    for (Row row = 0; row < ranking.snapshot().offerCount; ++row)
        if (groups.of(row) == Groups::none) groups.ofRow[row] = groups.count++;
    for (const Running& running : ranking.running)
        if (groups.of(running.row) == Groups::none) {
            int& shared = groups.ofRow[running.namesake];
            if (shared == Groups::none) shared = groups.count++;
            groups.ofRow[running.row] = shared;
        }
    ranking.sameValues = std::move(groups);
}

} // namespace muster
