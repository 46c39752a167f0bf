#pragma once

#include "formats/io/csv_table.h"

namespace muster {

const CsvTable::Keys& catalogHeadings();
/// The clouds that SkyPilot publishes catalogs for.
const std::vector<std::string>& skypilotClouds();

Source readSkypilotCatalog(CsvTable& table, const std::string& cloud, const std::stop_token& stop = {});

/// A card as SkyPilot names it on one cloud.
std::string skypilotGpuName(std::string_view cloud, std::string_view gpu, double vramGb);

/// A card's name with the form factor that its instance type spells out, as in `gpu_1x_h100_sxm5`.
std::string withFormFactor(const std::string& card, std::string_view instanceType);

} // namespace muster
