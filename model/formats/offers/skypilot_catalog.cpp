#include "formats/offers/skypilot_catalog.h"

#include "engine/market/gpu_models.h"
#include "formats/io/json_reading.h"
#include "formats/offers/catalog_row.h"
#include "formats/offers/regions.h"

#include <map>

namespace muster {
namespace {

std::vector<CatalogRow> readRows(CsvTable& table, const std::stop_token& stop)
{
    std::map<std::string_view, std::size_t> at;
    for (const std::string_view key : {"instancetype", "acceleratorname", "acceleratorcount", "vcpus", "memorygib",
                                       "gpuinfo", "region", "availabilityzone", "price", "spotprice"})
        at[key] = table.column(key);
    // Azure's last column holds an unquoted V1,V2.
    if (table.keys().back() == "generation") table.allowExtraCells();

    JsonParser parser;
    std::vector<CatalogRow> rows;
    table.forEachRow(
        [&](const CsvRecord& record) {
            const auto text = [&](std::string_view key) { return std::string(trimmed(record[at[key]])); };
            const auto number = [&](std::string_view key) { return table.number(record, at[key]); };
            if (text("acceleratorname").starts_with("tpu")) return;
            const std::vector<JsonValue> cards =
                parser.tryParse(replaced(text("gpuinfo"), '\'', '"'))["Gpus"].children();
            CatalogRow row{record.line,
                           text("instancetype"),
                           text("acceleratorname"),
                           text("acceleratorname").empty() ? 0 : number("acceleratorcount"),
                           cards.empty() ? unknown : cards.front()["MemoryInfo"]["SizeInMiB"].number(),
                           number("vcpus"),
                           number("memorygib"),
                           text("region"),
                           text("availabilityzone"),
                           number("price"),
                           number("spotprice")};
            if (row.price < 0 || row.spotPrice < 0)
                throw BadValue(row.price < 0 ? "price" : "spotprice", "it is negative");
            if (row.type.empty() && row.accelerator.empty()) throw BadValue("instancetype", "it is empty");
            rows.push_back(std::move(row));
            checkMarketSize(rows.size(), 0);
        },
        stop);
    return rows;
}

std::string cardName(const CatalogRow& row, std::string_view cloud)
{
    if (const std::vector<std::string_view> parts = split(row.type, "-"); cloud == "vast" && parts.size() == 4)
        return replaced(parts[1], '_', ' ');
    if (cloud == "nebius" && row.accelerator == "RTX6000") return "RTX PRO 6000";
    const bool isSxm = cloud == "gcp" || (cloud == "azure" && row.type.starts_with("Standard_ND")) ||
                       (cloud == "aws" && row.type.starts_with('p'));
    if (cloud == "azure" && row.accelerator == "H100" && !isSxm) return "H100 NVL";
    const bool isPcie = (cloud == "azure" && !isSxm) ||
                        (cloud == "runpod" && (row.accelerator == "H100" || row.accelerator == "A100-80GB"));
    return withFormFactor(row.accelerator, isSxm ? "sxm" : isPcie ? "pcie" : row.type);
}

double cardMemory(const CatalogRow& row, std::string_view cloud, const std::string& name)
{
    const GpuName card = readGpuName(row.accelerator);
    if (isKnown(card.statedGb)) return card.statedGb;
    if (row.gpuMemory > 0) {
        // No card has under 1,024 MiB or over 1,024 GB, so the figure tells its own unit.
        const double mebibytes = row.gpuMemory < 1024 ? row.gpuMemory * 1024 : row.gpuMemory;
        return nominalVramGb(name, cloud == "vast" ? mebibytes / row.gpus : mebibytes);
    }
    // SkyPilot names the larger sizes apart, so a bare name is the smaller one.
    const GpuModel* model = readGpuName(name).model;
    return model && !model->family.empty() && cloud != "vast" ? model->sizesGb.front() : unknown;
}

class OfferMaker {
public:
    OfferMaker(std::string cloud, SkippedRows skipped) : m_cloud(std::move(cloud)), m_skipped(std::move(skipped)) {}

    void add(const CatalogRow& row)
    {
        if (isKnown(row.price))
            readOrSkip(m_builder, m_skipped, "line", row.line, [&] { addOffer(row, "on-demand", row.price); });
        if (row.spotPrice > 0)
            readOrSkip(m_builder, m_skipped, "line", row.line, [&] { addOffer(row, "spot", row.spotPrice); });
    }

