#pragma once

#include "formats/io/import_kind.h"

#include <QString>

#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace muster {

class ToolRows;

/// A tool's output as Muster's own CSV.
struct ToolTable {
    std::string csv;
    std::size_t rowCount = 0;
    /// What was left out or assumed.
    std::vector<std::string> warnings;
};

/// What a scheduler or a cloud's command line prints, which Muster reads with no mapping.
struct ToolFormat {
    std::string_view title;
    /// What the user runs to get the file; empty for a published trace.
    std::string_view command;
    /// The tables that its rows can belong in.
    std::vector<ImportKind> kinds;
    /// Judges by the start of the text.
    bool (*recognises)(std::string_view head);
    void (*read)(std::string_view text, ToolRows& rows);
    /// Its jobs hand files to each other, so their machines must be near each other.
    bool jobsShareFiles = false;

    bool fills(ImportKind kind) const;
    /// Refuses a kind that it does not fill, and any row that cannot be read.
    ToolTable table(std::string_view text, ImportKind kind, const std::stop_token& stop = {}) const;
};

std::span<const ToolFormat> toolFormats();

/// Takes text, or a file's bytes before they are decoded. Null where they are no tool's output.
const ToolFormat* toolFormatOf(std::string_view bytes);
/// Reads only the file's start. Null also for a pipe, and for a file that cannot be read.
const ToolFormat* toolFormatOfFile(const QString& path);

} // namespace muster
