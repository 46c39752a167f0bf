#pragma once

#include <QWidget>

namespace muster {

/// A heading that folds its content away, and remembers that between runs.
QWidget* section(std::string_view name, const QString& title, QWidget* content, bool startsOpen = true,
                 bool isMinor = false);

} // namespace muster
