#include "formats/offers/skypilot_catalog.h"

#include "formats/io/json_reading.h"
#include "formats/offers/catalog_clouds.h"
#include "formats/offers/catalog_offers.h"
#include "formats/offers/gcp_catalog.h"

namespace muster {
namespace {

/// AWS gives a type's first architecture, which is i386 for the few that also run 32-bit systems.
std::string cpuArch(const std::string& listed)
{
    const std::string name = folded(listed);
    return name.starts_with("arm64") ? "arm64" : name.starts_with("x86_64") || name == "i386" ? "x86_64" : "";
}

std::vector<CatalogRow> readRows(CsvTable& table, LeftOut& leftOut, const std::stop_token& stop)
{
    std::map<std::string_view, std::size_t> at;
    for (const std::string_view key :
         {"instancetype", "acceleratorname", "acceleratorcount", "vcpus", "memorygib", "storagegib", "gpuinfo",
          "region", "availabilityzone", "price", "spotprice", "arch", "generation", "upstreamcloudid"})
        at[key] = table.column(key);
    // Azure's last column may hold an unquoted V1,V2.
    const bool generationRunsOn = table.keys().back() == "generation";
    if (generationRunsOn) table.allowExtraCells();

    JsonParser parser;
    std::vector<CatalogRow> rows;
    table.forEachRow(
        [&](const CsvRecord& record) {
            const auto text = [&](std::string_view key) { return std::string(trimmed(record[at[key]])); };
            const auto number = [&](std::string_view key) { return table.number(record, at[key]); };
            const auto quote = [&](std::string_view key) {
                constexpr double standsForNone = 99'999'999;
                const double price = number(key);
                if (price < 0) throw BadValue(std::string(key), "it is negative");
                return Quote{price == standsForNone ? unknown : price};
            };
            if (text("acceleratorname").starts_with("tpu")) {
                leftOut.add("row", "for TPUs");
                return;
            }
            CatalogRow row{.line = record.line,
                           .type = text("instancetype"),
                           .accelerator = text("acceleratorname"),
                           .vcpus = number("vcpus"),
                           .ramGb = number("memorygib"),
                           .diskGb = number("storagegib"),
                           .cpuArch = cpuArch(text("arch")),
                           .hypervisorGeneration = text("generation"),
                           .region = text("region"),
                           .zone = text("availabilityzone"),
                           .onDemand = quote("price"),
                           .spot = quote("spotprice")};
            if (row.type.empty() && row.accelerator.empty()) throw BadValue("instancetype", "it is empty");
            if (const std::string_view more = generationRunsOn ? record.firstFilled(table.keys().size()) : "";
                !more.empty())
                row.hypervisorGeneration.append(",").append(trimmed(more));
            if (!row.accelerator.empty()) {
                row.gpus = number("acceleratorcount");
                row.formHint = row.type + " " + text("upstreamcloudid");
                const std::vector<JsonValue> cards =
                    parser.tryParse(replaced(text("gpuinfo"), '\'', '"'))["Gpus"].children();
                if (!cards.empty()) {
                    row.gpuMemory = cards.front()["MemoryInfo"]["SizeInMiB"].number();
                    row.formHint += " " + cards.front()["Name"].text();
                }
            }
            rows.push_back(std::move(row));
            checkMarketSize(rows.size(), 0);
        },
        stop);
    return rows;
}

} // namespace

const CsvTable::Keys& catalogHeadings()
{
    static const CsvTable::Keys keys = {"instancetype", "acceleratorname", "price"};
    return keys;
}

const std::vector<std::string>& skypilotClouds()
{
    static const auto names = [] {
        std::vector<std::string> all;
        for (const CatalogCloud& cloud : catalogClouds()) all.emplace_back(cloud.name);
        return all;
    }();
    return names;
}

Source readSkypilotCatalog(CsvTable& table, const std::string& cloud, const std::stop_token& stop)
{
    LeftOut leftOut;
    std::vector<CatalogRow> rows = readRows(table, leftOut, stop);
    SkippedRows skipped = table.skipped();
    if (catalogCloud(cloud).pricesCardsApart) rows = joinHostsAndCards(std::move(rows), leftOut, skipped);
    return catalogOffers(std::move(rows), Publisher::Skypilot, cloud, std::move(skipped), std::move(leftOut));
}

} // namespace muster
