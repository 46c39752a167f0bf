#include "formats/offers/inventory.h"

#include "engine/power/placement.h"
#include "formats/offers/muster_csv.h"

#include <set>

namespace muster {

Source readInventory(std::string_view csv)
{
    CsvTable table(csv, {{"id"}});
    Source source = readMusterCsv(table, RowsAre::Inventory);
    table.skipped().refuseIfAny();
    std::set<std::string> names;
    for (Row row = 0; row < source.market->size(); ++row)
        if (const std::string_view name = source.market->text(field::Id, row); !names.insert(folded(name)).second)
            refuse("the name {} is used twice", inQuotes(name));
    source.info.name = "inventory";
    source.info.kind = SourceKind::Inventory;
    return source;
}

Sheet inventorySheet(const Market& inventory)
{
    Sheet sheet{{"id", "gpu", "gpus", "vcpus", "ram_gb", "watts", "power_class", "tflops", "price"}};
    if (inventory.size() > 0) sheet.append(Sheet::of(marketTable(inventory)));
    return sheet;
}

Sheet withPowerClasses(Sheet inventory, int classes)
{
    const std::size_t wattsColumn = inventory.columnFor("watts");
    const std::size_t classColumn = inventory.columnFor("power_class");
    std::vector<double> watts(inventory.rows.size());
    std::ranges::transform(inventory.rows, watts.begin(),
                           [&](const auto& row) { return parseNumber(row[wattsColumn]).value_or(unknown); });
    const std::vector<std::string> names = powerClassesByQuantile(watts, classes);
    for (std::size_t row = 0; row < names.size(); ++row) inventory.rows[row][classColumn] = names[row];
    return inventory;
}

} // namespace muster
