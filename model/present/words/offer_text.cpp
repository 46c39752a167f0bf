#include "present/words/offer_text.h"
#include "engine/view/unit_cost.h"

#include "engine/base/text.h"
#include "engine/hardware/gpu_models.h"
#include "engine/market/provider_names.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"

#include <algorithm>

namespace muster {
namespace {

std::string textOf(const Plan& plan, FieldId id, Row row) { return printable(plan.table.column(id).exactText(row)); }

} // namespace

Phrase countedHardwareOf(const Plan& plan, Row row)
{
    const double gpus = plan.table.number(field::Gpus, row);
    const std::string model = textOf(plan, field::Gpu, row);
    if (gpus > 0) return {model.empty() ? "Unnamed GPU" : model, amountOf(gpus, "GPU")};
    if (!model.empty()) return {model};
    const double vcpus = plan.table.number(field::Vcpus, row);
    const std::string type = textOf(plan, field::InstanceType, row);
    const std::string name = nameOf(plan, row);
    return {type.empty() || type.ends_with("_" + name) ? name : type, isKnown(vcpus) ? amountOf(vcpus, "vCPU") : ""};
}

Phrase hardwareOf(const Plan& plan, Row row)
{
    Phrase hardware = countedHardwareOf(plan, row);
    const double gpus = plan.table.number(field::Gpus, row);
    const double vramGb = plan.table.number(field::VramGb, row);
    if (const double vcpus = plan.table.number(field::Vcpus, row); isKnown(vcpus) && usesNoGpus(plan))
        hardware.aside = amountOf(vcpus, "vCPU");
    else if (gpus >= 1 && vramGb > 0 && needsItsSize(plan.table.text(field::Gpu, row), vramGb))
        hardware.aside = fmt::format("{}\u00d7{} GB", amountText(gpus), amountText(vramGb));
    return hardware;
}

std::string briefJobName(std::string_view name)
{
    const std::size_t colon = name.rfind(':', name.find(' '));
    const bool isPath = colon != std::string_view::npos && std::ranges::count(name, ':') > 1 && colon + 1 < name.size();
    return printable(isPath ? name.substr(colon + 1) : name);
}

Phrase sellerOf(const Plan& plan, Row row)
{
    const std::string provider = spokenValue(field::Provider, plan.table.text(field::Provider, row));
    const std::string_view marketKey = plan.table.text(field::Market, row);
    const std::string market(marketKey == "on-demand" ? "" : marketKey);
    if (plan.snapshot().owned.contains(row)) return {"Owned", Phrase{provider, market}.whole()};
    return provider.empty() ? Phrase{market} : Phrase{provider, market};
}

Phrase placeOf(const Plan& plan, Row row)
{
    const std::string region = textOf(plan, field::Region, row);
    const std::string zone = textOf(plan, field::Zone, row);
    if (!zone.empty()) return zone.starts_with(region) ? Phrase{zone} : Phrase{region, zone};
    const std::string_view country = plan.table.text(field::Country, row);
    const std::string name = spokenValue(field::Country, country);
    if (region.empty()) return {name};
    const bool regionSaysAll = plan.snapshot().catalog.contains(row) || country.empty() || region == name;
    return {regionSaysAll ? region : region + ", " + printable(country)};
}

std::string nameOf(const Plan& plan, Row row)
{
    std::string name = textOf(plan, field::Id, row);
    const std::string zone = textOf(plan, field::Zone, row);
    const std::string place = "@" + textOf(plan, field::Region, row) + (zone.empty() ? "" : "/" + zone);
    if (place.size() == 1 || name.size() <= place.size() || !name.ends_with(place)) return name;
    name.resize(name.size() - place.size());
    // It would crowd out the part that differs.
    const std::string_view usual = traitsOf(plan.table.text(field::Provider, row)).typePrefix;
    return name.starts_with(usual) ? name.substr(usual.size()) : name;
}

std::string originOf(const Plan& plan, Row row)
{
    std::vector<std::string> parts{sellerOf(plan, row).whole(), plan.snapshot().owned.contains(row)
                                                                    ? nameOf(plan, row)
                                                                    : placeOf(plan, row).whole()};
    std::erase(parts, "");
    return joined(parts, " \u00b7 ");
}

Phrase sharedValuesOf(const Plan& plan, Row row)
{
    const std::vector<FieldId>& same = plan.ranking->sameFields;
    const std::string provider = spokenValue(field::Provider, plan.table.text(field::Provider, row));
    if (provider.empty()) return {valuesText(plan, row)};
    const bool standsAlone = std::ranges::any_of(same, [&](FieldId id) { return !plan.table.column(id).has(row); });
    if (standsAlone)
        return {sellerOf(plan, row).whole(), Phrase{placeOf(plan, row).whole(), nameOf(plan, row)}.whole()};
    if (std::ranges::count(same, FieldId{field::Site}) > 0)
        return {sellerOf(plan, row).whole(), placeOf(plan, row).whole()};
    if (same == std::vector<FieldId>{field::Region}) return {provider, textOf(plan, field::Region, row)};
    return {valuesText(plan, row)};
}

std::string networkOf(const Plan& plan, Row row)
{
    return spokenValue(field::Interconnect, plan.table.column(field::Interconnect).exactText(row));
}

std::string spokenValue(FieldId id, std::string_view value)
{
    const bool hasWords = id == field::Provider || id == field::Country || id == field::Interconnect;
    return hasWords && !value.empty() ? valueWords(builtInFields()[id].key, value) : printable(value);
}

std::string checkName(const Plan& plan, const Check& check)
{
    const Policy& policy = plan.policy();
    switch (check.kind) {
    case CheckKind::Constraint: return printable(sentenceOf(policy.constraints[check.index], plan.currency()));
    case CheckKind::Safeguard: return std::string(safeguards()[check.index].sentence);
    case CheckKind::Launcher: return fmt::format("Launched with {}", titleOf(policy.launch.with));
    case CheckKind::UnknownCost: return "A known cost";
    case CheckKind::Disk: return fmt::format("Disk of {} GB", amountText(plan.ranking->billBasis.footprint.diskGb()));
    case CheckKind::TimeLeft: return "Time left";
    case CheckKind::Deadline: return "Deadline";
    case CheckKind::Stock: return "In stock";
    case CheckKind::Unit:
        if (policy.speeds.model.isSet()) return "Runs the model";
        return policy.traits().countsWork ? "A known speed" : "Has " + nounOf(policy.unitKey());
    case CheckKind::RuleSum: return "States " + nounOf(policy.rules[check.index].sum);
    case CheckKind::JobCards: return "Has a GPU";
    case CheckKind::JobWatts: return "Power for the job";
    case CheckKind::Band: return "Price band";
    case CheckKind::Account: return "An account there";
    case CheckKind::Lifetime: return "A known lifetime";
    case CheckKind::QuotaSum: return "States what a quota counts";
    }
    return {};
}

std::string hardwareText(const Market& market, Row row)
{
    const double gpus = market.number(field::Gpus, row);
    if (const double vramGb = market.number(field::VramGb, row);
        gpus >= 1 && vramGb > 0 && needsItsSize(market.text(field::Gpu, row), vramGb))
        return fmt::format("{}x {} {} GB", shortNumber(gpus), market.text(field::Gpu, row), shortNumber(vramGb));
    if (gpus > 0)
        return fmt::format("{}x {}", shortNumber(gpus),
                           market.column(field::Gpu).has(row) ? market.text(field::Gpu, row) : "GPU");
    for (const FieldId id : {field::Gpu, field::InstanceType})
        if (market.column(id).has(row)) return std::string(market.text(id, row));
    return std::string(market.text(field::Id, row));
}

std::string valuesText(const Plan& plan, Row row)
{
    std::vector<std::string> values;
    for (const FieldId id : plan.ranking->sameFields) {
        const Column& column = plan.table.column(id);
        const Field& field = column.field;
        if (!column.has(row)) return plan.market().label(row) + " by itself";
        if ((id == field::Region || id == field::Zone) && plan.table.column(field::Provider).has(row))
            values.push_back(fmt::format("{} {}", plan.table.text(field::Provider, row), column.text(row)));
        else if (field.isNumber())
            values.push_back(fmt::format("{} {}", shortNumber(column.number(row)),
                                         field.unit.empty() ? field.title : field.unit + " " + field.title));
        else
            values.emplace_back(column.text(row));
    }
    return printable(joined(values, ", "));
}

std::string differenceText(double change, const Plan& plan)
{
    return replaced(plan.currency().change(change, plan.totals.cost), "-", "\u2212");
}

} // namespace muster
