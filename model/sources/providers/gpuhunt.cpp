#include "formats/io/zip_member.h"
#include "formats/offers/gpuhunt_catalog.h"
#include "formats/policy/stored_json.h"
#include "sources/providers/providers.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace muster {

Fetched fetchGpuhunt(Connection& connection, const FetchRequest& request)
{
    const std::string provider = request.name.substr(request.name.find(':') + 1);
    const std::string version(trimmed(connection.send(fmt::format("/v3/{}/version", provider)).body));
    static const QRegularExpression pattern(qs(R"(\A(\d{8})-\d{1,12}\z)"));
    const QDate day = QDate::fromString(pattern.match(qs(version)).captured(1), qs("yyyyMMdd"));
    if (!day.isValid()) refuse("its version is not one such as 20260819-123");

    Fetched fetched;
    if (request.last && storedText(request.last->memo, "version") == version) {
        fetched = *request.last;
    } else {
        const HttpReply reply = connection.send(fmt::format("/v3/{}/{}/catalog.zip", provider, version));
        const std::string csv = zipMember(reply.body, provider + ".csv", connection.limits.replyBytes);
        CsvTable table(csv, {gpuhuntHeadings()});
        fetched = {readGpuhuntCatalog(table, provider, connection.stop), jsonObject({{"version", json(version)}})};
    }
    // A provider whose collection fails keeps its old catalog, which must not pass for today's.
    fetched.builtBy = day.endOfDay(QTimeZone::utc()).toSecsSinceEpoch();
    return fetched;
}

} // namespace muster
