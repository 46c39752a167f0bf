#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/optimiser/tally.h"
#include "engine/plan/spares.h"
#include "engine/policy/settings.h"
#include "formats/launch/launch_folder.h"
#include "formats/launch/machine_script.h"
#include "formats/launch/rented_picks.h"
#include "present/answer/model_text.h"
#include "present/answer/phrases.h"

#include <map>

namespace muster {
namespace {

constexpr std::size_t mostOnstartLetters = 4048;

/// An instance stops or destroys itself through Vast.ai's API. Vast.ai has no time limit of its own.
MachineScript onstartScript(const FleetWork& work)
{
    MachineScript::Frame frame;
    frame.before = (work.destroys() ? "method=DELETE body={}\n" : "method=PUT body='{\"state\": \"stopped\"}'\n") +
                   withoutComments(bashResource("vast_ending"));
    if (work.limitMinutes() > 0)
        frame.before += fmt::format("(sleep {}; end_instance) >/dev/null 2>&1 &\n", 60 * work.limitMinutes());
    frame.after = work.endsWithCommand() ? "end_instance\n" : "touch \"$HOME/.muster-ended\"\n";
    return {work, frame};
}

/// The limits that swapping in spares could break, as whole numbers for the shell to keep track of.
class Ledger {
public:
    explicit Ledger(const Plan& plan) : m_plan(plan), m_problem(plan.problem), m_planned(m_problem, plan.picks)
    {
        if (m_problem.objective == Objective::MostUnits) m_problem.requireUnitsOf(plan.picks);
    }

    /// "account:change ..." for renting `spare` in place of `lost`.
    std::string changes(Row lost, Row spare)
    {
        std::map<std::size_t, std::int64_t> amounts;
        post(lost, -1, amounts);
        post(spare, 1, amounts);
        std::vector<std::string> entries;
        for (const auto& [account, amount] : amounts)
            if (amount != 0) entries.push_back(fmt::format("{}:{}", account, amount));
        return joined(entries, " ");
    }

    std::string arrays() const
    {
        std::string down;
        std::string up;
        for (const Account& account : m_accounts) {
            const auto whole = [&](double room) {
                return fmt::format(" {:.0f}", std::min(4e18, std::max(0.0, std::floor(room * account.scale + 0.01))));
            };
            down += whole(account.roomDown);
            up += whole(account.roomUp);
        }
        return fmt::format("room_down=({} )\nroom_up=({} )\n", down, up);
    }

private:
    /// Two sets beside the problem's own.
    static constexpr int ofStock = -1;
    static constexpr int ofMachines = -2;

    struct Account {
        double roomDown;
        double roomUp;
        double scale;
    };

    void post(Row row, double sign, std::map<std::size_t, std::int64_t>& amounts)
    {
        const auto add = [&](Limit limit, const Account& opened, double amount) {
            const auto [place, isNew] = m_places.try_emplace(limit, m_accounts.size());
            if (isNew) m_accounts.push_back(opened);
            amounts[place->second] += std::llround(sign * amount * m_accounts[place->second].scale);
        };
        m_problem.forEachTerm(row, [&](Limit limit, double amount) {
            const bool isFine = m_problem.setOf(limit).type != LimitType::Slots &&
                                std::fabs(m_planned.sum(limit)) + std::fabs(amount) < 1e7;
            const Tally::Margins margins = m_planned.margins(limit);
            add(limit, {margins.down, margins.up, isFine ? 1e9 : 1}, amount);
        });
        const Groups& machines = m_plan.snapshot().machines;
        double ofOffer = 0;
        bool machineIsUsed = false;
        for (const Pick& pick : runningFleet(m_plan.snapshot(), m_plan.picks)) {
            ofOffer += pick.row == row ? pick.count : 0;
            machineIsUsed = machineIsUsed || machines.of(pick.row) == machines.of(row);
        }
        add({ofStock, static_cast<int>(row)}, {unlimited, m_problem.stockOf(row) - ofOffer, 1}, 1);
        if (machines.of(row) != Groups::none)
            add({ofMachines, machines.of(row)}, {unlimited, machineIsUsed ? 0.0 : 1.0, 1}, 1);
    }

