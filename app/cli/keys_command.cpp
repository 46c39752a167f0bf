#include "cli/commands.h"
#include "engine/base/text.h"
#include "engine/policy/settings.h"

#include <array>

namespace muster::cli {
namespace {

/// The lists and tables of a policy file, which the settings do not cover.
constexpr auto listedKeys = std::to_array<std::array<const char*, 4>>({
    {"require.where", "queries", "", "Each must be true of an offer"},
    {"require.exclude", "queries", "", "An offer is rejected where one is true"},
    {"tail.keep", "queries", "", "Offers that are never dropped as the cheap tail"},
    {"demand.hourly", "text", "", "A curve's amount in each hour, with spaces between; --demand writes it"},
    {"[model.figures]", "table", "", "The shape of a model that is not built in; --model writes it"},
    {"[[rule]] name", "text", "", "What notices and reports call the rule"},
    {"[[rule]] where", "query", "", "The instances that it counts; all by default"},
    {"[[rule]] sum", "numeric field", "", "What it adds up; the fleet's unit by default"},
    {"[[rule]] by", "field", "", "It holds for each value of this apart"},
    {"[[rule]] at_least", "number or percentage", "", "The least sum"},
    {"[[rule]] at_most", "number or percentage", "", "The greatest sum"},
    {"[[rule]] groups", "whole number", "", "How many values of by must reach at_least"},
    {"[[rule]] of", "need|fleet", "", "What a percentage is of"},
    {"[[rule]] rounding", "up|down", "up", "How a percentage in at_least is rounded"},
    {"[[work.rate]] where", "query", "", "The offers that have this rate; all by default"},
    {"[[work.rate]] per_hour", "number", "", "The work of one worker in an hour"},
    {"[[work.rate]] per_second", "number", "", "The same in a second"},
    {"[[work.rate]] field", "numeric field", "gpus", "What a worker takes"},
    {"[[work.rate]] example", "true|false", "false", "Marks an invented speed, which the window offers to remove"},
    {"[[work.rate]] size", "number", "1", "How much of it"},
});

std::string valuesOf(const Setting& setting)
{
    constexpr std::size_t mostChoices = 4;
    const std::string unit = setting.unit.empty() ? "" : " (" + setting.unit + ")";
    switch (setting.kind) {
    case SettingKind::Number: return "number" + unit;
    case SettingKind::WholeNumber: return "whole number" + unit;
    case SettingKind::Flag: return "true|false";
    case SettingKind::Choice: return setting.choices.size() > mostChoices ? "name" : joined(setting.choices, "|");
    case SettingKind::NumericField: return "numeric field";
    case SettingKind::FieldList: return "fields";
    case SettingKind::ChoiceList: return "names";
    case SettingKind::Text: break;
    }
    return "text";
}

} // namespace

ExitCode runKeys(const Arguments& arguments)
{
    std::vector<std::vector<Cell>> rows;
    for (const Setting& setting : settings()) {
        // Its help gives one default for a service and another for a batch.
        const std::string usual = setting.key == "work.headroom" ? "" : settingText(setting.get(Policy()));
        rows.push_back({setting.key, valuesOf(setting), usual, setting.help});
    }
    for (const auto& [key, takes, usual, help] : listedKeys) rows.push_back({key, takes, usual, help});
    writeTable(arguments, "keys", Table::of({"key", "takes", "default", "help"}, std::move(rows)));
    return Done;
}

} // namespace muster::cli
