#include "formats/report/json_reports.h"

#include "engine/base/text.h"
#include "engine/explain/launch_options.h"
#include "engine/explain/replanning.h"
#include "engine/plan/spares.h"
#include "engine/view/token_costs.h"
#include "formats/offers/muster_csv.h"
#include "formats/policy/stored_json.h"
#include "present/answer/model_text.h"
#include "present/answer/plan_tables.h"
#include "present/notices/notice_wording.h"
#include "present/words/reasons.h"
#include "present/words/remedy_wording.h"

namespace muster {
namespace {

constexpr int reportVersion = 1;

QJsonObject partsJson(const Bill& bill)
{
    QJsonObject parts;
    for (std::size_t part = 0; part < CostPartCount; ++part)
        parts.insert(qs(costPartKeys[part]), json(bill.parts[part]));
    return parts;
}

QJsonValue valueJson(const Column& column, Row row)
{
    return column.field.isNumber() ? json(column.number(row)) : json(column.text(row));
}

QJsonObject offerJson(const Plan& plan, Row row, const Bill& bill)
{
    QJsonObject offer;
    for (FieldId id = 0; id < plan.table.fieldCount(); ++id) {
        const Column& column = plan.table.column(id);
        offer.insert(qs(column.field.key), valueJson(column, row));
    }
    offer.insert(u"cost", json(bill.total()));
    if (plan.policy().traits().countsWork)
        offer.insert(u"throughput_from",
                     json(rateOriginNames[static_cast<std::size_t>(plan.ranking->rateOriginOf(row))]));
    offer.insert(u"cost_parts", partsJson(bill));
    offer.insert(u"cost_is_estimate", bill.isEstimate);
    return offer;
}

QJsonObject offerNameJson(const Plan& plan, Row row)
{
    QJsonObject name;
    for (const FieldId id : {field::Id, field::Provider, field::Market, field::Gpu, field::Host, field::Machine})
        name.insert(qs(plan.table.field(id).key), json(plan.table.text(id, row)));
    for (const FieldId id : {field::Gpus, field::Price, field::Cost})
        name.insert(qs(plan.table.field(id).key), json(plan.table.number(id, row)));
    return name;
}

/// What every report of a plan starts from.
QJsonObject reportJson(const Plan& plan, QJsonObject members = {})
{
    QJsonArray notices;
    QJsonArray warnings;
    for (const WordedNotice& notice : wordedNotices(plan)) {
        notices.append(noticeJson(notice));
        if (notice.isWarning()) warnings.append(json(notice.text));
    }
    members.insert(u"version", reportVersion);
    members.insert(u"notices", notices);
    members.insert(u"warnings", warnings);
    return members;
}

QJsonObject countedNameJson(const Plan& plan, const Pick& pick)
{
    QJsonObject name = offerNameJson(plan, pick.row);
    name.insert(u"count", pick.count);
    return name;
}

QJsonObject launchJson(const Plan& plan, const std::stop_token& stop)
{
    const LaunchOptions options = launchOptions(plan, explanationTime(plan, stop).shareOf(2));
    QJsonObject object =
        jsonObject({{"launchers", jsonArray(options.able, [](Launcher each) { return json(keyOf(each)); })},
                    {"nearest", QJsonValue()}});
    if (const auto& nearest = options.nearest)
        object[u"nearest"] = jsonObject(
            {{"launcher", json(keyOf(nearest->launcher))}, {"total", nearest->total}, {"proven", nearest->isProven}});
    return object;
}

QJsonObject alternativeJson(const Plan& plan, const Alternative& alternative)
{
    QJsonObject values;
    for (const FieldId id : plan.ranking->sameFields)
        values.insert(qs(plan.table.field(id).key), valueJson(plan.table.column(id), alternative.picks.front().row));
    const auto pickJson = [&](const Pick& pick) { return countedNameJson(plan, pick); };
    return jsonObject({{"values", values},
                       {"cost", alternative.cost},
                       {"proven", alternative.isProven},
                       {"caveat", json(alternative.caveat)},
                       {"picks", jsonArray(alternative.picks, pickJson)}});
}

QJsonValue remedyJson(const Plan& plan, const std::optional<Remedy>& remedy)
{
    if (!remedy) return {};
    const double* number = std::get_if<double>(&remedy->to);
    const auto* version = std::get_if<std::string>(&remedy->to);
    return jsonObject({{"name", json(joined(namesOf(remedy->levers, plan.policy()), "; "))},
                       {"to", number    ? json(*number)
                              : version ? json(*version)
                                        : QJsonValue()},
                       {"change", json(changeText(*remedy, plan))},
                       {"cost", remedy->cost}});
}

/// For one instance.
void addLoad(QJsonObject& object, const Plan& plan, Row row, const Load& load)
{
    object.insert(u"hours", load.use.hours);
    object.insert(u"jobs", jsonArray(load.jobs, [&](const JobCount& each) {
                      return jsonObject({{"name", json(plan.snapshot().jobs[each.job].name)},
                                         {"count", each.count},
                                         {"start_hours", each.startHours},
                                         {"nodes", each.nodes}});
                  }));
    object.insert(u"used", jsonObject({{"vcpus", load.vcpus},
                                       {"ram_gb", load.ramGb},
                                       {"gpus", load.gpus},
                                       {"disk_gb", load.use.diskGb},
                                       {"allocated_watts", load.allocatedWatts},
                                       {"share", json(load.fullnessOf(plan.market(), row).share)}}));
}

void addLevel(QJsonObject& object, const Plan& plan, const Load& load)
{
    object.insert(u"level", plan.ranking->levels->all[load.level].amount);
    object.insert(u"hours", load.use.hours);
    object.insert(u"starts", load.use.runs ? load.use.runs->all.starts : 1);
}

QJsonValue replicaJson(const Sizing& sizing)
{
    if (sizing.misfit) return {};
    const Replica& replica = sizing.replica;
    return jsonObject({{"replicas", sizing.replicas},
                       {"cards", replica.cards},
                       {"concurrency", replica.concurrency},
                       {"token_ms", replica.tokenMs},
                       {"weights_gib", replica.weightBytes / bytesInAGib},
                       {"cache_gib", replica.cacheBytes / bytesInAGib}});
}

QJsonValue modelJson(const Plan& plan, const std::stop_token& stop)
{
    const std::optional<TokenCosts> costs = tokenCostsOf(plan);
    if (!costs) return {};
    const SpeedBand band = speedBandOf(plan, explanationTime(plan, stop)).value_or(SpeedBand());
    const std::optional<Row> pick = mainPickOf(plan);
    return jsonObject({{"cost_at_estimate", json(band.costAtEstimate)},
                       {"cost_at_top", json(band.costAtTop)},
                       {"cost_per_million_tokens", json(costs->forAMillion)},
                       {"api_cost", json(costs->apiTotal)},
                       {"api_even_share", json(costs->evenShare)},
                       {"measure_with", json(pick ? measureCommand(plan, *pick) : "")}});
}

QJsonValue committedJson(const Plan& plan)
{
    const std::optional<Committed> committed = committedIn(plan);
    return committed ? jsonObject({{"cost", committed->cost}, {"used_share", committed->usedShare}}) : QJsonValue();
}

/// What a batch, a service or a list of jobs adds to a plan.
QJsonObject workJson(const Plan& plan, QJsonObject report)
{
    report.insert(u"hours", plan.hours());
    report.insert(u"finish_hours", json(plan.finishHours()));
    if (plan.policy().traits().countsWork) report.insert(u"cost_per_work", json(plan.costPerWork()));
    report.insert(u"committed", committedJson(plan));
    if (plan.ranking->levels) report.insert(u"cost_at_peak", json(plan.costAtPeak));
    if (!plan.policy().traits().placesJobs) return report;
    report.insert(u"running", jsonArray(plan.busyRunning, [&](const Line& each) {
                      QJsonObject object = countedNameJson(plan, {each.row, each.count});
                      addLoad(object, plan, each.row, each.load);
                      return object;
                  }));
    report.insert(u"placements", json(jobTable(plan)));
    report.insert(u"unplaced", jsonArray(plan.unplaced, [&](std::size_t index) {
                      const Job& job = plan.snapshot().jobs[index];
                      return jsonObject({{"name", json(job.name)}, {"count", job.count}});
                  }));
    return report;
}

QJsonObject paymentJson(const Plan& plan, QJsonObject report)
{
    const Accounts& accounts = plan.snapshot().accounts;
    const Totals& payment = plan.totals;
    const auto usd = [&](double amount) {
        return plan.hasFleet() || !plan.picks.empty() ? json(amount) : QJsonValue();
    };
    const double rate = accounts.usdForOne(accounts.currency);
    report.insert(u"list_cost", usd(payment.listCost));
    report.insert(u"discount", usd(payment.discount));
    report.insert(u"credit_used", usd(payment.creditUsed));
    report.insert(u"to_pay", usd(payment.toPay));
    report.insert(u"invoice", jsonObject({{"currency", json(accounts.currency)},
                                          {"tax", usd(payment.tax / rate)},
                                          {"total", usd(payment.total() / rate)}}));
    return report;
}

QJsonValue swapJson(const Plan& plan, const std::optional<Swap>& swap)
{
    if (!swap) return {};
    const auto pickJson = [&](const Pick& pick) { return countedNameJson(plan, pick); };
    return jsonObject({{"cost_now", swap->costNow},
                       {"cost_after", swap->costAfter},
                       {"stop", jsonArray(swap->stop, pickJson)},
                       {"start", jsonArray(swap->start, pickJson)}});
}

QJsonValue costJson(const Plan& plan)
{
    return plan.hasFleet() || !plan.picks.empty() ? json(plan.totals.cost) : QJsonValue();
}

} // namespace

QJsonObject noticeJson(const WordedNotice& notice)
{
    return jsonObject({{"code", json(notice.code)}, {"level", json(notice.levelName())}, {"text", json(notice.text)}});
}

std::string planJson(const Plan& plan, const std::stop_token& stop)
{
    const Spares spares = findSpares(plan, stop);
    QJsonArray picks;
    for (std::size_t place = 0; place < plan.picks.size(); ++place) {
        const Pick& pick = plan.picks[place];
        QJsonObject offer = offerJson(plan, pick.row, plan.lines[place].bill);
        offer.insert(u"count", pick.count);
        offer.insert(u"spares", jsonArray(spares[place], [&](Row row) { return offerNameJson(plan, row); }));
        if (!plan.lines[place].load.jobs.empty()) addLoad(offer, plan, pick.row, plan.lines[place].load);
        if (plan.ranking->levels) addLevel(offer, plan, plan.lines[place].load);
        if (const Sizing* sizing = plan.ranking->sizingOf(pick.row); sizing && !plan.policy().trains())
            offer.insert(u"replica", replicaJson(*sizing));
        picks.append(offer);
    }
    QJsonObject counts = jsonObject({{"offers", json(plan.snapshot().offerCount)}});
    for (std::size_t status = 0; status < plan.counts.size(); ++status)
        counts.insert(qs(offerStatusNames[status]), json(plan.counts[status]));
    return jsonText(reportJson(
        plan,
        workJson(plan, paymentJson(plan, jsonObject({{"status", json(plan.statusName())},
                                                     {"units", plan.units},
                                                     {"cost", costJson(plan)},
                                                     {"lower_bound", json(plan.lowerBound)},
                                                     {"gap", json(plan.gap())},
                                                     {"cost_parts", partsJson(plan.totals.bill)},
                                                     {"counts", counts},
                                                     {"picks", picks},
                                                     {"model", modelJson(plan, stop)},
                                                     {"launch", launchJson(plan, stop)},
                                                     {"sources", jsonArray(plan.snapshot().sources, sourceJson)}})))));
}

std::string offersJson(const Plan& plan, const std::vector<Row>& rows)
{
    const Reasons reasons(*plan.ranking);
    const CostModel costs = plan.ranking->costModel();
    const QJsonObject head = reportJson(plan);
    return jsonTextWithList(head, "offers", rows.size(), [&](std::size_t index) {
        QJsonObject offer = offerJson(plan, rows[index], costs.bill(rows[index]));
        offer.insert(u"reasons", json(reasons.textsOf(rows[index])));
        return offer;
    });
}

std::string explanationJson(const Plan& plan, const Explanation& explanation)
{
    const auto priceJson = [&](const RulePrice& price) {
        return jsonObject({{"name", json(price.lever.nameIn(plan.policy()))},
                           {"saving", json(price.saving)},
                           {"extra_units", json(price.extraUnits)},
                           {"proven", price.isProven}});
    };
    const Shortfall& shortfall = explanation.shortfall;
    const auto remedy = [&](const std::optional<Remedy>& each) { return remedyJson(plan, each); };
    const auto alternative = [&](const Alternative& each) { return alternativeJson(plan, each); };
    return jsonText(reportJson(
        plan, jsonObject({{"status", json(plan.statusName())},
                          {"cost", costJson(plan)},
                          {"rules", jsonArray(explanation.prices, priceJson)},
                          {"alternatives", jsonArray(explanation.alternatives.fleets, alternative)},
                          {"leases", jsonArray(explanation.leases,
                                               [](const CurvePoint& lease) {
                                                   return jsonObject({{"hours", lease.size},
                                                                      {"cost", json(lease.cost)},
                                                                      {"proven", lease.isProven}});
                                               })},
                          {"spot_break_even_hours", json(explanation.spotBreakEven.value_or(BreakEven()).hours)},
                          {"commitment_break_even", json(explanation.commitmentBreakEven)},
                          {"purchase_break_even", json(explanation.purchase ? explanation.purchase->use : unknown)},
                          {"cost_without_credit", json(explanation.withoutCredit)},
                          {"swap", swapJson(plan, explanation.swap)},
                          {"conflict", json(namesOf(shortfall.conflict, plan.policy()))},
                          {"relaxations", jsonArray(shortfall.relaxations, remedy)},
                          {"assumed", remedy(shortfall.assumed)},
                          {"combined", remedy(shortfall.combined)},
                          {"smaller_need", remedy(shortfall.smallerNeed)},
                          {"complete", shortfall.isComplete && explanation.alternatives.isComplete}})));
}

std::string comparisonJson(const PlanComparison& comparison)
{
    const auto changes = [&](const std::vector<FleetChange>& list, const Plan& plan) {
        return jsonArray(list, [&](const FleetChange& change) {
            QJsonObject object = offerNameJson(plan, change.row);
            for (const auto& [key, value] : {std::pair{"count", change.count},
                                             {"old_price", change.oldPrice},
                                             {"new_price", change.newPrice},
                                             {"old_cost", change.oldCost},
                                             {"new_cost", change.newCost}})
                object.insert(qs(key), json(value));
            if (&list == &comparison.gone)
                object.insert(u"on_sale", change.why == WhyGone::ProviderAbsent
                                              ? QJsonValue()
                                              : QJsonValue(change.why == WhyGone::NotPicked));
            return object;
        });
    };
    const auto policyJson = [](const PolicyChange& change) {
        return jsonObject({{"key", json(change.key)}, {"old", json(change.before)}, {"new", json(change.after)}});
    };
    return jsonText(jsonObject({{"version", reportVersion},
                                {"added", changes(comparison.added, *comparison.newer)},
                                {"gone", changes(comparison.gone, *comparison.older)},
                                {"replaced", changes(comparison.replaced, *comparison.newer)},
                                {"repriced", changes(comparison.repriced, *comparison.newer)},
                                {"policy", jsonArray(comparison.policy, policyJson)},
                                {"cost_change", json(comparison.costChange())},
                                {"total_change", json(comparison.totalChange())}}));
}

} // namespace muster
