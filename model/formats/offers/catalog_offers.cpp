#include "formats/offers/catalog_offers.h"

#include "engine/market/gpu_models.h"
#include "formats/io/json_reading.h"
#include "formats/offers/catalog_cards.h"
#include "formats/offers/regions.h"

#include <fnmatch.h>

namespace muster {
namespace {

std::string cardName(const CatalogRow& row, const CatalogCloud& cloud)
{
    const std::vector<std::string_view> parts = split(row.type, "-");
    if (!cloud.typeNamesCard || parts.size() < 4) return withFormFactor(row.accelerator, row.formHint);
    return replaced(joined({parts.begin() + 1, parts.end() - 2}, "-"), '_', ' ');
}

double wholeCardGb(const CatalogRow& row, const CatalogCloud& cloud, const std::string& name)
{
    if (const double stated = readGpuName(row.accelerator).statedGb; isKnown(stated)) return stated;
    const GpuModel* model = readGpuName(name).model;
    const std::vector<double> sizes = model ? model->sizesGb : std::vector<double>();
    if (!(row.gpuMemory > 0)) {
        // SkyPilot names a family's larger sizes apart, so a bare name is the smallest.
        const bool isSmallest = sizes.size() == 1 || (model && !model->family.empty() && !cloud.typeNamesCard);
        return isSmallest ? sizes.front() : unknown;
    }
    // No card has under 1,024 MiB or over 1,024 GB, so the figure tells its own unit.
    const double mebibytes = row.gpuMemory < 1024 ? row.gpuMemory * 1024 : row.gpuMemory;
    const double ifOneCard = nominalVramGb(name, mebibytes);
    if (!(row.gpus > 0) || (!cloud.statesMachineMemory && row.gpus >= 1)) return ifOneCard;
    // Catalogs have changed their minds on this, so a size that the card is made in settles it.
    const double ifMachine = nominalVramGb(name, mebibytes / row.gpus);
    const auto isMade = [&](double size) { return std::ranges::count(sizes, size) > 0; };
    return isMade(ifOneCard) && !isMade(ifMachine) ? ifOneCard : ifMachine;
}

class OfferMaker {
public:
    OfferMaker(Publisher publisher, std::string provider, SkippedRows skipped, LeftOut leftOut)
        : m_publisher(publisher), m_provider(std::move(provider)), m_cloud(catalogCloud(m_provider)),
          m_skipped(std::move(skipped)), m_leftOut(std::move(leftOut))
    {
    }

    void add(CatalogRow row)
    {
        // A spot price of 0 stands for none.
        if (row.spot.price == 0) row.spot.price = unknown;
        if (!isKnown(row.onDemand.price) && !isKnown(row.spot.price)) {
            m_leftOut.add("row", "with no price");
            return;
        }
        for (const TypeRule* rule : rulesFor(row.type)) apply(*rule, row);
        if (isKnown(row.onDemand.price))
            readOrSkip(m_builder, m_skipped, "line", row.line, [&] { addOffer(row, "on-demand", row.onDemand); });
        if (isKnown(row.spot.price))
            readOrSkip(m_builder, m_skipped, "line", row.line, [&] { addOffer(row, "spot", row.spot); });
    }

    Source finish() &&
    {
        const Row made = m_builder.size();
        Source source = m_skipped.source(std::move(m_builder));
        m_leftOut.add("offer", "listed again", made - source.market->size());
        source.info.kind = SourceKind::Catalog;
        source.info.coverage = std::string(m_cloud.coverage) + m_leftOut.clause();
        return source;
    }

private:
    const std::vector<const TypeRule*>& rulesFor(const std::string& type)
    {
        const auto [entry, isNew] = m_rules.try_emplace(type);
        if (!isNew) return entry->second;
        for (const TypeRule& rule : m_cloud.rules)
            if (rule.only.value_or(m_publisher) == m_publisher && fnmatch(rule.types, type.c_str(), 0) == 0)
                entry->second.push_back(&rule);
        return entry->second;
    }

