#pragma once

#include "state/workspace.h"

#include <QWidget>

namespace muster {

enum class Tier { Usual, Advanced };

/// Editors for one section of the settings table, in a grid of this many columns.
QWidget* settingsForm(Workspace& workspace, std::string_view section, int columns = 1, Tier tier = Tier::Usual);

/// A slider for a share, such as `tail.drop`. One drag is one undo step.
QWidget* shareSlider(Workspace& workspace, std::string_view key);

/// The keys of the fields that some offer has and that `wanted` accepts.
QStringList fieldKeys(const Plan& plan, const std::function<bool(FieldId, const Field&)>& wanted);
QStringList summableKeys(const Plan& plan);

} // namespace muster
