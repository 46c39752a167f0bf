#include "cli/table_reader.h"

#include "formats/offers/inventory.h"
#include "formats/offers/offer_files.h"
#include "formats/power/workload_file.h"

namespace muster::cli {

TableReader::TableReader(const Arguments& arguments) : m_arguments(arguments)
{
    m_options.isCommandLine = true;
    m_options.encoding = arguments.text("encoding");
    checkEncoding(m_options.encoding);
    for (const QString& path : arguments.all("map"))
        m_options.mappings.push_back(parseFile(path, parseMapping, limits::policyBytes));
    for (Mapping& mapping : m_options.mappings)
        if (arguments.has("provider")) mapping.provider = arguments.text("provider");
    m_isUsed.resize(m_options.mappings.size());
    m_options.onUse = [this](std::size_t index) { m_isUsed[index] = true; };
}

std::vector<Source> TableReader::offers() const
{
    return readOffersFiles(m_arguments.all("offers"), m_arguments.text("provider"), {}, m_options);
}

Source TableReader::inventory() const
{
    return parseTable(m_arguments.path("inventory"), ImportKind::Inventory, m_options,
                      [](const TableText& table) { return table.told(readInventory(table.text)); });
}

Source TableReader::running(const QString& path) const
{
    return readRunningFile(path, m_arguments.text("provider"), m_options);
}

Workload TableReader::workload() const
{
    return parseTable(m_arguments.path("workload"), ImportKind::Workload, m_options, [&](const TableText& table) {
        for (const std::string& warning : table.warnings)
            printWarnings({m_arguments.text("workload") + ": " + warning});
        return parseWorkload(table.text);
    });
}

void TableReader::refuseUnusedMappings() const
{
    for (std::size_t index = 0; index < m_isUsed.size(); ++index) {
        const ImportKind kind = m_options.mappings[index].kind;
        // `power` reads its workload apart from the plan.
        if (!m_isUsed[index] && !(kind == ImportKind::Workload && m_arguments.command() == "power"))
            refuse("{}: no file given with --{} has all of its headings",
                   m_arguments.all("map")[static_cast<qsizetype>(index)].toStdString(), kindKey(kind));
    }
}

} // namespace muster::cli
