#include "present/words/reasons.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/launchers/reach.h"
#include "engine/market/price_doubts.h"
#include "engine/policy/settings.h"
#include "engine/query/matching.h"
#include "engine/view/model_groups.h"
#include "present/words/policy_wording.h"
#include "present/words/sizing_wording.h"

namespace muster {

std::string checkTitle(const Ranking& ranking, const Check& check)
{
    const Policy& policy = ranking.policy;
    switch (check.kind) {
    case CheckKind::UnknownCost: return "for want of a known cost";
    case CheckKind::Constraint:
        return (policy.constraints[check.index].excludes ? "the exclusion " : "") +
               policy.constraints[check.index].query();
    case CheckKind::Safeguard: return fmt::format("the safeguard {}", safeguards()[check.index].name);
    case CheckKind::Disk: return shortNumber(ranking.billBasis.footprint.diskGb()) + " GB of disk";
    case CheckKind::TimeLeft: return "time left for the lease";
    case CheckKind::Deadline: return "starting in time for the deadline";
    case CheckKind::Stock: return "the check for stock";
    case CheckKind::Unit:
        if (policy.speeds.model.isSet()) return "running the model";
        return policy.traits().countsWork ? "having a rate" : "having " + policy.unitKey();
    case CheckKind::RuleSum: return "stating " + policy.rules[check.index].sum;
    case CheckKind::JobCards: return "having a GPU";
    case CheckKind::JobWatts: return "power for the job";
    case CheckKind::Band: return "the price band";
    case CheckKind::Launcher: return fmt::format("what {} can rent", titleOf(policy.launch.with));
    case CheckKind::Account: return "having an account";
    case CheckKind::Lifetime: return "having a known lifetime";
    case CheckKind::QuotaSum: return "stating what a quota counts";
    }
    return {};
}

Reasons::Reasons(const Ranking& ranking) : m_ranking(ranking)
{
    for (const Constraint& constraint : ranking.policy.constraints)
        m_constraintFields.push_back(constraint.enabled ? fieldsUsed(parseQuery(constraint.query()), ranking.market())
                                                        : std::vector<FieldId>());
    if (!ranking.policy.tail.cuts()) return;
    m_cuts = tailCuts(ranking);
    const Groups& entrants = ranking.snapshot().tailEntrants;
    m_places.resize(entrants.size());
    for (const TailCut& cut : m_cuts)
        for (std::size_t place = 0; place < cut.machines.size(); ++place)
            m_places[static_cast<std::size_t>(entrants.of(cut.machines[place]))] = place;
}

std::vector<Reason> Reasons::of(Row row) const
{
    std::vector<Reason> reasons;
    for (const Check& check : m_ranking.checks)
        if (check.failing.contains(row)) reasons.push_back({&check, failure(check, row)});
    if (m_ranking.tail.contains(row)) reasons.push_back({nullptr, tailReason(row)});
    return reasons;
}

std::vector<std::string> Reasons::textsOf(Row row) const
{
    std::vector<std::string> texts;
    for (Reason& reason : of(row)) texts.push_back(std::move(reason.text));
    return texts;
}

std::string Reasons::figure(FieldId id, Row row) const
{
    const Column& column = m_ranking.table.column(id);
    if (!column.has(row)) return column.field.key + " is unknown";
    return column.field.key + " is " +
           (column.field.isNumber() ? fmt::format("{:.10g}", column.number(row)) : std::string(column.text(row)));
}

std::string Reasons::failure(const Check& check, Row row) const
{
    const Policy& policy = m_ranking.policy;
    std::vector<std::string> figures;
    switch (check.kind) {
    case CheckKind::UnknownCost:
        for (const FieldId id : m_ranking.costModel().missingFields(row)) {
            const bool canAssume = id != field::Price && id != field::Watts && id != field::SetupFee;
            figures.push_back(
                figure(id, row) +
                (canAssume ? "; set " + settingName("cost.assume_" + m_ranking.table.field(id).key) + " to estimate it"
                           : ""));
        }
        if (const auto risk = m_ranking.costModel().interruptionsOf(row); risk && figures.empty())
            return fmt::format("no cost: with a lifetime of {} h, the work would never be done",
                               shortNumber(risk->life));
        return "no cost: " + (figures.empty() ? "it is too large to compute" : joined(figures, ", "));
    case CheckKind::Constraint:
        for (const FieldId id : m_constraintFields[check.index]) figures.push_back(figure(id, row));
        return fmt::format("{}; {} {}", figures.empty() ? "not stated" : joined(figures, ", "),
                           policy.constraints[check.index].excludes ? "excluded by" : "needs",
                           policy.constraints[check.index].query());
    case CheckKind::Safeguard: return safeguardReason(check.index, row);
    case CheckKind::Disk:
        return fmt::format("{}; the lease uses {} GB", figure(field::DiskGb, row),
                           shortNumber(m_ranking.billBasis.footprint.diskGb()));
    case CheckKind::TimeLeft:
        return fmt::format("{}; the lease takes {} h", figure(field::HoursLeft, row),
                           shortNumber(knownOr(m_ranking.costModel().bill(row).finishHours, m_ranking.hours)));
    case CheckKind::Deadline:
        return fmt::format("with its start{}, it takes {} h; the deadline is {} h{}",
                           m_ranking.costModel().interruptionsOf(row) ? " and restarts" : "",
                           amountText(knownOr(m_ranking.costModel().bill(row).finishHours, m_ranking.hours)),
                           shortNumber(policy.traits().deadlineHours),
                           policy.traits().headroom > 0
                               ? fmt::format(", with {}% to spare", shortNumber(100 * policy.traits().headroom))
                               : "");
    case CheckKind::Stock: return "stock is 0";
    case CheckKind::Unit:
        if (const Sizing* sizing = m_ranking.sizingOf(row); sizing && sizing->misfit && check.undecided.contains(row))
            return misfitText(*sizing->misfit);
        if (policy.traits().countsWork)
            return check.undecided.contains(row) ? "no speed is known for it"
                                                 : "it is too small for one worker, or its rate is 0";
        return fmt::format("it {} no {}, so it adds nothing to the need",
                           m_ranking.table.column(m_ranking.unit).has(row) ? "has" : "states",
                           nounOf(m_ranking.table.field(m_ranking.unit).key));
    case CheckKind::RuleSum:
        return fmt::format("{} is unknown, and the rule {} adds it up", policy.rules[check.index].sum,
                           inQuotes(policy.rules[check.index].title()));
    case CheckKind::JobCards: return "it has no GPU, and every job needs one";
    case CheckKind::JobWatts:
        return fmt::format("{}; the job starves below {} W", figure(field::Watts, row),
                           shortNumber(policy.power.jobWatts.value_or(0) * policy.power.threshold));
    case CheckKind::Launcher:
        return fmt::format("{} cannot rent it: {}", titleOf(policy.launch.with), m_ranking.reach->whyNot(row));
    case CheckKind::Account: return "you have no account with its provider";
    case CheckKind::Lifetime:
        return fmt::format("life_hours is unknown; set {} to price its restarts",
                           settingName("risk.assume_spot_life_hours"));
    case CheckKind::QuotaSum:
        return fmt::format("{} is unknown, and the quota {} counts by it",
                           m_ranking.quotas[check.index].by &&
                                   m_ranking.table.column(m_ranking.quotas[check.index].sum).has(row)
                               ? m_ranking.table.field(*m_ranking.quotas[check.index].by).key
                               : m_ranking.table.field(m_ranking.quotas[check.index].sum).key,
                           inQuotes(m_ranking.quotas[check.index].title));
    case CheckKind::Band:
        return fmt::format("costs {} a unit; the price band allows {}",
                           m_ranking.snapshot().currency().rate(m_ranking.table.number(field::Cost, row) /
                                                                m_ranking.table.number(m_ranking.unit, row)),
                           m_ranking.snapshot().currency().rate(m_ranking.bandLimit));
    }
    return {};
}

std::string Reasons::safeguardReason(std::size_t index, Row row) const
{
    const Safeguard& guard = safeguards()[index];
    std::vector<std::string> details;
    for (const FieldId id : guard.evidence) details.push_back(figure(id, row));
    if (index == safeguard::DoubtfulPrices) {
        details.push_back(priceDoubtOf(m_ranking.market(), m_ranking.snapshot().listedAs(row)));
        if (details.back().empty()) details.back() = "it leaves out compulsory local SSD";
        if (details.back().ends_with('.')) details.back().pop_back();
    }
    return fmt::format("{}{}; the safeguard {} keeps it out", guard.fault,
                       details.empty() ? "" : " (" + joined(details, ", ") + ")", guard.name);
}

std::string Reasons::tailReason(Row row) const
{
    const Snapshot& snapshot = m_ranking.snapshot();
    constexpr auto droppedOnDemand = "cheap tail: its machine is dropped on demand, and its spot offers go with it";
    if (snapshot.tailGroups.of(row) == Groups::none) return droppedOnDemand;
    const TailCut& cut = m_cuts[static_cast<std::size_t>(snapshot.tailGroups.of(row))];
    const std::size_t place = m_places[static_cast<std::size_t>(snapshot.tailEntrants.of(row))];
    if (place >= cut.dropped) return droppedOnDemand;

    const std::string why =
        place < cut.droppedByShare
            ? fmt::format("the cut drops the cheapest {}", cut.droppedByShare)
            : fmt::format("it is under {} x their median of {}", shortNumber(m_ranking.policy.tail.belowMedian),
                          m_ranking.snapshot().currency().rate(cut.median));
    return fmt::format("cheap tail: at {} a GPU-hour, its machine is number {} of {} by price with {}, and {}",
                       m_ranking.snapshot().currency().rate(cut.prices[place]), place + 1, cut.machines.size(),
                       modelTitle(m_ranking.market(), row), why);
}

} // namespace muster
