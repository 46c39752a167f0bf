#include "billed_plans.h"
#include "engine/base/text.h"
#include "engine/explain/comparison.h"
#include "engine/explain/explanation.h"
#include "formats/policy/saved_plan.h"
#include "formats/policy/stored_json.h"
#include "present/answer/phrases.h"

using namespace muster;
using namespace muster::test;

class WholeBillTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneInstance_data()
    {
        textColumns({"offer", "policy"});
        QTest::addColumn<double>("cost");
        const auto add = [](const char* name, const std::string& offer, const std::string& policy, double cost) {
            QTest::newRow(name) << offer << policy << cost;
        };
        const auto hours = [](double count) { return fmt::format("cost.hours = {}\n", count); };
        // The image takes half an hour to arrive.
        const std::string image = "cost.image_gb = 225\ncost.bill_setup_time = true";
        const auto pulled = [&](const std::string& headings, const std::string& cells) {
            return "id,download_price,download_mbps," + headings + "\na,0,1000," + cells;
        };
        add("a fee", "id,price,setup_fee\na,2,500", hours(24), 548);
        add("a fee in euros", "id,price,setup_fee,currency\na,2,500,EUR", hours(10), 520 * 1.25);
        add("a fee beside a note", "id,price,setup_fee,currency\na,2,500,EUR\nb,1,ask,EUR", hours(10), 520 * 1.25);
        add("a step of an hour", "id,price,billing_step_hours\na,2,1", hours(2.1), 6);
        add("a step after the least term", "id,price,min_hours,billing_step_hours\na,1,5,4", hours(1), 8);
        add("set-up begins another hour", pulled("price,billing_step_hours", "2,1"), hours(2) + image, 6);
        add("set-up begins no other day", pulled("price,billing_step_hours", "2,24"), hours(24) + image, 48);
        add("a second week", "id,price,billing_step_hours\na,1,168", hours(169), 336);
        const std::string monthly = "id,price,price_per,min_hours\na,1000,month,";
        add("a day by the month", monthly, hours(24), 1000);
        add("31 days", monthly, hours(744), 1000);
        add("32 days", monthly, hours(768), 2000);
        add("a year", monthly, hours(8760), 12'000);
        add("a term of twelve months", monthly + "8760", hours(1), 12'000);
        add("a month billed by the hour", monthly + "1", hours(72), 100);
        add("a month for each GPU", "id,price,gpus,price_per\na,1000,8,gpu-month", hours(800), 16'000);
        add("a month of your own", "id,kind,price,price_per\na,owned,720,month", hours(10), 10);
        const auto google = [](const std::string& type, const std::string& market = "") {
            return "id,provider,instance_type,market,price,disk_price\na,gcp," + type + "," + market + ",1,0";
        };
        const std::string table = "cost.provider_prices = true";
        add("a quarter of a month", google("n1-standard-8"), hours(182.5) + table, 182.5);
        add("half a month", google("n1-standard-8"), hours(365) + table, 182.5 * 1.8);
        add("a month and a quarter", google("m1-ultramem-40"), hours(912.5) + table, 730 * 0.7 + 182.5);
        add("a month of an N2D", google("n2d-standard-8"), hours(730) + table, 730 * 0.8);
        add("a month of an E2", google("e2-standard-8"), hours(730) + table, 730);
        add("a month of spot", google("n1-standard-8", "spot"), hours(730) + table, 730);
        add("a month without the table", google("n1-standard-8"), hours(730), 730);
        add("the least disk", "id,provider,price\na,paperspace,1", hours(72) + table, 72 + 50 * 0.1 * 0.1);
        const std::string aws = "id,provider,price,instance_type,region\na,aws,1,m5.large,us-east-1";
        add("a root volume", aws, hours(72) + table, 72 + 8 * 0.08 * 0.1);
        add("SkyPilot's image", aws, hours(72) + table + "\nlaunch.with = 'skypilot'", 72 + 45 * 0.08 * 0.1);
        add("dstack's image", aws, hours(72) + table + "\nlaunch.with = 'dstack'", 72 + 100 * 0.08 * 0.1);
        add("more than the least disk", "id,provider,price\na,paperspace,1", hours(72) + table + "\ncost.disk_gb = 200",
            74);
        const std::string data = "cost = {download_gb = 100, image_gb = 50, data_at = 'region = home'}";
        add("beside the data", "id,price,region,download_price\na,1,home,0", data, 1);
        add("away from the data", "id,price,region,download_price\na,1,far,0", data, 10);
        add("at no known place", "id,price,region,download_price\na,1,,0\nb,99,home,0", data, 10);
    }

    void oneInstance()
    {
        QFETCH(std::string, offer);
        QFETCH(std::string, policy);
        QFETCH(double, cost);
        const PlanPtr plan = Request{offer, policy, "rates.EUR = 1.25"}.plan();
        COMPARE_TEXT(picksOf(*plan), "a");
        QCOMPARE(plan->totals.cost, cost);
        const PlanPtr reopened = parseSavedPlan(savedPlanText(*plan)).plan;
        QVERIFY(!reopened->saved && reopened->totals.bill.parts == plan->totals.bill.parts);
    }

    void aFeeThatCannotBeReadLeavesTheCostUnknown()
    {
        const PlanPtr plan = planFor("id,price,setup_fee\nvague,1,on request\nclear,2,\n");
        COMPARE_TEXT(picksOf(*plan), "clear");
        VERIFY_HAS(reasonsOf(*plan, "vague"), "no cost: setup_fee is on request");
    }

    void anEarlierPlansOwnColumnsStayLabels()
    {
        QJsonObject content =
            unsealed(savedPlanText(*planFor("id,price\na,1\nb,2\n")), "muster-plan", newestFormatVersion);
        content[u"offers"] = qs("id,price,setup_fee,billing_step_hours\na,1,500,24\nb,2,,\n");
        const PlanPtr opened = parseSavedPlan(sealed("muster-plan", 2, content)).plan;
        for (const PlanPtr& plan : {opened, parseSavedPlan(savedPlanText(*opened)).plan}) {
            QVERIFY(!plan->saved && makePlan(plan->ranking)->totals.cost == 1);
            QCOMPARE(plan->table.number(field::SetupFee, 0), 500.0);
        }
    }

    void jobsPayForStepsAndFeesOnEachInstance()
    {
        const PlanPtr plan =
            Request{.offers = "id,kind,vcpus,price,billing_step_hours,setup_fee\nsmall,catalog,2,1,4,3\n"
                              "large,catalog,8,4,4,3\n",
                    .policy = "work.jobs = true",
                    .jobs = "name,vcpus,hours\na,2,1\nb,2,2\nc,2,3\nd,2,3.5\ne,2,9\n"}
                .plan();
        COMPARE_TEXT(picksOf(*plan), "small large");
        QCOMPARE(plan->totals.cost, (12 + 3) + (16 + 3));
    }

    void theBudgetHasTheTaxInIt()
    {
        const auto planFor = [](double budget) {
            return Request{"id,price\na,100\n", fmt::format("fleet.budget = {}", budget), "tax = 0.19"}.plan();
        };
        QVERIFY(planFor(119)->hasFleet());
        const PlanPtr over = planFor(118.99);
        QCOMPARE(over->costOverBudget, 119.0);
        QCOMPARE(explained(*over).shortfall.relaxations.at(0).policy.budget, std::optional(119.0));
    }

    void aRunningInstanceHasOneCost()
    {
        const Request request{
            .offers = "id,price,disk_price,download_price,upload_price,download_mbps,setup_fee,min_hours\n"
                      "same,3,0.72,0.1,0.1,100,500,100\nfresh,1,0,0,0,100000,,\n",
            .policy = "cost = {hours = 10, download_gb = 200, upload_gb = 10, disk_gb = 200, bill_setup_time = true}",
            .running = "id\nsame\n"};
        const PlanPtr plan = request.plan();
        const double rentDiskAndUpload = 30 + 2 + 1;
        QCOMPARE(plan->totals.running.total(), rentDiskAndUpload);
        QCOMPARE(plan->table.number(field::Cost, plan->snapshot().offerCount), rentDiskAndUpload);
        QCOMPARE(explained(*plan).swap.value().costNow, rentDiskAndUpload);
    }

    void whatRunsUsesTheCreditFirst_data()
    {
        textColumns({"running", "picks"});
        textRow("none runs", {"id,provider,price,count\nheld,acme,1.2,0\n", "a"});
        textRow("it uses it all", {"id,provider,price,gpus\nheld,acme,1.2,0\n", "b"});
        textRow("it does not count, and is billed all the same", {"id,provider,price,gpus\nheld,acme,1.2,9\n", "b"});
        textRow("it runs elsewhere", {"id,provider,price,gpus\nheld,bolt,1.2,0\n", "a"});
    }

    void whatRunsUsesTheCreditFirst()
    {
        QFETCH(std::string, running);
        QFETCH(std::string, picks);
        const Request request{"id,provider,kind,price,gpus\na,acme,catalog,1.2,1\nb,bolt,catalog,1,1\n",
                              "fleet.unit = 'gpus'\ncost.hours = 100\nrequire.where = ['gpus < 9']",
                              "account = [{provider = 'acme', credit = 120}]", running};
        COMPARE_TEXT(picksOf(*request.planByDefault()), picks);
    }

    void aBatchWorksNoFasterThanItsLinks()
    {
        const PlanPtr plan = planFor(
            "id,gpus,price,download_mbps,upload_mbps,download_price,upload_price\n"
            "in,1,1,100,1000,0,0\nout,1,1,1000,10,0,0\nsilent,1,1,,,0,0\n",
            "work = {amount = 1000, deadline_hours = 99, data_gb = 900, results_gb = 180, rate = [{per_hour = 200}]}");
        for (const auto& [id, rate] : {std::pair{"in", 50.0}, {"out", 25.0}, {"silent", 200.0}})
            QCOMPARE(plan->table.number(field::Throughput, rowOf(plan->market(), id)), rate);
    }

    void aQuotaCountsTheCoresThatAzureSwitchesOff()
    {
        const Request request{"id,provider,kind,instance_type,vcpus,price\ne,azure,catalog,Standard_E32-16as_v5,16,1\n"
                              "other,acme,catalog,x,16,2\n",
                              "fleet.need = 4",
                              "[[account]]\nprovider = 'azure'\nquota = [{sum = 'vcpus', at_most = 64}]"};
        COMPARE_TEXT(picksOf(*request.plan()), "e*2 other*2");
    }

    void compulsoryLocalSsdIsBilledOrDoubted()
    {
        const std::string offers = "id,provider,kind,instance_type,region,price,disk_price,unpriced_ssd_gb\n"
                                   "ssd,gcp,catalog,c3-standard-4-lssd,us-central1,0.2,0,375\n";
        // Google lists local SSD at $0.08 for a GB-month of 730 hours there.
        QVERIFY(std::fabs(Request{offers}.planByDefault()->totals.bill.parts[Disk] - 375 * 0.08 / 730) < 1e-4);
        VERIFY_HAS(reasonsOf(*Request{offers, "cost.provider_prices = false"}.planByDefault(), "ssd"),
                   "compulsory local SSD");
    }

    void aComparisonSaysWhatIsToPay()
    {
        const auto planAt = [](int price) {
            return Request{fmt::format("id,provider,price\na,acme,{}\n", price), "",
                           "account = [{provider = 'acme', credit = 999}]"}
                .plan();
        };
        const PlanComparison comparison = compared(planAt(100), planAt(200));
        QCOMPARE(comparison.costChange(), 100.0);
        VERIFY_HAS(changeText(comparison), "the total to pay changes by +$0.00");
    }
};

QTEST_GUILESS_MAIN(WholeBillTest)
#include "whole_bill_test.moc"
