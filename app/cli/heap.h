#pragma once

#include <QStringList>

namespace muster::cli {

/// A fifth of a run on a large file would go on page faults. This lays out one heap in huge pages, as
/// large as these files are likely to need.
void prepareHeapFor(const QStringList& files);

} // namespace muster::cli
