#include "billed_plans.h"
#include "engine/base/text.h"
#include "engine/policy/settings.h"
#include "formats/policy/presets.h"

using namespace muster;
using namespace muster::test;

namespace {

const std::string listPrice = "id,kind,gpus,vcpus,price\na,catalog,1,4,6\n";

} // namespace

class DefaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGpuMachineHasRoomForItsSoftware_data()
    {
        textColumns({"offer", "policy", "disk"});
        textRow("nothing set", {"vast,1,500", "", "40"});
        textRow("all that it has", {"vast,1,25", "", "25"});
        textRow("beside its data", {"aws,1,", "cost.download_gb = 100", "140"});
        textRow("an image is set", {"aws,1,", "cost.image_gb = 20", "20"});
        textRow("a disk is set", {"aws,1,", "cost.disk_gb = 12", "12"});
        textRow("no GPU", {"aws,0,", "", "8"});
    }

    void aGpuMachineHasRoomForItsSoftware()
    {
        QFETCH(std::string, offer);
        QFETCH(std::string, policy);
        QFETCH(std::string, disk);
        const PlanPtr plan =
            makePlan(makeSnapshot({offersFrom("id,price,provider,gpus,disk_gb\na,1," + offer)}), parsePolicy(policy));
        QCOMPARE(plan->totals.bill.diskGb, std::stod(disk));
        QCOMPARE(noticeText(*plan, "no-disk").empty(), !policy.empty());
    }

    void someFollowTheKindOfJob_data()
    {
        textColumns({"policy", "key", "value"});
        const std::string cluster = "fleet.same = ['site']\n";
        textRow("spot life", {"", "risk.assume_spot_life_hours", "6"});
        textRow("a cluster's life", {cluster, "risk.assume_spot_life_hours", "3"});
        textRow("a stated life", {cluster + "risk.assume_spot_life_hours = 6", "risk.assume_spot_life_hours", "6"});
        textRow("no life", {cluster + "risk.assume_spot_life_hours = 'none'", "risk.assume_spot_life_hours", "none"});
        textRow("checkpoints", {"", "risk.checkpoints", "true"});
        textRow("jobs' checkpoints", {"work.jobs = true", "risk.checkpoints", "false"});
        textRow("stated checkpoints", {"work.jobs = true\nrisk.checkpoints = true", "risk.checkpoints", "true"});
        textRow("saving", {"", "risk.checkpoint_minutes", "0"});
        textRow("a cluster's saving", {cluster, "risk.checkpoint_minutes", "5"});
        textRow("stated saving", {cluster + "risk.checkpoint_minutes = 0", "risk.checkpoint_minutes", "0"});
        textRow("a service's headroom", {"work.per_second = 1", "work.headroom", "0.2"});
        textRow("a batch's headroom", {"work.amount = 1", "work.headroom", "0.1"});
        textRow("disk", {"cost = {image_gb = 20, download_gb = 100}", "cost.disk_gb", "120"});
        textRow("stated disk", {"cost = {image_gb = 20, disk_gb = 0}", "cost.disk_gb", "0"});
    }

    void someFollowTheKindOfJob()
    {
        QFETCH(std::string, policy);
        QFETCH(std::string, key);
        QFETCH(std::string, value);
        const Policy read = parsePolicy(policy);
        COMPARE_TEXT(settingText(findSetting(key)->get(read)), value);
        QVERIFY(parsePolicy(policyToml(read)) == read);
    }

    void aListPriceIsBilledWithItsDiskTrafficAndSetUp()
    {
        const PlanPtr plan =
            Request{listPrice, "cost = {hours = 10, image_gb = 50, download_gb = 400, upload_gb = 100}"}
                .planByDefault();
        // 450 GB take an hour at 1,000 Mbit/s.
        QCOMPARE(plan->totals.cost, 6 * 11 + 450 * 0.1 * 11 / 720 + 100 * 0.09);
        QVERIFY(plan->isEstimate());
        COMPARE_TEXT(noticeText(*plan, "small-disk") + noticeText(*plan, "unknown-cost"), "");
    }

    void noneUnsetsAnAssumption()
    {
        const PlanPtr plan = Request{listPrice, "cost = {upload_gb = 1, assume_upload_price = 'none'}"}.planByDefault();
        VERIFY_HAS(reasonsOf(*plan, "a"), "upload_price is unknown");
    }

    void spotComesWithItsRestarts()
    {
        const PlanPtr plan =
            Request{"id,market,price\na,spot,1\n", "require.allow = ['spot']\ncost.hours = 24"}.planByDefault();
        QCOMPARE(plan->totals.cost, 24 * std::exp(10.0 / 60 / 6));
    }

    void aServiceHasHeadroomButPaysByItsLoad()
    {
        const PlanPtr plan = Request{listPrice, "work = {per_second = 10, rate = [{per_second = 1}]}"}.planByDefault();
        COMPARE_TEXT(picksOf(*plan), "a*12");
        QCOMPARE(plan->costPerWork(), 12 * 6.0 / 36'000);
    }

    void aBatchFinishesWithItsHeadroomToSpare()
    {
        for (const double headroom : {0.0, 0.1, 0.5})
            for (const double deadline : {1.0, 10.5, 11.0, 96.0}) {
                const PlanPtr plan =
                    Request{listPrice, fmt::format("work = {{amount = 100, deadline_hours = {}, headroom = {}, rate = "
                                                   "[{{per_hour = 10}}]}}\ncost.image_gb = 30",
                                                   deadline, headroom)}
                        .planByDefault();
                QCOMPARE(plan->status, PlanStatus::Optimal);
                QVERIFY(plan->finishHours() * (1 + headroom) <= deadline + 1e-9);
                QVERIFY(plan->units * plan->hours() >= 100 - 1e-9);
            }
    }

    void onlyRentedMachinesStartForJobs()
    {
        const auto planOn = [](const std::string& offers) {
            return Request{
                .offers = offers, .policy = "work.jobs = true", .jobs = "name,count,vcpus,hours\nj,12,4,0.25\n"}
                .planByDefault();
        };
        const PlanPtr rented = planOn(listPrice);
        QCOMPARE(rented->totals.cost, 12 * 6 * (0.25 + 10.0 / 60));
        COMPARE_TEXT(noticeText(*rented, "short-leases"), "");
        QCOMPARE(planOn("id,kind,stock,vcpus,price\nmine,owned,12,4,6\n")->totals.cost, 12 * 6 * 0.25);
    }

    void runningInstancesCountOnlyWhereTheyMatch()
    {
        const Request request{.offers = "id,kind,gpu,gpus,price\nnew,catalog,H100,1,2\n",
                              .policy = "fleet = {need = 2, unit = 'gpus'}\nrequire.where = ['gpu = H100']",
                              .running = "id,gpu,gpus\nsmall,T4,1\nlarge,H100,1\n"};
        COMPARE_TEXT(picksOf(*request.planByDefault()), "new");
    }

    void noPresetRepeatsADefault()
    {
        for (const Preset& preset : presets()) {
            const std::string text = contentOf(projectFile("resources/presets/" + preset.name + ".toml"));
            for (const Setting& setting : settings())
                QVERIFY2(!contains(text, fmt::format("\n{} =", setting.name())) || setting.name() == "name" ||
                             setting.get(preset.policy) != setting.defaultIn(preset.policy),
                         (preset.name + ": " + setting.key).c_str());
        }
    }
};

QTEST_GUILESS_MAIN(DefaultsTest)
#include "defaults_test.moc"
