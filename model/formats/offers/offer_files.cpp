#include "formats/offers/offer_files.h"

#include "formats/io/files.h"
#include "formats/io/sheet.h"
#include "formats/offers/muster_csv.h"
#include "formats/offers/skypilot_catalog.h"
#include "formats/offers/vast_json.h"

#include <QDir>

namespace muster {
namespace {

std::string cloudFromPath(const QFileInfo& file)
{
    const std::string name = folded(file.completeBaseName().toStdString());
    std::string folder = folded(file.absoluteDir().dirName().toStdString());
    for (const std::string& text : {name, folder})
        for (const std::string_view word : split(text, "-_. ()"))
            if (std::ranges::count(skypilotClouds(), word) > 0) return std::string(word);
    return name == "vms" && !folder.empty() ? folder : name;
}

QStringList catalogsIn(const QString& folder)
{
    QStringList files;
    for (const QString& cloud : QDir(folder).entryList(QDir::Dirs | QDir::NoDotDot, QDir::Name))
        if (const QString file = QDir::cleanPath(folder + u'/' + cloud + qs("/vms.csv")); QFileInfo::exists(file))
            files << file;
    if (files.isEmpty())
        refuse("{}: it is a folder, and holds no SkyPilot catalog such as aws/vms.csv", folder.toStdString());
    return files;
}

/// Our own JSON exports, whose members are the field keys.
Source readExportedJson(const JsonValue& list, RowsAre role)
{
    Sheet sheet{{"id", "cost_rent"}};
    for (const JsonValue& offer : list.children()) {
        sheet.rows.emplace_back(sheet.keys.size());
        for (const JsonValue& member : offer.children()) {
            if (member.text().empty()) continue;
            const std::size_t column = sheet.columnFor(fieldKey(member.key()));
            sheet.rows.back()[column] = member.text();
        }
        checkMarketSize(sheet.rows.size(), sheet.keys.size());
    }
    const std::string csv = sheet.csv();
    if (role == RowsAre::Running) return readRunningCsv(csv);
    CsvTable table(csv, {{"id"}});
    return readMusterCsv(table, role);
}

Source readJson(std::string_view text, RowsAre role, const std::stop_token& stop)
{
    // The words only spare a large file a second parse; its shape decides.
    const std::string_view head = text.substr(0, 1 << 12);
    JsonParser parser;
    const JsonValue root =
        contains(head, "\"version\"") || contains(head, "muster-plan") || contains(head, "\"cost_parts\"")
            ? parser.tryParse(text)
            : JsonValue();
    const JsonValue exported = root["picks"].isArray() ? root["picks"] : root["offers"];
    if (!root["version"].isNull() && exported.isArray()) return readExportedJson(exported, role);
    if (root["format"].text() == "muster-plan") refuse("it is a saved plan; open it as one (--plan)");
    return readVastJson(text, role == RowsAre::Running ? VastRows::Kind::Instances : VastRows::Kind::Offers, stop);
}

Source named(Source source, const QFileInfo& file)
{
    source.info.name =
        ((file.completeBaseName() == qs("vms") ? file.absoluteDir().dirName() + u'/' : QString()) + file.fileName())
            .toStdString();
    return source;
}

} // namespace

Source readOffersFile(const QString& path, const std::string& provider, const std::stop_token& stop)
{
    const QFileInfo file(path);
    return named(parseFile(path,
                           [&](const std::string& text) {
                               if (startsLikeJson(text)) return readJson(text, RowsAre::Offers, stop);
                               CsvTable table(text, {{"id", "price"}, catalogHeadings()});
                               if (table.column("id") != CsvTable::absent)
                                   return readMusterCsv(table, RowsAre::Offers, provider, stop);
                               return readSkypilotCatalog(
                                   table, provider.empty() ? cloudFromPath(file) : folded(provider), stop);
                           }),
                 file);
}

std::vector<Source> readOffersFiles(const QStringList& paths, const std::string& provider, const std::stop_token& stop)
{
    std::vector<Source> sources;
    for (const QString& path : paths)
        for (const QString& file : QFileInfo(path).isDir() ? catalogsIn(path) : QStringList{path})
            sources.push_back(readOffersFile(file, provider, stop));
    checkCombinedSize(marketsOf(sources));
    return sources;
}

Source readRunningCsv(std::string_view csv, const std::string& provider)
{
    CsvTable table(csv, {{"id"}});
    Source running = readMusterCsv(table, RowsAre::Running, provider);
    table.skipped().refuseIfAny();
    makeSnapshot({}, running.market); // Refuses a bad count while the file can still be named.
    return running;
}

Source readRunningFile(const QString& path, const std::string& provider)
{
    return named(parseFile(path,
                           [&](const std::string& text) {
                               return startsLikeJson(text) ? readJson(text, RowsAre::Running, {})
                                                           : readRunningCsv(text, provider);
                           }),
                 QFileInfo(path));
}

} // namespace muster
