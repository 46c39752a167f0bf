#pragma once

#include "state/document/document.h"

#include <QStringList>

#include <map>

namespace muster {

/// The document's tables as some tools' output fills them.
struct ToolSheets {
    std::map<Part, Sheet> sheets;
    /// What was left out or assumed.
    std::vector<std::string> warnings;
    bool jobsShareFiles = false;
};

/// Whether the file is a tool's output that belongs in the document's tables, and not among the offers.
bool holdsToolTable(const QString& path);

/// Files for the same table are joined, and a table that gets no rows is left out. With `only`, a file for another
/// table is refused.
ToolSheets readToolFiles(const QStringList& paths, std::optional<Part> only, const std::stop_token& stop = {});

} // namespace muster
