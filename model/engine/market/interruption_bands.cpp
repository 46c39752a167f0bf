#include "engine/market/interruption_bands.h"

#include "engine/base/text.h"

namespace muster {

std::optional<Band> bandOf(std::string_view label)
{
    if (!label.ends_with('%')) return std::nullopt;
    label.remove_suffix(1);
    const std::size_t sign = label.find_first_of("<>-");
    if (sign == std::string_view::npos) return std::nullopt;
    const std::optional<double> before = parseNumber(label.substr(0, sign));
    const std::optional<double> after = parseNumber(label.substr(sign + 1));
    if (!after || *after < before.value_or(0) || *after > 100) return std::nullopt;
    if (label[sign] == '-') return before ? std::optional(Band{*before, *after}) : std::nullopt;
    if (sign > 0) return std::nullopt;
    return label[sign] == '<' ? Band{.high = *after} : Band{.low = *after};
}

RowSet awsSpotOffers(const Market& market)
{
    return market.rowsWith(field::Provider, "aws") & market.rowsWith(field::Market, "spot");
}

MarketPtr withBands(const MarketPtr& market, const AdvisedBands& bands)
{
    const Column& stated = market->column(field::InterruptionBand);
    const RowSet offers = awsSpotOffers(*market);
    if (offers.count() == 0 || (stated.field.isNumber() && !stated.isEmpty())) return market;

    const auto labels = std::make_shared<Dictionary>();
    std::vector<Code> codes(market->size());
    for (Row row = 0; row < market->size(); ++row)
        if (stated.has(row)) codes[row] = labels->intern(stated.text(row));
    offers.forEach([&](Row row) {
        const auto region = bands.byRegion.find(market->text(field::Region, row));
        if (stated.has(row) || region == bands.byRegion.end()) return;
        const auto type = region->second.find(market->text(field::InstanceType, row));
        if (type != region->second.end()) codes[row] = labels->intern(type->second);
    });
    std::vector<Column> columns = market->columns();
    columns[field::InterruptionBand] = {builtInFields()[field::InterruptionBand], {}, std::move(codes), labels};
    return std::make_shared<const Market>(std::move(columns), market->size());
}

} // namespace muster
