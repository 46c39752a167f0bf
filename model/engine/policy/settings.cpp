#include "engine/policy/settings.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/market/field.h"

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

std::string fieldList(std::string_view text)
{
    std::vector<std::string> keys;
    for (const std::string_view name : split(text == "none" ? "" : text, ",; "))
        if (std::ranges::count(keys, fieldKey(name)) == 0) keys.push_back(fieldKey(name));
    return joined(keys, ", ");
}

std::string expectation(const Setting& setting)
{
    switch (setting.kind) {
    case SettingKind::Flag: return "true or false";
    case SettingKind::Choice: return joined(setting.choices, " or ");
    case SettingKind::NumericField: return "a field's name";
    case SettingKind::FieldList: return "a list of fields";
    case SettingKind::ChoiceList: return "a list of any of " + joined(setting.choices, ", ");
    case SettingKind::Text: return "text";
    default:
        return fmt::format("a {}number from {} to {}", setting.kind == SettingKind::WholeNumber ? "whole " : "",
                           exactNumber(setting.least), groupedNumber(setting.most));
    }
}

bool accepts(const Setting& setting, const SettingValue& value)
{
    if (const double* number = std::get_if<double>(&value)) {
        const bool suitsKind = setting.kind == SettingKind::Number ||
                               (setting.kind == SettingKind::WholeNumber && *number == std::floor(*number));
        return suitsKind && *number >= setting.least && *number <= setting.most;
    }
    if (const auto* text = std::get_if<std::string>(&value);
        text && (setting.kind == SettingKind::FieldList || setting.kind == SettingKind::Text))
        return true;
    if (const auto* text = std::get_if<std::string>(&value); text && setting.kind == SettingKind::ChoiceList)
        return std::ranges::all_of(
            split(*text, ", "), [&](std::string_view name) { return std::ranges::count(setting.choices, name) > 0; });
    if (const auto* text = std::get_if<std::string>(&value))
        return setting.kind == SettingKind::NumericField ? !text->empty()
                                                         : std::ranges::count(setting.choices, *text) > 0;
    return std::holds_alternative<bool>(value) ? setting.kind == SettingKind::Flag : setting.isOptional;
}

} // namespace

const Setting* findSetting(std::string_view key)
{
    const auto found = std::ranges::find(settings(), key, &Setting::key);
    return found == settings().end() ? nullptr : &*found;
}

std::string settingName(std::string_view key) { return fmt::format("{} ({})", findSetting(key)->label, key); }

SettingValue Setting::defaultIn(Policy policy) const
{
    reset(policy);
    return get(policy);
}

void Setting::check(const SettingValue& value) const
{
    if (!accepts(*this, value))
        refuse("{} must be {}, not {}", settingName(key), expectation(*this), inQuotes(settingText(value)));
}

void Setting::set(Policy& policy, const SettingValue& value) const
{
    check(value);
    store(policy, value);
}

SettingValue Setting::parse(std::string_view text) const
{
    // A command runs exactly as it is typed, with its line breaks.
    if (key == "launch.command") return trimmed(text).empty() || trimmed(text) == "none" ? "" : std::string(text);
    if (kind == SettingKind::Text) return key != "work.name" && trimmed(text) == "none" ? "" : printable(trimmed(text));
    std::string word = folded(trimmed(text));
    if (kind == SettingKind::NumericField) return fieldKey(word);
    if (kind == SettingKind::FieldList) return fieldList(word);
    if (kind == SettingKind::ChoiceList) return replaced(fieldList(word), '_', '-');
    if (kind == SettingKind::Choice) return replaced(word, '_', '-');
    if (word.empty() || word == "none") return {};
    if (kind == SettingKind::Flag) return word == "true" || word == "false" ? SettingValue(word == "true") : word;

    if (isShare) word = percentAsExponent(word);
    const auto number = typedNumber(word, unit);
    return number ? SettingValue(*number) : std::string(text);
}

std::string settingText(const SettingValue& value)
{
    if (const double* number = std::get_if<double>(&value)) return exactNumber(*number);
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    const auto* text = std::get_if<std::string>(&value);
    return text ? *text : "none";
}

} // namespace muster
