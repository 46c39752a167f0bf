#include "state/sheet_kind.h"

#include "formats/io/files.h"
#include "formats/offers/inventory.h"
#include "formats/offers/offer_files.h"
#include "formats/power/workload_file.h"

#include <QObject>

namespace muster {
namespace {

Sheet inventoryFrom(const std::string& text) { return inventorySheet(*readInventory(text).market); }

Sheet workloadFrom(const std::string& text) { return workloadSheet(parseWorkload(text)); }

Sheet runningFrom(const std::string& text) { return runningSheet(*readRunningCsv(text).market); }

} // namespace

SheetKind SheetKind::inventory()
{
    return {"inventory", &Document::inventory, QObject::tr("host"), inventoryFrom,
            [](const QString& path) { return parseFile(path, inventoryFrom); }};
}

SheetKind SheetKind::workload()
{
    return {"workload",
            &Document::workload,
            QObject::tr("job"),
            workloadFrom,
            [](const QString& path) { return parseFile(path, workloadFrom); },
            {"100", "1"}};
}

SheetKind SheetKind::running()
{
    return {"running",
            &Document::running,
            QObject::tr("instance"),
            runningFrom,
            [](const QString& path) { return runningSheet(*readRunningFile(path).market); },
            {"1"}};
}

} // namespace muster
