#pragma once

#include "engine/plan/plan.h"

namespace muster {

/// The offers of one GPU model, memory and market.
struct ModelGroup {
    int number = 0;
    Row member = 0;
    std::string title;
    /// By OfferStatus.
    std::array<Row, 4> counts{};
    bool hasGpus = false;
};

/// Those with picks first, then by how many offers are still in the running.
std::vector<ModelGroup> modelGroups(const Plan& plan, const RowSet& offers);
inline std::vector<ModelGroup> modelGroups(const Plan& plan) { return modelGroups(plan, plan.snapshot().offers); }

RowSet rowsOf(const Plan& plan, const ModelGroup& group);

/// The price that the tail compares or the whole bill: per GPU where there are any.
FieldId chartedPrice(const Plan& plan, bool hasGpus, bool showsBill);

/// "RTX 4090 24 GB on-demand".
std::string modelTitle(const Market& market, Row member);

} // namespace muster