    const Plan& m_plan;
    Problem m_problem;
    Tally m_planned;
    std::map<Limit, std::size_t> m_places;
    std::vector<Account> m_accounts;
};

std::string offerWords(const Plan& plan, Row row, const std::string& use = {})
{
    const Bill bill = plan.ranking->costModel().bill(row);
    // Rounded up, since a bid a hair under the least one is refused.
    const std::string bid =
        plan.snapshot().spot.contains(row) ? fmt::format("{:.9g}", exactCeil(bill.rate * 1e6) / 1e6) : "";
    const std::string title = fmt::format("{} at {}/h{}{}", hardwareText(plan.market(), row), usdRate(bill.rate),
                                          bid.empty() ? "" : ", spot", use);
    return fmt::format("{} {} {}", plan.table.text(field::Id, row), shellWord(bid), shellWord(title));
}

/// The oldest of what the script rents; 0 where any is undated.
std::int64_t pricesFrom(const Plan& plan, const std::vector<Pool>& pools)
{
    std::int64_t oldest = std::numeric_limits<std::int64_t>::max();
    for (const Pool& pool : pools)
        for (const std::size_t place : pool.places) {
            const SourceInfo* source = plan.snapshot().sourceOf(plan.picks[place].row);
            oldest = std::min(oldest, source ? source->time : 0);
        }
    return oldest;
}

/// The same for every export of these picks, so that a second script finds what the first one rented.
std::string planLabel(const Plan& plan, const FleetWork& work, const std::vector<std::size_t>& places)
{
    std::string identity = exactNumber(plan.runningUnits);
    for (const std::size_t place : places)
        identity += fmt::format(" {}*{}", plan.market().label(plan.picks[place].row), plan.picks[place].count);
    return nameFor(identity + workIdentity(work));
}

} // namespace

Exported vastScript(const Plan& plan, const ExportOptions& options)
{
    Exported result;
    const FleetWork work(plan, options);
    const RentedPicks reach(Launcher::Vast, plan, work.image());
    const std::vector<std::size_t> places = reach.places(result.notes);
    if (work.image().empty())
        refuse("the script needs the name of a container image, such as pytorch/pytorch; set {}",
               settingName("launch.image"));
    if (std::ranges::any_of(plan.lines, [&](const Line& line) { return nodesTogether(plan, line) > 1; }))
        result.notes.emplace_back(
            "The script rents the nodes, and does not set up the network between them or name a head node.");
    const bool hasScript = work.hasCommand() || work.limitMinutes() > 0;
    if (hasScript) work.noteEnding("", result.notes);
    if (work.hasCommand() && work.destroys())
        result.notes.emplace_back(
            "An instance that has destroyed itself looks missing, so running this script again would redo its work.");

    const Spares spares = findSpares(plan, options.stop, [&](Row row) { return reach.canRent(row); });
    Ledger ledger(plan);
    std::string steps;
    std::string hourly;
    std::string numbers;
    double worstExtra = 0;
    double instances = 0;
    double diskGb = 0;
    const std::string label = planLabel(plan, work, places);
    std::vector<Pool> pools;
    for (const std::size_t place : places) {
        const Pick& pick = plan.picks[place];
        const Line& line = plan.lines[place];
        // As its instances' labels start.
        const Pool& pool = pools.emplace_back(
            poolOf(plan, {place},
                   fmt::format("{}-{:.0f}{}", label, instances + 1,
                               pick.count > 1 ? fmt::format("..{:.0f}", instances + pick.count) : "")));
        instances += pick.count;
        for (long nth = 0; nth < std::lround(pick.count); ++nth) {
            hourly += fmt::format(" {:.6f}", hourlyCostOf(line));
            numbers += fmt::format(" {:.0f}", work.crewOf(place).first + static_cast<double>(nth));
        }
        if (const double needed = diskFor(plan, pick.row, pool.diskGb, Launcher::Vast, result.notes);
            std::exchange(diskGb, needed) != needed)
            steps += fmt::format("disk_gb={}\n", shortNumber(diskGb));
        std::string step =
            "pick " + offerWords(plan, pick.row,
                                 line.load.jobs.empty() ? ""
                                                        : fmt::format(", {} h for {}", shortNumber(pool.hours),
                                                                      jobsText(plan, line.load)));
        double extra = 0;
        for (const Row spare : spares[place]) {
            // The command has the pick's replicas in it.
            if (work.hasCommand() && vllmArguments(plan, spare) != vllmArguments(plan, pick.row)) continue;
            step += fmt::format(" \\\n    {} {}", offerWords(plan, spare), shellWord(ledger.changes(pick.row, spare)));
            extra = std::max(extra, plan.table.number(field::Cost, spare) - plan.table.number(field::Cost, pick.row));
        }
        worstExtra += extra * pick.count;
        steps += pick.count == 1 ? step + "\n"
                                 : fmt::format("for _ in {{1..{}}}; do\n    {}\ndone\n", shortNumber(pick.count), step);
    }
    worstExtra = std::min(worstExtra, plan.ranking->mostToPay() - plan.totals.toPay);
    if (worstExtra > halfNanoDollar)
        result.notes.push_back(
            fmt::format("If offers are gone, their spares could add up to {} to the total{}.", usd(worstExtra),
                        plan.policy().budget ? ", within the budget" : "; set a budget to cap that"));
    addPlanFiles(plan, work, pools, result);
    std::string notes;
    for (const std::string& line : work.shown()) notes += "\n    " + shellWord(line);
    for (const std::string& note : result.notes) notes += "\n    " + shellWord("Note: " + note);
    result.summary = launchSummary(plan, pools, "on Vast.ai");
    const std::string billing = work.endsWithCommand() || work.limitMinutes() > 0
                                    ? "An instance's disk is billed until the instance is destroyed."
                                    : fmt::format("Billing goes on after the {} h, until you destroy the instances.",
                                                  shortNumber(std::ranges::max(pools, {}, &Pool::hours).hours));
    result.bytes = fmt::format(R"(#!/usr/bin/env bash
# Planned by Muster. Run it to rent. With "status" it shows what runs, and with "stop" it destroys that.
image={}
plan={}
slots={:.0f}
prices_from={}
summary={}
billing={}
notes=({}
)
# By slot, from 1: each instance's number, and its planned cost for an hour.
numbers=(-{})
hourly=({} )

# Each pick is an offer, its bid and a title; the lines under it are its spares.
picks() {{
{}}}

)",
                               shellWord(work.image()), shellWord(label), instances, pricesFrom(plan, pools),
                               shellWord(result.summary), shellWord(billing), notes, numbers, hourly, steps);
    result.bytes += shellFlag("has_script", hasScript) +
                    (hasScript ? onstartScript(work).packerFor(crewsOf(work, places), mostOnstartLetters) : "") +
                    ledger.arrays() + bashResource("vast_functions");
    result.files.push_back({"launch.sh", result.bytes});
    return result;
}

} // namespace muster
