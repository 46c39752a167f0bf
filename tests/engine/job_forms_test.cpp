#include "engine/base/money.h"
#include "engine/base/text.h"
#include "engine/policy/job_fields.h"
#include "formats/import/offer_files.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/presets.h"
#include "present/words/form_wording.h"
#include "present/words/policy_wording.h"
#include "support/fixtures.h"

#include <algorithm>
#include <array>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::array allKinds = {JobKind::Machines, JobKind::Cluster, JobKind::Batch, JobKind::Service, JobKind::Jobs};

} // namespace

class JobFormsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCommandStaysWithItsKindOfJob()
    {
        Policy batch = asKind({}, JobKind::Batch);
        batch.launch = {.with = Launcher::Dstack, .image = "mine", .command = "python run.py"};
        const Policy service = asKind(batch, JobKind::Service);
        QVERIFY(service.launch == LaunchSettings{.with = Launcher::Dstack});
        QVERIFY(asKind(service, JobKind::Batch, &batch).launch == batch.launch);
    }

    void constraintsReadAsSentences_data()
    {
        textColumns({"query", "demand", "ban"});
        const auto add = [](const char* query, const char* demand, const char* ban) {
            textRow(query, {query, demand, ban});
        };
        add("market = on-demand", "On demand only", "No on demand");
        add("market != spot", "No spot", "Spot only, or unknown");
        add("market in [spot, on-demand]", "Spot or on demand", "No spot or on demand");
        add("gpu in [RTX_4090, L4]", "RTX 4090 or L4 only", "No RTX 4090 or L4");
        add("provider = vast", "Vast.ai only", "Not from Vast.ai");
        add("country in [EU, US, DE]", "In the EU, the United States or Germany",
            "Not in the EU, the United States or Germany");
        add("country = NA", "In Namibia", "Not in Namibia");
        add("zone in [a, b, c, d, e]", "Zone is a, b, c or 2 more", "Not zone a, b, c or 2 more");
        add("verification != verified", "No verified hosts", "Verified hosts only, or unknown");
        add("burstable = false", "No burstable machines", "Burstable only");
        add("interconnect = infiniband", "InfiniBand only", "No InfiniBand between nodes");
        add("reliability >= 0.97", "Reliability at least 97%", "None with reliability at least 97%");
        add("reliability > 99.5% or reliability is unknown", "Reliability over 99.5%, or unknown",
            "None with reliability over 99.5%, or unknown");
        add("ram_gb >= 64 and ram_gb <= 1024", "RAM 64 GB to 1,024 GB", "None with RAM 64 GB to 1,024 GB");
        add("price < 0.5", "Price under $0.50/h", "None with price under $0.50/h");
        add("cuda >= 12.10", "CUDA at least 12.10", "None with CUDA at least 12.10");
        add("gpus >= 8", "At least 8 GPUs a machine", "None with at least 8 GPUs");
        add("gpus > 0", "Machines with GPUs only", "No machines with GPUs");
        add("ram_gb / vcpus >= 2", "RAM at least 2 GB a vCPU", "None with RAM at least 2 GB a vCPU");
        add("gpu = L4 country = EU", "L4 only. In the EU", "None on L4 and in the EU");
        add("country = EU or market = spot", "Only in the EU or spot", "None in the EU or spot");
        add("vram_gb = any", "VRAM: any", "VRAM: none excluded");
        add("price * 2 < 3", "price * 2 < 3", "None with price * 2 < 3");
        add("gpus = 1 or (gpus = 2 and price < 1)", "gpus = 1 or (gpus = 2 and price < 1)",
            "None with gpus = 1 or (gpus = 2 and price < 1)");
        add("price <", "price <", "None with price <");
    }

    void constraintsReadAsSentences()
    {
        QFETCH(std::string, query);
        QFETCH(std::string, demand);
        QFETCH(std::string, ban);
        COMPARE_TEXT(sentenceOf(Constraint{query}, {}), demand);
        COMPARE_TEXT(sentenceOf(Constraint{query, true}, {}), ban);
    }

    void aUsersColumnWinsOverVastsName()
    {
        const Constraint pasted{"duration > 2"};
        COMPARE_TEXT(sentenceOf(pasted, {}, offersFrom("id,price\na,1\n").market.get()), "Time left over 48 h");
        const QString own = written("own.csv", "id,price,duration\na,1,3\n");
        const Source source = readOffersFiles({own}, {}, {}, {.named = {"duration"}}).front();
        COMPARE_TEXT(sentenceOf(pasted, {}, source.market.get()), "Duration over 2");
    }

    void rulesReadAsSentences_data()
    {
        textColumns({"rule", "sentence"});
        const auto add = [](const char* rule, const char* sentence) { textRow(rule, {rule, sentence}); };
        add("where = 'country = EU', at_least = '25%'", "At least 25% in the EU");
        add("where = 'market = spot', at_most = '30%'", "At most 30% spot");
        add("by = 'provider', at_most = '50%'", "At most 50% per provider");
        add("by = 'country', groups = 3", "Over 3 or more countries");
        add("by = 'zone', groups = 3, at_least = '20%'", "3 or more zones, each with at least 20%");
        add("where = 'kind = owned', sum = 'watts', at_most = 8000", "At most 8,000 W on owned machines");
        add("sum = 'instances', at_least = 1, at_most = 40", "At least 1 machine and at most 40 machines");
        add("where = 'price * 2 < 3', sum = 'ram_gb', at_least = 64", "At least 64 GB of RAM where price * 2 < 3");
        add("name = 'mine', at_most = 1", "mine");
    }

    void rulesReadAsSentences()
    {
        QFETCH(std::string, rule);
        QFETCH(std::string, sentence);
        COMPARE_TEXT(sentenceOf(parsePolicy("rule = [{" + rule + "}]").rules.front(), {}), sentence);
    }

    void messagesLoseTheirKeys()
    {
        for (const Policy& policy :
             {Policy{Machines{2.5}}, Policy{.rules = {{}}}, Policy{Batch{1}, {.need = 1}}, Policy{Batch{1}},
              Policy{.power = {.threshold = 0.9}}, Policy{.rules = {{.by = "zone", .atLeast = Amount{1}}}}}) {
            const std::string message = withLabels(refusalOf([&] { validate(policy); }));
            QVERIFY2(!message.empty() && !contains(message, "_"), message.c_str());
            for (const Setting& setting : settings()) QVERIFY2(!contains(message, setting.key), message.c_str());
        }
    }

    void aUsersNamesAreNoKeys()
    {
        const std::string message = "Change to price_per_hour <= 2 and images_per_second >= 5 in cost.hours_2.csv";
        COMPARE_TEXT(withLabels(message), message);
        COMPARE_TEXT(withLabels("Raise cost.hours, or give per_hour."), "Raise Duration, or give the speed.");
    }

    void formsTakeTheUsersCurrencyAndPercentages()
    {
        const DisplayCurrency euros{"EUR", 1.25};
        const Setting& budget = *findSetting("fleet.budget");
        for (const char* typed : {"800", "\u20ac800", "800 eur", "0.8k", "$1,000", "1000 USD"})
            QCOMPARE(std::get<double>(typedValue(budget, typed, euros, 0)), 1000.0);
        COMPARE_TEXT(FormUnit::of(budget, euros).shown(1000) + FormUnit::of(budget, euros).wordsAfter(), "800\u20ac");
        VERIFY_HAS(refusalOf([&] { typedValue(budget, "\u00a3800", euros, 0); }), "not a number");
        COMPARE_TEXT(sentenceOf(Constraint{"price <= 2.5"}, euros), "Price at most \u20ac2.00/h");

        const Setting& drop = *findSetting("tail.drop");
        QVERIFY(std::get<double>(typedValue(drop, "29", {}, 0)) == 0.29 &&
                std::get<double>(typedValue(drop, "58 %", {}, 0)) == 0.58);
        COMPARE_TEXT(FormUnit::of(drop, {}).shown(0.07), "7");
        COMPARE_TEXT(refusalOf([&] { typedValue(drop, "120", {}, 0); }), "the most is 100");
    }

    void aClustersNetworkDoesNotFollowIntoABatch()
    {
        QVERIFY(!contains(policyToml(asKind(presetNamed("training"), JobKind::Batch)), "interconnect"));
    }

    void everyPresetTurnsIntoEveryKindAndBack()
    {
        for (const Preset& preset : presets()) {
            for (const JobKind kind : allKinds) {
                const Policy turned = asKind(preset.policy, kind);
                QVERIFY2(turned.kind() == kind, preset.name.c_str());
                COMPARE_TEXT(refusalOf([&] { validate(turned); }), "");
                QVERIFY(turned.footprint.diskGb() == preset.policy.footprint.diskGb() &&
                        turned.tail.drop == preset.policy.tail.drop);
                QVERIFY(turned.allow == preset.policy.allow);
                for (const Constraint& constraint : preset.policy.constraints)
                    QVERIFY(constraint.query().starts_with("gpu") ||
                            std::ranges::count(turned.constraints, constraint) == 1);

                Policy back = asKind(turned, preset.policy.kind(), &preset.policy);
                QVERIFY2(std::ranges::is_permutation(back.constraints, preset.policy.constraints), preset.name.c_str());
                back.constraints = preset.policy.constraints;
                back.rules = preset.policy.rules;
                QVERIFY2(back == preset.policy, preset.name.c_str());
            }
        }
    }

    void withNoModelNothingIsEstimatedUnasked()
    {
        Policy policy = asKind({}, JobKind::Service);
        QVERIFY(policy.speeds.model.isSet());
        chooseModel(policy, "");
        QVERIFY(!policy.speeds.model.isSet());
        QCOMPARE(policy.speeds.estimate, Estimate::None);
    }

    void turningKeepsWhatTheNumbersMeant()
    {
        const Policy machines =
            parsePolicy("fleet = {need = 12, unit = 'gpus', budget = 90}\nrequire.where = ['gpu = A100']\n"
                        "rule = [{by = 'host', at_most = 4}, {by = 'zone', groups = 2, at_least = '20%'}]");
        const Policy cluster = asKind(machines, JobKind::Cluster);
        QVERIFY(cluster.demand == Demand(Cluster{16}) && cluster.budget == 90 &&
                formField<NodeSize>(cluster)->gpus == 8);
        COMPARE_TEXT(cluster.constraints[*constraintFor<GpuChoice>(cluster)].query(), "gpu = A100");
        const Policy jobs = asKind(machines, JobKind::Jobs);
        QVERIFY(jobs.rules[0].enabled && jobs.rules[0].sum == "gpus" && !jobs.rules[1].enabled);

        const Policy batch = parsePolicy("[work]\namount = 72000\ndeadline_hours = 10\nrate = [{per_hour = 5}]");
        const Policy service = asKind(batch, JobKind::Service);
        QVERIFY(service.demand == Demand(Service{2}) && service.speeds == batch.speeds);
    }
};

QTEST_GUILESS_MAIN(JobFormsTest)
#include "job_forms_test.moc"
