#include "engine/base/text.h"
#include "engine/explain/comparison.h"
#include "engine/explain/cost_curve.h"
#include "engine/explain/explanation.h"
#include "engine/explain/ladders.h"
#include "engine/explain/offer_edits.h"
#include "engine/explain/tracking.h"
#include "engine/policy/safeguards.h"
#include "present/answer/phrases.h"
#include "support/fixtures.h"

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers = R"(id,price,gpu,gpus,host,machine,country,reliability,cuda
a,1,L4,1,h1,m1,US,0.90,12.2
b,2,L4,1,h1,m2,US,0.97,12.10
c,3,L4,1,h1,m3,US,0.99,12.4
d,5,L4,1,h2,m4,DE,0.995,13.0
)";

} // namespace

class ExplainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachRuleHasItsPrice()
    {
        const PlanPtr plan = planFor(offers, "fleet = {need = 2, max_per_host = 2}\nrequire.where = ['reliability >= "
                                             "0.95']\nrule = [{name = 'eu', where = 'country = EU', at_least = 1}]");
        std::string prices;
        for (const RulePrice& price : explained(*plan).prices)
            prices += fmt::format("{}={};", price.lever.nameIn(plan->policy()), price.saving);
        COMPARE_TEXT(prices, "reliability >= 0.95=1;eu=2;max_per_host=0;");
    }

    void aBatchOverItsBudgetShowsOffersAtTheLeaseThatMoreMoneyWouldGet()
    {
        const PlanPtr plan =
            planFor("id,price,gpus,download_mbps,download_price\nslow-link,1,1,100,0\n",
                    "fleet.budget = 1\ncost = {image_gb = 90, bill_setup_time = true}\nwork = {amount = 40, "
                    "deadline_hours = 24, step_hours = 1, start_minutes = 0, rate = [{per_hour = 10}]}");
        QCOMPARE(plan->costOverBudget, 2 + 4.0);
        QCOMPARE(plan->hours(), 4.0);
        COMPARE_TEXT(reasonsOf(*plan, "slow-link"), "");
    }

    void overTheBudgetMoreMoneyIsTheFirstWayOut()
    {
        const PlanPtr plan =
            makePlan(makeSnapshot({offersFrom("id,market,price,vram_gb\nbig,,4,80\nsmall,,1,16\nrisky,spot,1,80\n")}),
                     {.budget = 2, .constraints = {Constraint("vram_gb >= 80")}});
        const Shortfall shortfall = explainShortfall(*plan, Deadline());
        QVERIFY(shortfall.remedies().size() == 3 &&
                shortfall.remedies().front().levers.front().kind == Lever::Kind::Budget);
        QVERIFY(isToBlame({Lever::Kind::Budget}, shortfall, *plan));
        QVERIFY(!isToBlame({Lever::Kind::Safeguard, safeguard::Spot}, shortfall, *plan));
    }

    void remedies_data()
    {
        textColumns({"policy", "changes"});
        const std::string open = "fleet = {need = 3, max_per_host = 0}\n";
        textRow("a floor",
                {open + "require.where = ['reliability >= 0.99']", "Change to reliability >= 0.97; Lower need to 2"});
        textRow("a version", {open + "require.where = ['cuda > 12.10']", "Change to cuda >= 12.4; Lower need to 1"});
        textRow("text", {open + "require.exclude = ['country = US']",
                         "Switch off the exclusion country = US; Lower need to 1"});
        textRow("the budget", {"fleet = {need = 2, budget = 1.5}", "Raise the budget to $6.00; Lower need to 1"});
        textRow("hosts", {"fleet.need = 3", "Raise the limit per host to 2; Lower need to 2"});
        textRow("the band", {"fleet = {need = 2, price_factor = 2}",
                             "Raise the limit per host to 2; Raise the price band to 5; Lower need to 1"});
        textRow("the tail", {open + "tail.drop = 0.6", "Lower the tail's drop share to 0.49; Lower need to 2"});
        textRow("a minimum", {open + "rule = [{name = 'eu', where = 'country = EU', at_least = 3}]",
                              "Lower the minimum of \"eu\" to 1 instances"});
        textRow("a maximum", {open + "rule = [{name = 'us', where = 'country = US', at_most = 0}]",
                              "Raise the maximum of \"us\" to 2 instances; Lower need to 1"});
        textRow("two at once",
                {"require.where = ['price > 9', 'gpus > 1', 'gpu = L4']", "Switch off price > 9, and gpus > 1"});
        textRow("unknown prices",
                {"cost = {disk_gb = 9, image_gb = 9}", "Assume disk at $0.10/GB-month and free download"});
        textRow("a rule named like a setting",
                {open + "rule = [{name = 'budget', at_least = 3, at_most = 1, where = 'country = EU'}]",
                 "Lower the minimum of \"budget\" to 1 instances"});
        textRow("a rule named tail", {open + "rule = [{name = 'tail', at_least = 1, where = 'country = JP'}]",
                                      "Switch off the rule \"tail\""});
        textRow("a share of the fleet",
                {open + "rule = [{name = 'eu', where = 'country = EU', at_least = '60%', of = 'fleet'}]",
                 "Lower the minimum of \"eu\" to 33%; Lower need to 1"});
        textRow("groups",
                {open + "rule = [{name = 'apart', by = 'country', groups = 3}]", "Lower the groups of \"apart\" to 2"});
        textRow("the same", {"fleet = {need = 4, max_per_host = 0, same = ['gpu', 'country']}",
                             "Let the country differ; Lower need to 3"});
        textRow("too few offers", {"fleet = {need = 9, max_per_host = 0}", "Lower need to 4"});
    }

    void remedies()
    {
        QFETCH(std::string, policy);
        QFETCH(std::string, changes);
        std::vector<std::string> found;
        const PlanPtr plan = planFor(offers, policy);
        for (const Remedy& remedy : explained(*plan).shortfall.remedies()) found.push_back(changeText(remedy, *plan));
        COMPARE_TEXT(joined(found, "; "), changes);
    }

    void theConflictHoldsOnlyWhatMatters()
    {
        const PlanPtr plan = planFor(offers, "fleet.need = 2\nrequire.where = ['gpu = L4', 'country = US']");
        COMPARE_TEXT(joined(namesOf(explained(*plan).shortfall.conflict, plan->policy()), "; "),
                     "country = US; max_per_host");
    }

    void aWalkOrATimeLimitIsNoConflict()
    {
        const std::string_view machines = "id,price,watts\na,1,400\nb,2,200\nc,3,200\n";
        const std::string rule = "\nrule = [{sum = 'watts', at_most = 500}]";
        const PlanPtr walked = planFor(machines, "fleet = {need = 2, method = 'cheapest-first'}" + rule);
        const Shortfall missed = explained(*walked).shortfall;
        QVERIFY(missed.cause == Shortfall::Cause::Walk && missed.conflict.empty());
        COMPARE_TEXT(changeText(missed.remedies().at(0), *walked), "Change the method to optimal");
        QCOMPARE(missed.remedies().at(0).cost, 5.0);

        const Shortfall hurried = explained(*planFor(machines, "fleet = {need = 2, time_limit = 0}" + rule)).shortfall;
        QVERIFY(hurried.cause == Shortfall::Cause::TimeLimit && hurried.conflict.empty() && !hurried.isComplete);
        const Shortfall proven =
            explained(*planFor(machines, "fleet = {need = 3, method = 'cheapest-first'}" + rule)).shortfall;
        QVERIFY(proven.cause == Shortfall::Cause::Conflict && proven.conflict.size() == 1);
    }

    void theFirstLineNamesABudgetThatAloneBlocks()
    {
        VERIFY_HAS(headline(*planFor(offers, "fleet = {need = 2, budget = 5}")),
                   "no valid fleet exists within the budget of $5.00; the cheapest costs $6.00");
        QVERIFY(!contains(headline(*planFor(offers, "fleet = {need = 3, budget = 5}")), "budget"));
    }

    void whatFindsNoTimeIsUnproven()
    {
        const PlanPtr plan = planFor(offers, "require.where = ['reliability >= 0.95']");
        const std::vector<RulePrice> prices = rulePrices(*plan, Deadline(0));
        QCOMPARE(prices.size(), 2U);
        for (const RulePrice& price : prices) QVERIFY(!price.isProven && !isKnown(price.saving));
    }

    void onlyAnEndlessGoalIsTakenForOne()
    {
        const PlanPtr plan = planFor("id,kind,price\na,catalog,1\n", "fleet = {goal = 'most', budget = 3}");
        QVERIFY(replanned(*plan, Lever{Lever::Kind::Budget}.removedFrom(plan->policy()), {}).isEndless);
        VERIFY_HAS(refusalOf([&] { replanned(*plan, {Machines{.unit = "colour"}}, {}); }), "no field");
    }

    void whyNotNamesThePriceOrTheRule()
    {
        const PlanPtr plan = planFor(offers, "rule = [{name = 'no eu', where = 'country = EU', at_most = 0}]");
        VERIFY_HAS(whyNotText(whyNot(*plan, rowOf(plan->market(), "c")), *plan),
                   "break: the limit per host. The best fleet with it costs $2.00 more");
        const PlanPtr topUp = planFor(offers, "fleet.need = 2", "id\na\n");
        VERIFY_HAS(whyNotText(whyNot(*topUp, rowOf(topUp->market(), "a")), *topUp), "already run it");
        VERIFY_HAS(whyNotText(whyNot(*plan, rowOf(plan->market(), "d")), *plan), "forbidden by: the rule \"no eu\"");
    }

    void theListedPriceCanMislead()
    {
        const PlanPtr plan = planFor("id,price,download_price\nbait,0.1,0.05\nfair,0.2,0\n", "cost.download_gb = 100");
        QCOMPARE(plan->totals.cost, 0.2);
        QCOMPARE(costByListedPrice(*plan, Deadline()), 5.1);
    }

    void theCurveShowsALargerFleetForTheSameMoney()
    {
        const std::vector<CurvePoint> curve = costCurve(
            *planFor("id,kind,price,gpus\none,catalog,2,1\neight,catalog,8,8\n", "fleet = {need = 13, unit = 'gpus'}"),
            Deadline());
        const auto costAt = [&](double need) {
            const auto point = std::ranges::find(curve, need, &CurvePoint::size);
            return point == curve.end() ? unknown : point->cost;
        };
        QCOMPARE(costAt(11), 14.0);
        QCOMPARE(costAt(13), 16.0);
        QCOMPARE(costAt(16), 16.0);
    }

    void pinsBansAndRelaxingAreOrdinaryPolicy()
    {
        const PlanPtr plan = planFor(offers, "tail.drop = 0.25\nrequire.where = ['reliability < 0.99']");
        const auto after = [&](const std::function<void(Policy&)>& edit) {
            Policy policy = plan->policy();
            edit(policy);
            return picksOf(*makePlan(plan->snapshotPtr(), policy));
        };
        COMPARE_TEXT(picksOf(*plan), "b");
        COMPARE_TEXT(after([&](Policy& policy) { pin(policy, *plan->ranking, 0); }), "a");
        COMPARE_TEXT(after([&](Policy& policy) { ban(policy, plan->market(), 0, field::Host); }), "");
        COMPARE_TEXT(relaxedToAdmit(*plan->ranking, 0, 3).constraints[0].query(), "reliability <= 0.995");
    }

    void aComparisonFollowsVastSlicesThroughNewIds()
    {
        const std::string heading = "id,provider,machine,gpus,price\n";
        const PlanPtr older =
            planFor(heading + "1,vast,m1,1,1\n2,vast,m2,1,2\n3,vast,m3,1,3\n4,vast,m4,1,3.5\n", "fleet.need = 4");
        const PlanPtr newer = planFor(heading + "7,vast,m1,1,1.5\n8,vast,m3,1,3\n9,vast,m9,1,4\n",
                                      "fleet = {need = 4, budget = 99}", heading + "50,vast,m4,1,3.5\n");
        const PlanComparison changes = compared(older, newer);
        const auto ids = [](const Plan& plan, const std::vector<FleetChange>& list) {
            return list.size() == 1 ? idsOf(plan.market(), {list[0].row}) : "several";
        };
        COMPARE_TEXT(ids(*newer, changes.added), "9");
        COMPARE_TEXT(ids(*older, changes.gone), "2");
        COMPARE_TEXT(ids(*newer, changes.repriced), "7");
        QCOMPARE(changes.costChange(), -1.0);
        QCOMPARE(newer->totals.running.total(), 3.5);
        const std::string listed = "id,kind,price\na,catalog,1\n";
        QCOMPARE(compared(planFor(listed), planFor(listed, "fleet.need = 2", listed)).added.at(0).count, 1.0);
        const PlanComparison topUp =
            compared(planFor(listed, "fleet.need = 2"), planFor(listed, "fleet.need = 2", listed));
        QVERIFY(topUp.added.empty() && topUp.gone.empty() && topUp.replaced.at(0).count == 1);
        COMPARE_TEXT(changes.policy.at(0).key, "fleet.budget");
        VERIFY_HAS(joined(pickNews(*older, newer->snapshot()), " "),
                   "vast 1 went from $1.00 to $1.50 an hour. The pick vast 2 is no longer listed");
    }
};

QTEST_GUILESS_MAIN(ExplainTest)
#include "explain_test.moc"