    Source finish() && { return m_skipped.source(std::move(m_builder)); }

private:
    void addOffer(const CatalogRow& row, std::string_view market, double price)
    {
        if (row.type.empty())
            throw BadValue("instancetype", "it is empty; if this is GCP's catalog, name the provider gcp");
        const std::string place = m_cloud == "runpod" && !row.zone.empty() ? row.zone : row.region;
        if (!m_countries.contains(place)) m_countries[place] = regionCountry(m_cloud, place);
        // RunPod's region is a country, and one zone is listed under two.
        const std::string region = m_cloud == "runpod" && !m_countries[place].empty() ? m_countries[place] : row.region;
        const std::string cards = row.hasCardsPricedApart ? fmt::format("+{}x{}", row.gpus, row.accelerator) : "";
        m_builder.setText(field::Id, row.type + cards + "@" + region + (row.zone.empty() ? "" : "/" + row.zone));
        m_builder.setText(field::Provider, m_cloud);
        m_builder.setText(field::Market, market);
        m_builder.setText(field::Kind, "catalog");
        m_builder.setText(field::InstanceType, row.type);
        m_builder.setText(field::Region, region);
        m_builder.setText(field::Zone, row.zone);
        m_builder.setText(field::Country, m_countries[place]);
        m_builder.setNumber(field::Price, price);
        m_builder.setNumber(field::Gpus, row.gpus);
        m_builder.setNumber(field::Vcpus, row.vcpus);
        m_builder.setNumber(field::RamGb, row.ramGb);
        if (m_cloud == "vast") m_builder.setNumber(field::Stock, 0);
        if (!row.accelerator.empty()) {
            const std::string name = cardName(row, m_cloud);
            m_builder.setText(field::Gpu, name);
            m_builder.setNumber(field::VramGb, cardMemory(row, m_cloud, name));
        }
        m_builder.finishRow();
    }

    std::string m_cloud;
    SkippedRows m_skipped;
    MarketBuilder m_builder;
    std::map<std::string, std::string> m_countries;
};

} // namespace

const CsvTable::Keys& catalogHeadings()
{
    static const CsvTable::Keys keys = {"instancetype", "acceleratorname", "price"};
    return keys;
}

const std::vector<std::string>& skypilotClouds()
{
    static const std::vector<std::string> clouds = {
        "aws",    "azure",  "cudo",    "do",        "fluidstack", "gcp",        "hyperbolic",
        "ibm",    "lambda", "mithril", "nebius",    "oci",        "paperspace", "primeintellect",
        "runpod", "scp",    "seeweb",  "shadeform", "vast",       "verda",      "yotta"};
    return clouds;
}

std::string withFormFactor(const std::string& card, std::string_view instanceType)
{
    const GpuName name = readGpuName(card);
    const std::string type = folded(instanceType);
    const std::string_view form = contains(type, "sxm")                                ? "SXM"
                                  : contains(type, "pcie")                             ? "PCIe"
                                  : contains(type, "nvl") && !contains(type, "nvlink") ? "NVL"
                                                                                       : "";
    const GpuModel* refined =
        name.family.empty() || form.empty() ? nullptr : readGpuName(fmt::format("{} {}", name.family, form)).model;
    return refined ? std::string(refined->name) : card;
}

std::string skypilotGpuName(std::string_view cloud, std::string_view gpu, double vramGb)
{
    // How a word is spelt on Vast.ai, whose catalog drops most suffixes, and elsewhere.
    static const std::map<std::string_view, std::pair<std::string_view, std::string_view>> words = {
        {"Quadro", {"", ""}},      {"PCIe", {"", ""}},    {"SXM", {"", "-SXM"}},
        {"NVL", {"", "-NVL"}},     {"Ti", {"", "Ti"}},    {"Super", {"", "SUPER"}},
        {"Ada", {"-Ada", "-Ada"}}, {"Server", {"S", ""}}, {"Workstation", {"WS", "-WK"}}};
    const GpuModel* model = readGpuName(gpu).model;
    std::string name;
    for (const std::string_view word : split(model ? model->name : gpu, " "))
        name += !words.contains(word) ? word : cloud == "vast" ? words.at(word).first : words.at(word).second;
    if (cloud != "vast" && name.starts_with("A100") && vramGb == 80) name.insert(4, "-80GB");
    return name;
}

Source readSkypilotCatalog(CsvTable& table, const std::string& cloud, const std::stop_token& stop)
{
    std::vector<CatalogRow> rows = readRows(table, stop);
    if (cloud == "gcp") rows = joinHostsAndCards(rows);
    OfferMaker maker(cloud, table.skipped());
    for (const CatalogRow& row : rows) maker.add(row);
    Source source = std::move(maker).finish();
    source.info.kind = SourceKind::Catalog;
    source.info.coverage = cloud == "vast" ? "typical prices, not offers" : "list prices, with no stock";
    return source;
}

} // namespace muster
