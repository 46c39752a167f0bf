#include "state/models/tool_files.h"

#include "formats/io/files.h"
#include "formats/tools/tool_formats.h"
#include "state/document/sheet_kind.h"

namespace muster {

bool holdsToolTable(const QString& path)
{
    const ToolFormat* format = toolFormatOfFile(path);
    return format && !format->fills(ImportKind::Offers);
}

ToolSheets readToolFiles(const QStringList& paths, std::optional<Part> only, const std::stop_token& stop)
{
    ToolSheets read;
    const auto addRowsOf = [&](const std::string& text) {
        const ToolFormat* format = toolFormatOf(text);
        if (!format) refuse("it changed while it was being opened");
        for (const SheetKind& kind : SheetKind::all()) {
            if (only ? kind.part != *only : !format->fills(kind.importKind)) continue;
            const ToolTable table = format->table(text, kind.importKind, stop);
            std::ranges::copy(table.warnings, std::back_inserter(read.warnings));
            if (table.rowCount == 0) continue;
            read.jobsShareFiles = read.jobsShareFiles || format->jobsShareFiles;
            Sheet sheet = kind.fromText(table.csv);
            if (!read.sheets.contains(kind.part)) {
                read.sheets[kind.part] = std::move(sheet);
                continue;
            }
            read.sheets[kind.part].append(sheet);
            kind.fromText(read.sheets[kind.part].csv()); // Refuses a machine's name that two files have.
        }
    };
    for (const QString& path : paths) parseFile(path, addRowsOf);
    return read;
}

} // namespace muster
