#include "engine/view/model_groups.h"

#include "engine/base/text.h"

namespace muster {

std::string modelTitle(const Market& market, Row member)
{
    const Column& memory = market.column(field::VramGb);
    return fmt::format("{}{} {}",
                       market.column(field::Gpu).has(member)    ? market.text(field::Gpu, member)
                       : market.number(field::Gpus, member) > 0 ? "Unnamed GPU"
                                                                : "No GPU",
                       memory.has(member) ? " " + shortNumber(memory.number(member)) + " GB" : "",
                       market.text(field::Market, member));
}

std::vector<ModelGroup> modelGroups(const Plan& plan, const RowSet& offers)
{
    const Groups& models = plan.snapshot().models;
    const Column& status = plan.table.column(field::Status);
    std::vector<ModelGroup> groups(models.size());
    offers.forEach([&](Row row) {
        ModelGroup& group = groups[models.of(row)];
        if (group.title.empty())
            group = {
                models.of(row), row, modelTitle(plan.market(), row), {}, plan.market().number(field::Gpus, row) > 0};
        ++group.counts[status.code(row) - 1];
    });
    std::erase_if(groups, [](const ModelGroup& group) { return group.title.empty(); });
    std::ranges::sort(groups, [](const ModelGroup& left, const ModelGroup& right) {
        return std::tie(right.counts, left.title) < std::tie(left.counts, right.title);
    });
    return groups;
}

RowSet rowsOf(const Plan& plan, const ModelGroup& group)
{
    const Groups& models = plan.snapshot().models;
    return RowSet::where(plan.table.size(), [&](Row row) { return models.of(row) == group.number; });
}

FieldId chartedPrice(const Plan& plan, bool hasGpus, bool showsBill)
{
    if (!hasGpus) return showsBill ? field::EffectivePrice : field::Price;
    return showsBill ? field::GpuPrice : plan.ranking->tailPriceField();
}

} // namespace muster
