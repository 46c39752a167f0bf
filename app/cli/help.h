#pragma once

#include "cli/arguments.h"

namespace muster::cli {

/// The program's help, or the named command's; with `--format man`, the manual page.
std::string helpText(const Arguments& arguments);

} // namespace muster::cli
