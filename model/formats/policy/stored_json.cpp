#include "formats/policy/stored_json.h"

#include "engine/base/error.h"
#include "formats/io/times.h"

#include <QCryptographicHash>

namespace muster {
namespace {

constexpr std::array<std::string_view, 5> sourceKinds = {"file", "sample", "inventory", "catalog", "live"};

/// Over the values, not their spelling, so another line ending or another Qt leaves it the same.
void digest(QCryptographicHash& hash, const QJsonValue& value)
{
    const QJsonObject object = value.toObject();
    for (const QString& key : object.keys()) {
        hash.addData(key.toUtf8());
        digest(hash, object[key]);
    }
    for (const auto& item : value.toArray()) digest(hash, item);
    hash.addData(value.isDouble() ? QByteArray::number(value.toDouble(), 'g', 17) : value.toString().toUtf8());
    hash.addData(value.toBool() ? "!" : ";");
}

QString checksum(const QJsonObject& content)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    digest(hash, content);
    return QString::fromLatin1(hash.result().toHex());
}

} // namespace

std::string sealed(std::string_view kind, int version, const QJsonObject& content)
{
    return jsonText(jsonObject(
        {{"format", json(kind)}, {"format_version", version}, {"sha256", checksum(content)}, {"stored", content}}));
}

QJsonObject unsealed(std::string_view text, std::string_view kind, int newestVersion, int* version)
{
    // This spares a large file of another kind its parse.
    if (!contains(text, kind)) refuse("it is not a {} file", kind);
    const QJsonObject root =
        QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), static_cast<qsizetype>(text.size()))).object();
    if (root.isEmpty() && contains(text.substr(0, 256), kind))
        refuse("it is damaged: it is cut off, or no longer valid JSON");
    if (storedText(root, "format") != kind) refuse("it is not a {} file", kind);
    const int stated = root[u"format_version"].toInt();
    if (stated > newestVersion)
        refuse("it has format version {}, and this Muster reads up to {}; use a newer Muster", stated, newestVersion);
    if (version) *version = stated;
    QJsonObject content = root[u"stored"].toObject();
    if (stated < 1 || root[u"sha256"].toString() != checksum(content))
        refuse("it is damaged: its content does not match its checksum");
    return content;
}

std::string storedText(const QJsonObject& object, std::string_view key)
{
    return object[qs(key)].toString().toStdString();
}

QJsonObject sourceJson(const SourceInfo& source)
{
    QJsonObject object = jsonObject({{"name", json(source.name)},
                                     {"kind", json(sourceKinds[static_cast<std::size_t>(source.kind)])},
                                     {"time", json(isoTime(source.time))},
                                     {"offers", json(source.offers)},
                                     {"skipped", json(source.skipped)},
                                     {"coverage", json(source.coverage)},
                                     {"error", json(source.error)},
                                     {"warnings", json(source.warnings)}});
    if (source.rowCount > 0) object[u"rows"] = QJsonArray{json(source.firstRow), json(source.rowCount)};
    if (source.repeats.count > 0)
        object[u"repeats"] =
            jsonObject({{"count", json(source.repeats.count)}, {"example", json(source.repeats.example)}});
    if (source.setAside > 0)
        object[u"set_aside"] = jsonObject({{"count", json(source.setAside)}, {"for", json(source.setAsideFor)}});
    if (source.mayBeBids) object[u"may_be_bids"] = true;
    if (source.isListing) object[u"is_listing"] = true;
    return object;
}

SourceInfo sourceFromJson(const QJsonObject& object)
{
    const auto* kind = std::ranges::find(sourceKinds, storedText(object, "kind"));
    SourceInfo source{storedText(object, "name"),
                      kind == sourceKinds.end() ? SourceKind::File
                                                : static_cast<SourceKind>(kind - sourceKinds.begin()),
                      unixTime(object[u"time"].toString()),
                      static_cast<Row>(object[u"offers"].toInt()),
                      static_cast<Row>(object[u"skipped"].toInt()),
                      storedText(object, "coverage"),
                      storedText(object, "error")};
    for (const auto& warning : object[u"warnings"].toArray())
        source.warnings.push_back(warning.toString().toStdString());
    const auto count = [](const QJsonValue& value) { return static_cast<Row>(std::max(0, value.toInt())); };
    source.firstRow = count(object[u"rows"][0]);
    source.rowCount = count(object[u"rows"][1]);
    source.repeats = {count(object[u"repeats"][u"count"]), storedText(object[u"repeats"].toObject(), "example")};
    source.setAside = count(object[u"set_aside"][u"count"]);
    source.setAsideFor = storedText(object[u"set_aside"].toObject(), "for");
    source.mayBeBids = object[u"may_be_bids"].toBool();
    source.isListing = object[u"is_listing"].toBool();
    return source;
}

} // namespace muster
