#include "formats/io/qt_text.h"
#include "formats/offers/vast_json.h"
#include "sources/providers/vast.h"

#include <set>

namespace muster {

Source fetchVastInstances(Connection& connection)
{
    constexpr std::size_t mostPages = 2000;
    // The limit of ten a minute is on searches.
    connection.rateLimit = nullptr;
    VastRows rows(VastRows::Kind::Instances);
    JsonParser parser;
    std::set<std::string> tokens;
    std::string token;
    std::size_t number = 0;
    do {
        if (!tokens.insert(token).second || tokens.size() > mostPages) refuse("its pages never end");
        const std::string after =
            token.empty() ? "" : "&after_token=" + QUrl::toPercentEncoding(qs(token)).toStdString();
        const JsonValue page = parser.parse(connection.send("/api/v1/instances/?limit=25" + after).body);
        if (page["success"].flag() == false) refuse("it reports an error: {}", inQuotes(errorTextOf(page)));
        // A null list is an empty one; a reply without the key is something else.
        const JsonValue instances = page["instances"];
        if (instances.key().empty() || !(instances.isArray() || instances.isNull()))
            refuse("it has no list of instances");
        for (const JsonValue& instance : instances.children()) rows.add(instance, false, "instance", ++number);
        token = page["next_token"].text();
    } while (!token.empty());
    Source running = std::move(rows).finish();
    running.info.name = "vast instances";
    return running;
}

} // namespace muster
