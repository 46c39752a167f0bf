#include "cli/heap.h"

#include <QFileInfo>

#include <malloc.h>
#include <sys/mman.h>

namespace muster::cli {

void prepareHeapFor(const QStringList& files)
{
    constexpr int hugePage = 2 << 20;
    constexpr qint64 heapPerFileByte = 6;
    constexpr qint64 mostBytes = 1 << 30;
    qint64 wanted = 0;
    for (const QString& file : files) wanted += heapPerFileByte * QFileInfo(file).size();
    const auto bytes = static_cast<int>(std::min(wanted, mostBytes) / hugePage * hugePage);
    if (bytes == 0) return;

    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, bytes + 4 * hugePage);
    void* const start = std::aligned_alloc(hugePage, bytes);
    madvise(start, bytes, MADV_HUGEPAGE);
    std::free(start);
}

} // namespace muster::cli
