#pragma once

#include "engine/market/source.h"

class QFileInfo;

namespace muster {

/// Gives a source that states no time the date in its file's name, as in `aws-2026-05-01.csv`, or that of a folder
/// named only by a date, as in `2026-05-01/aws/vms.csv`. Its name must be set.
void dateByPath(SourceInfo& source, const QFileInfo& file);

} // namespace muster
