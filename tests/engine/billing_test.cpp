#include "billed_plans.h"
#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/explain/explanation.h"
#include "engine/explain/tracking.h"
#include "formats/policy/saved_plan.h"
#include "formats/report/json_reports.h"
#include "present/answer/phrases.h"
#include "present/notices/notice_wording.h"
#include "present/words/bill_wording.h"
#include "present/words/reasons.h"
#include "present/words/remedy_wording.h"

using namespace muster;
using namespace muster::test;

Q_DECLARE_METATYPE(Request)

namespace {

constexpr auto everyKey = R"(version = 2
currency = "EUR"
tax = 0.19
only = true

[rates]
EUR = 1.25

[[account]]
provider = "gcp"
discount = 0.3
discount_where = "market = on-demand"
credit = 20
credit_worth = 0.25

[[account.quota]]
where = "market = spot"
sum = "vcpus"
by = "region"
at_most = 0
)";

} // namespace

class BillingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneInstanceCosts_data()
    {
        QTest::addColumn<Request>("request");
        QTest::addColumn<double>("cost");
        const auto add = [](const char* name, const Request& request, double cost) {
            QTest::newRow(name) << request << cost;
        };
        const std::string traffic =
            "[cost]\nhours = 72\ndisk_gb = 100\nupload_gb = 10\nassume_disk_price = 1\nassume_upload_price = 1\n";
        const std::string pulling = "cost = {image_gb = 450, download_gb = 900, disk_gb = 720, bill_setup_time = true}";
        const std::string links = "id,provider,price,download_mbps,download_price,disk_price\n";
        add("the discount is off the rate alone",
            {"id,provider,price,disk_price\na,gcp,10,0.72\n", "cost.disk_gb = 1000",
             "account = [{provider = 'Google Cloud', discount = '30%'}]"},
            8);
        add("only where it applies", {"id,provider,market,price,vcpus,region\na,gcp,spot,10,0,r\n", "", everyKey}, 10);
        add("never off an owned machine", {"id,provider,kind,price\na,gcp,owned,10\n", "", everyKey}, 10);
        add("by the month", {"id,price,price_per\na,1440,Monthly\n"}, 1440);
        add("a month's price, billed by the hour", {"id,price,price_per,min_hours\na,1440,Monthly,1\n"}, 2);
        add("by the GPU-month in euros",
            {"id,gpus,price,price_per,currency\na,8,1440,per GPU month,\u20ac\n", "", "rates.eur = 1.25"}, 14400);
        add("disk is quoted in the currency too",
            {"id,price,disk_price,currency\na,1,0.72,EUR\n", "cost.disk_gb = 1000", "rates.EUR = 2"}, 4);
        add("a least term, with its disk", {"id,price,min_hours,disk_price\na,1,24,0.72\n", "cost.disk_gb = 1000"}, 48);
        add("a least term beside a remark", {"id,price,min_hours\na,1,24\nb,99,ask\n"}, 24);
        add("a least term that the lease passes", {"id,price,min_hours\na,1,24\n", "cost.hours = 30"}, 30);
        add("a lifetime is only a label without risk", {"id,price,life_hours\na,1,0.1\n"}, 1);
        add("restarts within the least term are free",
            {"id,price,life_hours,min_hours\na,1,6,24\n", "risk.restart_minutes = 60"}, 24);
        add("Lambda's traffic is free", {"id,provider,price\na,lambda,1\n", traffic + "provider_prices = true"}, 72);
        add("AWS's is not", {"id,provider,price\na,aws,1\n", traffic + "provider_prices = true"}, 73.7);
        add("an offer's own price comes first",
            {"id,provider,price,upload_price\na,aws,1,0\n", traffic + "provider_prices = true"}, 72.8);
        add("others are assumed", {"id,provider,price\na,acme,1\n", traffic + "provider_prices = true"}, 92);
        add("the table is off unless asked for", {"id,provider,price\na,lambda,1\n", traffic}, 92);
        add("rent is due while an image loads", {links + "a,acme,10,1000,0,1\n", pulling}, 44);
        add("but not at Vast.ai, where disk is", {links + "a,vast,10,1000,0,1\n", pulling}, 34);
    }

    void oneInstanceCosts()
    {
        QFETCH(Request, request);
        QFETCH(double, cost);
        const PlanPtr plan = request.plan();
        COMPARE_TEXT(picksOf(*plan), "a");
        QCOMPARE(plan->totals.cost, cost);
        const PlanPtr reopened = parseSavedPlan(savedPlanText(*plan)).plan;
        QVERIFY(reopened->status == PlanStatus::Optimal && reopened->totals.bill.parts == plan->totals.bill.parts);
    }

    void theInvoiceAddsUpInTheUsersCurrency()
    {
        const PlanPtr plan = Request{"id,provider,price\na,gcp,100\nb,acme,1\n", "", everyKey}.plan();
        std::string lines;
        for (const PaymentLine& line : paymentLines(*plan))
            lines += line.title + " " + plan->currency().amount(line.amount) + "\n";
        COMPARE_TEXT(lines, "List price \u20ac80.00\nDiscount -\u20ac24.00\nCredit used -\u20ac16.00\nTax, 19% "
                            "\u20ac7.60\nLeft to pay \u20ac47.60\n");
        const QJsonObject report = parsedJson(planJson(*plan));
        QCOMPARE(report[u"cost"].toDouble(), 70.0);
        QCOMPARE(report[u"to_pay"].toDouble(), 50.0);
        QCOMPARE(report[u"lower_bound"].toDouble(), 55.0);
        QCOMPARE(report[u"invoice"][u"total"].toDouble(), 47.6);
        QCOMPARE(plan->totals.bill.rate, 100.0);
        COMPARE_TEXT(reasonsOf(*plan, "b"), "you have no account with its provider");
    }

    void creditEscapesThePriceBandAndIsSetBesideTheCostWithout()
    {
        const PlanPtr plan =
            Request{"id,provider,price\na,aws,10\nb,acme,1\n", "fleet = {price_factor = 2, budget = 0}",
                    "account = [{provider = 'aws', credit = '$1k'}]"}
                .plan();
        COMPARE_TEXT(picksOf(*plan), "a");
        QCOMPARE(explained(*plan).withoutCredit, 1.0);
    }

    void aQuotaIsNamedWhereItLeavesNoFleet()
    {
        const PlanPtr plan =
            Request{"id,provider,kind,price,vcpus\na,aws,catalog,1,8\nb,aws,catalog,1,\n", "fleet.need = 3",
                    "account = [{provider = 'aws', quota = [{at_most = 9}, {sum = 'vCPUs', at_most = 16}]}]"}
                .plan();
        COMPARE_TEXT(causeText(explained(*plan).shortfall, plan->policy()),
                     "This stands in the way: the quota \"AWS: at most 16 vcpus\".");
        VERIFY_HAS(reasonsOf(*plan, "b"), "vcpus is unknown");
    }

    void accountsReadBackAsWritten() { COMPARE_TEXT(accountsToml(parseAccounts(everyKey)), everyKey); }

    void badAccountsAreRefusedByName_data()
    {
        textColumns({"accounts", "message"});
        textRow("a percentage as a number",
                {"account = [{provider = 'aws', discount = 30}]", "discount of \"aws\" must be from 0 to 1, not 30"});
        textRow("a negative discount", {"account = [{provider = 'aws', discount = -0.1}]", "discount of \"aws\""});
        textRow("no number", {"account = [{provider = 'aws', credit = nan}]", "credit of \"aws\""});
        textRow("a rate of nothing", {"rates.EUR = 0", "rate of EUR must be a positive"});
        textRow("an unknown currency", {"rates.EURR = 1", "\"EURR\" is no currency"});
        textRow("a currency with no rate", {"currency = 'CHF'", "CHF needs a rate"});
        textRow("tax", {"tax = 19", "0.19 is 19%"});
        textRow("a misspelt key", {"[[account]]\nprovider = 'aws'\ndiscont = 0.1",
                                   "line 3: there is no key \"discont\" here; the nearest is discount"});
        textRow("one bracket", {"[account]\nprovider = 'aws'", "two brackets"});
        textRow("no provider", {"account = [{discount = 0.1}]", "needs a provider"});
        textRow("twice", {"account = [{provider = 'aws'}, {provider = 'AWS'}]", "two accounts"});
        textRow("an open quota", {"account = [{provider = 'aws', quota = [{sum = 'vcpus'}]}]", "needs at_most"});
        textRow("a bad query",
                {"account = [{provider = 'aws', discount_where = 'market = ('}]", "discount of \"aws\""});
        textRow("newer", {"version = 3", "newer Muster"});
    }

    void badAccountsAreRefusedByName()
    {
        QFETCH(std::string, accounts);
        QFETCH(std::string, message);
        VERIFY_HAS(refusalOf([&] { parseAccounts(accounts); }), message);
    }

    void noticesSayWhatTheTermsDid_data()
    {
        QTest::addColumn<Request>("request");
        textColumns({"code", "text"});
        const auto add = [](const char* name, const Request& request, const std::string& code,
                            const std::string& text) { QTest::newRow(name) << request << code << text; };
        const std::string one = "id,provider,price\na,aws,1\n";
        add("an unknown provider", {one, "", "account = [{provider = 'awz'}]"}, "terms-not-applied",
            "The nearest is \"aws\"");
        add("a discount on a column that is absent",
            {one, "", "account = [{provider = 'aws', discount = 0.5, discount_where = 'rack = 1'}]"},
            "terms-not-applied", "not applied");
        add("a discount on the cost",
            {one, "", "account = [{provider = 'aws', discount = 0.5, discount_where = 'cost > 0'}]"},
            "terms-not-applied", "follows from");
        add("a period that is none", {"id,price,price_per\na,1,day\n"}, "terms-not-applied", "\"day\"");
        add("no rate", {"id,price,currency\na,1,CHF\n", "", "rates.EUR = 1"}, "foreign-currency", "CHF");
        add("converted", {"id,price,price_per\na,1,month\n"}, "quote-terms",
            "1 offer states a price for another period");
        add("a least term", {"id,price,min_hours\na,1,720\n"}, "least-term", "720 h, though the job needs it for 1 h");
        add("the table", {one, "cost = {disk_gb = 1, provider_prices = true}"}, "provider-prices", "AWS");
        add("a disk of unknown size",
            {"id,provider,price\na,lambda,1\n", "cost = {disk_gb = 3500, provider_prices = true}"}, "provider-prices",
            "holds 3,500 GB");
        add("a full quota", {one, "", "account = [{provider = 'aws', quota = [{at_most = 1}]}]"}, "quota-reached",
            "AWS: at most 1");
        add("no lifetime", {"id,market,price\na,spot,1\n", "risk.enabled = true"}, "no-lifetime", "1 spot offer");
        add("restarts", {"id,price,life_hours\na,1,2\n", "cost.hours = 10\nrisk.enabled = true"}, "restarts",
            "5.0 expected");
        add("a cluster", {"id,kind,market,price,site\na,catalog,spot,1,s\n", "fleet = {need = 2, same = ['site']}"},
            "cluster-interruptions", "stops all");
    }

    void noticesSayWhatTheTermsDid()
    {
        QFETCH(Request, request);
        QFETCH(std::string, code);
        QFETCH(std::string, text);
        VERIFY_HAS(noticeText(*request.plan(), code), text);
        QVERIFY(std::ranges::count(noticeCodes(), code) == 1);
    }

    void aPriceForEachGpuNeedsTheirNumber()
    {
        VERIFY_HAS(reasonsOf(*Request{"id,price,price_per\na,2,gpu-hour\n"}.plan(), "a"), "price is unknown");
    }

    void aSwapIsOfferedOnlyWhereItPaysForTheMove()
    {
        const auto swapFor = [](int hours) {
            const PlanPtr plan = Request{"id,price,download_price\nnew,1,0.1\nlate,2.5,0.1\n",
                                         fmt::format("fleet.need = 3\ncost = {{hours = {}, download_gb = 100}}", hours),
                                         "", "id,price\ndear,3\nfair,1.1\nfine,2\n"}
                                     .plan();
            return swapText(explained(*plan), *plan);
        };
        COMPARE_TEXT(swapFor(5), "");
        COMPARE_TEXT(swapFor(10), "Moving saves $10.00 over 10 h, the cost of moving included: $51.00 in place of "
                                  "$61.00. Stop dear; rent new.");
    }

    void loadingAnImageAgainDelaysTheFinishEvenWhereItIsFree()
    {
        // The image takes an hour, and five losses are expected.
        const PlanPtr plan = planFor("id,provider,price,download_price,download_mbps,life_hours\na,vast,1,0,200,2\n",
                                     "cost = {hours = 10, image_gb = 90, bill_setup_time = true}\nrisk.enabled = true");
        QCOMPARE(plan->finishHours(), 16.0);
        QCOMPARE(plan->totals.cost, 10.0);
    }

    void aServiceOnSpotIsWarnedOfItsGaps()
    {
        const PlanPtr plan = planFor("id,kind,price,gpus,life_hours\na,catalog,1,1,2\n",
                                     "work = {per_second = 1, rate = [{per_second = 1}]}\nrisk.restart_minutes = 10");
        VERIFY_HAS(warningsOf(*plan).at(0), "carried only on average");
    }

    void theCostOfWorkCountsWhatRuns()
    {
        const PlanPtr plan = planFor("id,price,gpus\nnew,1,1\n", "work = {per_second = 2, rate = [{per_second = 1}]}",
                                     "id,price,gpus\nold,5,1\n");
        QCOMPARE(plan->costPerWork() * 7200, 6.0);
    }

    void aBudgetThatTaxPassesGivesNoFleet()
    {
        const PlanPtr plan = Request{"id,price\na,90\n", "fleet.budget = 100", "tax = 0.2"}.plan();
        QVERIFY(plan->status == PlanStatus::Infeasible);
        QCOMPARE(plan->costOverBudget, 108.0);
    }

    void manyMachinesForMinutesAreNamed()
    {
        const PlanPtr plan = Request{"id,kind,price,vcpus\na,catalog,1,2\n", "work.jobs = true", "", "",
                                     "name,count,vcpus,hours\nframe,12,2,0.1\n"}
                                 .plan();
        VERIFY_HAS(warningsOf(*plan).at(0), "12 machines would each run for under half an hour");
    }

    void theOldRentRunsOnWhileAnImageLoadsForFree()
    {
        const PlanPtr plan = Request{"id,provider,price,download_price,download_mbps\nnew,vast,1,0,200\n",
                                     "cost = {hours = 10, image_gb = 90, bill_setup_time = true}", "",
                                     "id,price,download_mbps\ndear,3,200\n"}
                                 .plan();
        VERIFY_HAS(swapText(explained(*plan), *plan), "$13.00 in place of $30.00");
    }

    void aPowerLimitOnJobsIsRaisedJustEnough()
    {
        const PlanPtr plan = Request{"id,price,vcpus,watts\na,1,8,2000\n",
                                     "work.jobs = true\nrule = [{sum = 'allocated_watts', at_most = 100}]", "", "",
                                     "name,count,vcpus,watts\nj,2,1,500\n"}
                                 .plan();
        VERIFY_HAS(changeText(explained(*plan).shortfall.remedies().at(0), *plan), "to 700 allocated_watts");
    }

    void aRepricedOfferIsNamedOnceHoweverManyJobsItTakes()
    {
        const PlanPtr plan =
            Request{"id,kind,price,vcpus\na,catalog,1,2\n", "work.jobs = true", "", "", "name,vcpus\nj,2\nk,2\n"}
                .plan();
        QCOMPARE(plan->picks.size(), 2U);
        QCOMPARE(pickNews(*plan, planFor("id,kind,price\na,catalog,2\n")->snapshot()).size(), 1U);
    }

    void noSwapRestsOnAnUnknownRent()
    {
        QVERIFY(
            !explained(*Request{"id,price\nnew,1\n", "fleet.need = 2", "", "id,price\ndear,3\nvague,\n"}.plan()).swap);
    }
};

QTEST_GUILESS_MAIN(BillingTest)
#include "billing_test.moc"
