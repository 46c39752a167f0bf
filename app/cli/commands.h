#pragma once

#include "cli/arguments.h"

namespace muster::cli {

struct Command {
    std::string_view name;
    std::string_view operands;
    std::string_view help;
    ExitCode (*run)(const Arguments&);
    int fewestFiles = 0;
    int mostFiles = 0;
};

const std::vector<Command>& commands();
/// Refuses an unknown name.
const Command& commandNamed(std::string_view name);

} // namespace muster::cli