    void apply(const TypeRule& rule, CatalogRow& row)
    {
        if (!rule.card.empty()) row.accelerator = rule.card;
        if (!rule.form.empty()) row.formHint = rule.form;
        row.gpus = knownOr(rule.gpus, row.gpus);
        switch (rule.prices) {
        case Prices::AsListed: break;
        case Prices::OnlySpotIsSold: row.onDemand.isSold = false; break;
        case Prices::NeitherIsSold: row.onDemand.isSold = row.spot.isSold = false; break;
        case Prices::NoSpot:
            if (isKnown(row.spot.price)) m_leftOut.add("spot price", "that the cloud no longer offers");
            row.spot.price = unknown;
            break;
        case Prices::Spot:
            row.spot.price = knownOr(row.spot.price, row.onDemand.price);
            row.onDemand.price = unknown;
            break;
        case Prices::OfAnotherType:
            for (Quote* quote : {&row.onDemand, &row.spot})
                if (isKnown(quote->price)) quote->price = 0;
            break;
        }
        row.onDemand.warn(rule.caveat);
        if (rule.prices != Prices::OnlySpotIsSold) row.spot.warn(rule.caveat);
    }

    void addOffer(const CatalogRow& row, std::string_view market, const Quote& quote)
    {
        if (row.type.empty())
            throw BadValue("instancetype", "it is empty; if this is GCP's catalog, name the provider gcp");
        const bool zoneTellsCountry = m_cloud.regions == Regions::DataCentres;
        const std::string& place = zoneTellsCountry && !row.zone.empty() ? row.zone : row.region;
        if (!m_countries.contains(place)) m_countries[place] = regionCountry(m_provider, place);
        const std::string& country = m_countries[place];
        // RunPod's region is a country, and one zone is listed under two.
        const std::string& region = zoneTellsCountry && !country.empty() ? country : row.region;
        const std::string cards = row.hasCardsPricedApart ? fmt::format("+{}x{}", row.gpus, row.accelerator) : "";
        m_builder.setText(field::Id, row.type + cards + "@" + region + (row.zone.empty() ? "" : "/" + row.zone));
        m_builder.setText(field::Provider, m_provider);
        m_builder.setText(field::Market, market);
        m_builder.setText(field::Kind, "catalog");
        m_builder.setText(field::InstanceType, row.type);
        m_builder.setText(field::Region, region);
        m_builder.setText(field::Zone, row.zone);
        m_builder.setText(field::Country, country);
        m_builder.setNumber(field::Price, quote.price);
        m_builder.setNumber(field::Gpus, row.gpus);
        m_builder.setNumber(field::Vcpus, row.vcpus);
        m_builder.setNumber(field::RamGb, row.ramGb);
        m_builder.setNumber(field::DiskGb, row.diskGb);
        if (!quote.isSold || (m_cloud.noRegionMeansNoStock && region.empty())) m_builder.setNumber(field::Stock, 0);
        if (!row.accelerator.empty()) addCards(row);
        m_builder.setText(field::Currency, m_cloud.currency);
        m_builder.setText(field::CpuArch, row.cpuArch);
        setIfStated("hypervisor_generation", row.hypervisorGeneration);
        setIfStated("caveat", quote.caveat);
        m_builder.finishRow();
    }

    void addCards(const CatalogRow& row)
    {
        const std::string name = cardName(row, m_cloud);
        const double whole = wholeCardGb(row, m_cloud, name);
        m_builder.setText(field::Gpu, name);
        // A sixth is listed as 0.167.
        m_builder.setNumber(field::VramGb,
                            row.gpus > 0 && row.gpus < 1 ? std::round(whole * row.gpus * 10) / 10 : whole);
    }

    /// So that a catalog gets no column that it never fills.
    void setIfStated(const char* key, std::string_view text)
    {
        if (!text.empty()) m_builder.setText(m_builder.fieldFor(key), text);
    }

    Publisher m_publisher;
    std::string m_provider;
    const CatalogCloud& m_cloud;
    SkippedRows m_skipped;
    LeftOut m_leftOut;
    MarketBuilder m_builder;
    std::map<std::string, std::string> m_countries;
    std::map<std::string, std::vector<const TypeRule*>> m_rules;
};

} // namespace

Source catalogOffers(std::vector<CatalogRow> rows, Publisher publisher, const std::string& cloud, SkippedRows skipped,
                     LeftOut leftOut)
{
    OfferMaker maker(publisher, cloud, std::move(skipped), std::move(leftOut));
    for (CatalogRow& row : rows) maker.add(std::move(row));
    return std::move(maker).finish();
}

} // namespace muster
