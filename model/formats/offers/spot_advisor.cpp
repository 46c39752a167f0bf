#include "formats/offers/spot_advisor.h"

#include "engine/market/interruption_bands.h"
#include "formats/io/json_reading.h"

#include <map>

namespace muster {

bool isSpotAdvisor(std::string_view text)
{
    // The word only spares a large file of offers a second parse.
    JsonParser parser;
    return contains(text, "\"spot_advisor\"") && parser.tryParse(text)["spot_advisor"].isObject();
}

Source readSpotAdvisor(std::string_view text)
{
    JsonParser parser;
    const JsonValue root = parser.parse(text);
    // Each range has a `max` too, which disagrees with its label.
    std::map<std::string, std::string> labels;
    for (const JsonValue& range : root["ranges"].children()) {
        const std::string label = range["label"].text();
        if (!bandOf(label)) refuse("its range {} is not one such as 5-10%", inQuotes(label));
        labels[range["index"].text()] = label;
    }
    const auto bands = std::make_shared<AdvisedBands>();
    SkippedRows skipped;
    double count = 0;
    for (const JsonValue& region : root["spot_advisor"].children())
        for (const JsonValue& type : region["Linux"].children()) {
            const auto label = labels.find(type["r"].text());
            if (label == labels.end()) {
                skipped.add(fmt::format("{} in {}", inQuotes(type.key()), inQuotes(region.key())),
                            BadValue("", "its range is not listed"));
                continue;
            }
            bands->byRegion[std::string(region.key())][std::string(type.key())] = label->second;
            ++count;
        }
    if (count == 0) refuse("it has no interruption bands for Linux");
    Source source{.bands = bands};
    source.info.skipped = skipped.count();
    source.info.warnings = skipped.warnings();
    source.info.coverage = fmt::format("{} for AWS's spot types in {}", counted(count, "interruption band"),
                                       counted(static_cast<double>(bands->byRegion.size()), "region"));
    return source;
}

} // namespace muster
