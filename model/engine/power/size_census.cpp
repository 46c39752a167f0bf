#include "engine/power/size_census.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace muster {
namespace {

SpeedDistribution summarised(std::vector<double> speeds, const std::vector<double>& costs,
                             const std::vector<double>& boundaries)
{
    std::vector<SizeClassSummary> classes(boundaries.size() + 1);
    for (std::size_t index = 0; index < boundaries.size(); ++index) classes[index + 1].from = boundaries[index];
    for (std::size_t index = 0; index < speeds.size(); ++index) {
        SizeClassSummary& summary = classes[sizeClassOf(speeds[index], boundaries)];
        ++summary.count;
        summary.throughput += speeds[index];
        summary.cost += costs.empty() ? unknown : costs[index];
    }
    return {std::move(speeds), std::move(classes)};
}

} // namespace

bool isGpuPlanClass(std::string_view planClass)
{
    const std::string lowered = folded(planClass);
    std::string_view previous;
    for (const std::string_view word : split(lowered, "_-. ")) {
        const std::string_view stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
        if (stem == "cuda" || stem == "nvidia" || stem == "ati" || (stem == "amd" && word != "amd64")) return true;
        if (stem == "gpu" && (previous == "intel" || previous == "apple")) return true;
        previous = word;
    }
    return false;
}

double CensusRow::effectiveSpeed() const
{
    if (!(elapsedSamples > 0 && elapsedAverage > 0 && credit > 10)) return unknown;
    const double speed = 1 / elapsedAverage * uptime.availability(isGpuPlanClass(planClass));
    return std::isfinite(speed) ? speed : unknown;
}

std::string censusFile(const std::vector<double>& boundaries)
{
    std::string text;
    for (const double boundary : boundaries) {
        // BOINC's script is PHP, whose %e does not pad the exponent.
        std::string line = fmt::format("{:e}\n", boundary);
        const std::size_t exponent = line.find('e') + 2;
        text += line[exponent] == '0' ? line.erase(exponent, 1) : line;
    }
    return text;
}

SpeedDistribution speedDistribution(const Ranking& ranking)
{
    RowSet population = ranking.snapshot().offers;
    for (const Check& check : ranking.checks)
        if (check.kind != CheckKind::Band) population = std::move(population) - check.failing;
    const Column& speed = ranking.table.column(field::EffectiveSpeed);
    const Column& cost = ranking.table.column(field::Cost);
    std::vector<double> speeds;
    std::vector<double> costs;
    population.forEach([&](Row row) {
        if (!speed.has(row)) return;
        speeds.push_back(speed.number(row));
        costs.push_back(cost.number(row));
    });
    SpeedDistribution distribution = summarised(std::move(speeds), costs, ranking.classBoundaries);
    distribution.unclassed = population.count() - static_cast<Row>(costs.size());
    return distribution;
}

SpeedDistribution speedDistribution(const CensusApp& app, int classes)
{
    return summarised(app.speeds, {}, classBoundaries(app.speeds, classes));
}

} // namespace muster
