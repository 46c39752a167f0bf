#include "present/answer/verdict.h"

#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/explain/ladders.h"
#include "engine/query/matching.h"
#include "present/answer/phrases.h"
#include "present/words/display_text.h"
#include "present/words/offer_text.h"
#include "present/words/policy_wording.h"
#include "present/words/query_wording.h"
#include "present/words/reasons.h"
#include "present/words/remedy_wording.h"

#include <algorithm>

namespace muster {
namespace {

using Point = Verdict::Point;

std::string sentence(const std::string& words)
{
    const std::string text = capitalised(printable(withLabels(words)));
    return text.ends_with('.') ? text : text + '.';
}

/// A machine is picked for the jobs that fit on it, and each training run has a length of its own.
bool ranksExplain(const Plan& plan) { return !plan.policy().traits().placesJobs && !plan.policy().trains(); }

std::string rankText(const Plan& plan, Row row)
{
    return fmt::format("It is number {} of {} by cost for a unit.", groupedNumber(plan.table.number(field::Rank, row)),
                       groupedNumber(static_cast<double>(plan.ranking->ranked.size())));
}

std::vector<Point> whyPicked(const Plan& plan, Row row)
{
    std::vector<Point> points;
    if (ranksExplain(plan)) points.push_back({rankText(plan, row)});
    for (const BoundRule& bound : plan.ranking->rules)
        if (const Rule& rule = plan.policy().rules[bound.index];
            bound.counted.contains(row) && (rule.atLeast || rule.groups > 0))
            points.push_back(
                {fmt::format("It counts toward \u201c{}\u201d.", printable(sentenceOf(rule, plan.currency())))});
    if (const Load& load = std::ranges::find(plan.lines, row, &Line::row)->load; !load.jobs.empty()) {
        const std::string full = fullnessText(plan, row, load);
        points.push_back({fmt::format("It takes {}{}.", counted(load.jobCount(), "job"),
                                      full.empty() ? "" : ", using up to " + full)});
    }
    if (plan.status == PlanStatus::Optimal) points.push_back({"No fleet without it is better.", true});
    return points;
}

std::string whyPassedOver(const Plan& plan, Row row, const std::stop_token& stop)
{
    WhyNot answer = whyNot(plan, row, stop);
    std::vector<std::string> differences;
    for (const FieldId id : plan.picks.empty() ? std::vector<FieldId>() : plan.ranking->sameFields)
        if (const Column& column = plan.table.column(id);
            column.exactText(row) != column.exactText(plan.picks.front().row))
            differences.push_back(nounOf(column.field.key));
    const bool differs = !differences.empty() && std::erase(answer.inTheWay, Lever{Lever::Kind::Same}) > 0;
    // It would then be in another fleet altogether, so the picks' limits are beside the point.
    if (differs) answer.inTheWay.clear();
    return (differs ? fmt::format("It differs from the picks in {}. ", printable(joined(differences, ", "))) : "") +
           sentence(whyNotText(answer, plan));
}

Point brokenConstraint(const Plan& plan, const Check& check, Row row)
{
    const Constraint& constraint = plan.policy().constraints[check.index];
    std::vector<std::string> figures;
    for (const FieldId id : fieldsUsed(parseQuery(constraint.query()), plan.market())) {
        const Column& column = plan.table.column(id);
        // Rounded, a figure could seem to pass.
        const std::string value = !column.has(row)           ? "unknown"
                                  : column.field.isMoney()   ? plan.currency().rate(column.number(row))
                                  : id == field::Reliability ? shortNumber(100 * column.number(row)) + "%"
                                  : column.field.isNumber()  ? shortNumber(column.number(row)) + " " + column.field.unit
                                                             : spokenValue(id, column.text(row));
        figures.push_back(fmt::format("{}: {}", printable(column.field.title), trimmed(value)));
    }
    return {fmt::format("It fails \u201c{}\u201d. {}.", checkName(plan, check), joined(figures, "; ")), false,
            NoticeRemedy{"Relax the constraint", relaxedToAdmit(*plan.ranking, check.index, row)}};
}

std::vector<Point> whyUnranked(const Plan& plan, Row row)
{
    const std::vector<Reason> reasons = Reasons(*plan.ranking).of(row);
    std::vector<Point> points;
    for (const Reason& reason : reasons) {
        if (reason.check && reason.check->kind == CheckKind::Constraint) {
            points.push_back(brokenConstraint(plan, *reason.check, row));
            continue;
        }
        points.push_back({sentence(reason.text)});
        if (!reason.check) {
            points.push_back(
                {"The policy distrusts prices this far under the market.", true,
                 NoticeRemedy{"Keep the cheap tail", Lever{Lever::Kind::Tail}.removedFrom(plan.policy())}});
        } else if (reason.check->kind == CheckKind::Launcher) {
            points.back().remedy = {"Allow any launcher", Lever{Lever::Kind::Launcher}.removedFrom(plan.policy())};
        } else if (reason.check->kind == CheckKind::Safeguard) {
            const Lever lever{Lever::Kind::Safeguard, reason.check->index};
            points.back().remedy = {fmt::format("Allow {}", safeguards()[lever.index].keptOut),
                                    lever.removedFrom(plan.policy())};
        } else if (reason.check->kind == CheckKind::UnknownCost && plan.table.column(field::Price).has(row)) {
            const Uncosted uncosted = Uncosted::in(*plan.ranking);
            if (uncosted.offers > 0)
                points.push_back({changeText(uncosted, plan) + '?', true, remedyFor(uncosted, plan)});
        }
    }
    if (reasons.size() == 1 && reasons.front().check) points.push_back({"That is all that it fails.", true});
    return points;
}

} // namespace

std::string verdictTitle(const Plan& plan, Row row)
{
    const std::array titles = {"Why it was picked", "Why it was not picked", "Why it was dropped",
                               "Why it was rejected"};
    return titles[static_cast<std::size_t>(plan.statusOf(row))];
}

Verdict verdictOn(const Plan& plan, Row row, const std::stop_token& stop)
{
    Verdict verdict{verdictTitle(plan, row)};
    if (plan.statusOf(row) == OfferStatus::Picked)
        verdict.points = whyPicked(plan, row);
    else if (plan.statusOf(row) != OfferStatus::Eligible)
        verdict.points = whyUnranked(plan, row);
    else
        verdict.points = {{plan.hasFleet() ? whyPassedOver(plan, row, stop)
                                           : "It passes every constraint, but there is no valid fleet."}};
    if (plan.statusOf(row) == OfferStatus::Eligible && ranksExplain(plan))
        verdict.points.push_back({rankText(plan, row), true});
    return verdict;
}

} // namespace muster
