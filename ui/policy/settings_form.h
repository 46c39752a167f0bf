#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

/// Editors for rows of the settings table, in a grid of this many columns.
QWidget* settingsForm(Workspace& workspace, const std::vector<std::string_view>& keys, int columns = 1);

/// A slider for a share, such as `tail.drop`. One drag is one undo step.
QWidget* shareSlider(Workspace& workspace, std::string_view key);

/// The keys of the fields that some offer has and that `wanted` accepts.
QStringList fieldKeys(const Plan& plan, const std::function<bool(FieldId, const Field&)>& wanted);
QStringList summableKeys(const Plan& plan);

} // namespace muster
