#pragma once

#include "engine/policy/policy.h"

#include <functional>
#include <variant>

namespace muster {

/// `std::monostate` is a setting left unset. A choice is held by its name.
using SettingValue = std::variant<std::monostate, double, bool, std::string>;

enum class SettingKind { Number, WholeNumber, Flag, Choice, NumericField };

/// One single-valued key of the policy. Forms, TOML, `--set` and validation all read these rows.
struct Setting {
    /// With its section: "fleet.need".
    std::string key;
    std::string label;
    std::string unit;
    std::string help;
    double least = 0;
    double most = 0;
    std::vector<std::string> choices;

    SettingKind kind = SettingKind::Number;
    bool isOptional = false;
    /// It can be typed as a percentage.
    bool isShare = false;
    /// The window folds it away.
    bool isAdvanced = false;
    std::function<SettingValue(const Policy&)> get;
    std::function<void(Policy&, const SettingValue&)> store;

    std::string_view section() const { return std::string_view(key).substr(0, key.find('.')); }
    std::string_view name() const { return std::string_view(key).substr(key.find('.') + 1); }

    /// These refuse a value of the wrong kind or out of range.
    void check(const SettingValue& value) const;
    void set(Policy& policy, const SettingValue& value) const;
    /// As a person types it; "none" or nothing unsets.
    SettingValue parse(std::string_view text) const;
};

const std::vector<Setting>& settings();
const Setting* findSetting(std::string_view key);
std::string settingText(const SettingValue& value);

} // namespace muster
