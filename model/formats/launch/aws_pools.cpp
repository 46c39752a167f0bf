#include "formats/launch/aws_pools.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/hardware/instance_types.h"
#include "engine/plan/spares.h"
#include "formats/launch/rented_picks.h"
#include "present/words/policy_wording.h"

#include <map>

namespace muster {

bool isZoneId(std::string_view zone) { return contains(zone, "-az"); }

std::string architectureOf(const Plan& plan, Row row)
{
    std::string name(usualArchitecture(folded(plan.table.text(field::CpuArch, row))));
    return name == "x86_64" || name == "arm64" ? name : "";
}

std::vector<FlexiblePool> flexiblePoolsOf(const Plan& plan, const FleetWork& work, Launcher launcher,
                                          const std::stop_token& stop, std::vector<std::string>& notes)
{
    const RentedPicks reach(launcher, plan, work.image());
    const auto keyOf = [&](Row row) {
        return std::pair(std::string(plan.table.text(field::Region, row)), architectureOf(plan, row));
    };
    std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> groups;
    for (const std::size_t place : reach.places(notes)) groups[keyOf(plan.picks[place].row)].push_back(place);
    if (plan.policy().traits().placesJobs)
        refuse("a list of jobs fits only the machines that it was put on, so export the exact form");
    if (plan.ranking->levels) refuse("a curve's timetable counts the planned machines, so export the exact form");
    if (work.hasCommand())
        refuse("a command is told its machine's number and share, which a flexible fleet does not keep, so export the "
               "exact form");

    std::vector<FlexiblePool> pools;
    for (const auto& [key, places] : groups) {
        FlexiblePool each{poolOf(plan, places, fmt::format("{}-flex-{}", planName(plan, work), pools.size() + 1))};
        for (const bool isSpot : {false, true})
            for (const std::size_t place : placesIn(plan, each.pool, isSpot))
                each.choices.push_back(plan.snapshot().listedAs(plan.picks[place].row));
        // The plan's own spares may all be in other regions, which would leave nothing to fall back on.
        const Spares spares =
            findSpares(plan, stop, [&](Row row) { return reach.canRent(row) && keyOf(row) == keyOf(each.pool.row); });
        for (const std::size_t place : places)
            for (const Row spare : spares[place])
                if (std::ranges::count(each.choices, spare) == 0) each.choices.push_back(spare);
        each.pool.title = flexibleTitle(plan, each.pool, "");
        pools.push_back(std::move(each));
    }
    return pools;
}

std::string flexibleTitle(const Plan& plan, const Pool& pool, const std::string& market)
{
    std::vector<std::string> parts = {counted(pool.count, "instance") + " or the like", market,
                                      fmt::format("AWS {}", plan.table.text(field::Region, pool.row)),
                                      architectureOf(plan, pool.row), fmt::format("for {} h", shortNumber(pool.hours))};
    std::erase(parts, "");
    return printable(joined(parts, ", "));
}

void noteDiskToSet(const Plan& plan, const Pool& pool, std::vector<std::string>& notes)
{
    if (plan.policy().speeds.model.isSet())
        noteOnce(notes,
                 fmt::format("The model's weights and the image need a disk of {} GB.", shortNumber(pool.diskGb)));
}

std::vector<std::size_t> placesIn(const Plan& plan, const Pool& pool, bool isSpot)
{
    std::vector<std::size_t> places = pool.places;
    std::erase_if(places,
                  [&](std::size_t place) { return plan.snapshot().spot.contains(plan.picks[place].row) != isSpot; });
    return places;
}

double totalAt(const Plan& plan, const std::vector<std::size_t>& places, FieldId id)
{
    double total = 0;
    for (const std::size_t place : places)
        total += plan.picks[place].count * plan.table.number(id, plan.picks[place].row);
    return total;
}

std::vector<Row> offersFor(const Plan& plan, const Pool& pool, bool isSpot, const std::function<bool(Row)>& passes)
{
    const auto code = [&](FieldId id, Row row) { return plan.table.column(id).code(row); };
    std::map<std::pair<Code, Code>, Row> offers;
    for (Row row = 0; row < plan.snapshot().listedCount(); ++row) {
        if (code(field::Provider, row) != code(field::Provider, pool.row) ||
            code(field::Region, row) != code(field::Region, pool.row) ||
            !isKnown(plan.table.number(field::Cost, row)) || !passes(row))
            continue;
        const std::pair key(code(field::InstanceType, row), code(field::Zone, row));
        if (plan.snapshot().spot.contains(row) == isSpot)
            offers[key] = row;
        else if (isSpot)
            offers.try_emplace(key, row);
    }
    std::vector<Row> rows;
    rows.reserve(offers.size());
    for (const auto& [key, row] : offers) rows.push_back(row);
    return rows;
}

void noteFallbacks(const Plan& plan, double mostAdded, std::vector<std::string>& notes)
{
    const bool passesBudget = plan.totals.toPay + mostAdded > plan.ranking->mostToPay() + halfNanoDollar;
    notes.push_back(
        isKnown(mostAdded)
            ? fmt::format("At the plan's prices, a fallback could add up to {} to the total{}.",
                          usd(std::max(0.0, mostAdded)), passesBudget ? ", which would pass the budget" : "")
            : "What a fallback could add to the total is unknown, as some of the types lack a price or size.");
    std::vector<std::string> rules;
    for (const BoundRule& rule : plan.ranking->rules)
        rules.push_back(sentenceOf(plan.policy().rules[rule.index], plan.currency()));
    if (!rules.empty())
        notes.push_back(
            fmt::format("The launcher chooses the mix within each market, and does not check the rules: {}.",
                        printable(joined(rules, "; "))));
}

} // namespace muster
