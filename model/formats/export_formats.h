#pragma once

#include "formats/launch/launch.h"

namespace muster {

/// A `--format` of `muster-cli plan`, and an entry in the Export dialog.
struct ExportFormat {
    std::string_view name;
    std::string_view title;
    std::string_view extension;
    Exported (*write)(const Plan&, const ExportOptions&);
    /// It is handed to a tool that rents, so it needs a valid fleet.
    bool launches = false;
    /// Which of the options it reads.
    std::string ExportOptions::*option = nullptr;
};

const std::vector<ExportFormat>& exportFormats();
/// Refuses an unknown name.
const ExportFormat& exportFormat(std::string_view name);

} // namespace muster
