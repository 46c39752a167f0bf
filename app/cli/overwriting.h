#pragma once

#include "cli/arguments.h"

namespace muster::cli {

/// Refuses an `--output` or `--save` that is one of the inputs, or the other output, by any path or link.
void refuseOverwriting(const Arguments& arguments);
/// The same for a file within the `--output` folder.
void refuseOverwriting(const Arguments& arguments, const QString& file);

} // namespace muster::cli
