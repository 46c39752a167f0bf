#include "cli/help.h"
#include "cli/inputs.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace muster::cli;
    // Qt 6.4 would otherwise warn on standard error wherever no UTF-8 locale is set.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    const auto fail = [](ExitCode code, std::string_view message) {
        printError(message);
        return code;
    };
    try {
        const Arguments arguments(QCoreApplication::arguments());
        if (arguments.has("quiet")) beQuiet();
        if (!arguments.has("help") && !arguments.has("version"))
            return commandNamed(arguments.command()).run(arguments);
        writeToStandardOutput(arguments.has("help") ? helpText(arguments) : "muster-cli " MUSTER_VERSION "\n");
        return Done;
    } catch (const NothingToPlanOn&) {
        return fail(NoSource, "no source answered, so there is nothing to plan on");
    } catch (const std::bad_alloc&) {
        return fail(BadInput, "the input needs more memory than there is");
    } catch (const std::exception& error) {
        return fail(BadInput, error.what());
    }
}
