#pragma once

#include "formats/io/csv_table.h"

namespace muster {

const CsvTable::Keys& gpuhuntHeadings();
/// Those that gpuhunt publishes catalogs for, as it names them.
const std::vector<std::string>& gpuhuntProviders();
/// Our name for the provider that a text such as a file's name mentions; the text itself where it mentions none.
std::string gpuhuntCloud(std::string_view text);

Source readGpuhuntCatalog(CsvTable& table, std::string_view provider, const std::stop_token& stop = {});

} // namespace muster
