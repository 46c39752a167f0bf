#include "cli/commands.h"
#include "cli/inputs.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

#include <QCoreApplication>

#include <malloc.h>
#include <sys/mman.h>

namespace {

/// A run is short, and a fifth of it would go on page faults. So it keeps one heap, which starts in huge pages.
void prepareHeap()
{
    constexpr std::size_t hugePage = 2 << 20;
    constexpr std::size_t hugeBytes = 48 * hugePage;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 2 * hugeBytes);
    void* const start = std::aligned_alloc(hugePage, hugeBytes);
    madvise(start, hugeBytes, MADV_HUGEPAGE);
    std::free(start);
    // Very large blocks are mapped apart again, so that they go back to the system when freed.
    mallopt(M_MMAP_MAX, 1024);
    mallopt(M_MMAP_THRESHOLD, 16 * hugePage);
}

} // namespace

int main(int argc, char** argv)
{
    using namespace muster::cli;
    prepareHeap();
    // Qt 6.4 would otherwise warn on standard error wherever no UTF-8 locale is set.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    const auto fail = [](ExitCode code, std::string_view message) {
        std::fputs(("muster-cli: " + muster::printable(message) + "\n").c_str(), stderr);
        return code;
    };
    try {
        const Arguments arguments(QCoreApplication::arguments());
        if (!arguments.has("help") && !arguments.has("version"))
            return commandNamed(arguments.command()).run(arguments);
        std::fputs(arguments.has("help") ? Arguments::help().c_str() : "muster-cli " MUSTER_VERSION "\n", stdout);
        return Done;
    } catch (const NothingToPlanOn&) {
        return fail(NoSource, "no source answered, so there is nothing to plan on");
    } catch (const std::bad_alloc&) {
        return fail(BadInput, "the input needs more memory than there is");
    } catch (const std::exception& error) {
        return fail(BadInput, error.what());
    }
}
