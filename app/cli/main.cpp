#include "cli/commands.h"
#include "cli/heap.h"
#include "cli/inputs.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace muster::cli;
    // Qt 6.4 would otherwise warn on standard error wherever no UTF-8 locale is set.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    const auto fail = [](ExitCode code, std::string_view message) {
        std::fputs(("muster-cli: " + muster::printable(message) + "\n").c_str(), stderr);
        return code;
    };
    try {
        const Arguments arguments(QCoreApplication::arguments());
        prepareHeapFor(arguments.all("offers"));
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
