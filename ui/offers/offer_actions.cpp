#include "offers/offer_actions.h"

#include "engine/explain/offer_edits.h"
#include "engine/query/matching.h"
#include "widgets/parts.h"

namespace muster {

std::vector<OfferAction> offerActions(Workspace& workspace, const PlanPtr& plan, Row row)
{
    std::vector<OfferAction> actions;
    const auto add = [&](const std::string& title, const std::function<void(Policy&)>& change) {
        actions.push_back({title, [&workspace, title, change] { workspace.editPolicy(qs(title), change); }});
    };
    if (plan->statusOf(row) != OfferStatus::Rejected)
        add("Pin to fleet", [plan, row](Policy& policy) { pin(policy, *plan->ranking, row); });
    for (const auto& [id, noun] : {std::pair{field::Id, "offer"}, {field::Machine, "machine"}, {field::Host, "host"}})
        if (plan->table.column(id).has(row))
            add(std::string("Ban this ") + noun,
                [plan, row, id = id](Policy& policy) { ban(policy, plan->market(), row, id); });
    return actions;
}

void makeConstraint(Workspace& workspace, QWidget* parent, const std::string& query)
{
    try {
        if (std::ranges::any_of(fieldsUsed(parseQuery(query), workspace.plan()->market()), isVerdict))
            refuse("Status, rank and size class follow from the constraints, so they can be used only in searches and "
                   "rules.");
        workspace.editPolicy(QObject::tr("Make constraint"),
                             [&](Policy& policy) { policy.constraints.push_back({query}); });
    } catch (const InputError& error) {
        showError(parent, qs(error.what()));
    }
}

} // namespace muster
