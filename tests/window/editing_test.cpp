#include "driver.h"
#include "engine/base/text.h"
#include "engine/policy/job_fields.h"
#include "engine/policy/settings.h"
#include "formats/policy/policy_toml.h"
#include "formats/power/workload_file.h"
#include "policy/live_edit.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QTest>
#include <QToolButton>

using namespace muster;
using namespace muster::test;

namespace {

/// The text of every label on show.
std::string labelsOf(Driver& driver)
{
    std::string text;
    for (const QLabel* label : driver.window().findChildren<QLabel*>())
        if (label->isVisible()) text += label->text().toStdString() + "\n";
    return text;
}

void useOwnSpeeds(Driver& driver)
{
    driver.type("model.name", "My own speeds");
    QTest::keyClick(&driver.find("model.name"), Qt::Key_Return);
    driver.settle();
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everySettingHasAnEditor()
    {
        Driver driver(Driver::opening(fourOffers));
        // The kind of job stands for work.jobs, and the safeguards' switches for require.allow.
        for (const Setting& setting : settings())
            QVERIFY2(setting.key == "work.jobs" || setting.key == "require.allow" ||
                         driver.window().findChild<QWidget*>(qs(setting.key)),
                     setting.key.c_str());
    }

    void aFirstPlanOfEachKindIsOneClickAway()
    {
        Driver driver;
        const Policy first = driver.workspace().policy();
        for (const int kind : {1, 2, 3, 4}) {
            driver.click("kind/" + std::to_string(kind));
            QCOMPARE(static_cast<int>(driver.plan().policy().kind()), kind);
            QVERIFY(driver.plan().hasFleet() && driver.find("fleet.budget").isVisible());
            QCOMPARE(driver.find("fleet.need").isVisible(), kind == 1);
            QCOMPARE(driver.find("model.name").isVisible(), kind == 2 || kind == 3);
            QVERIFY(driver.plan().policy().speeds.rates.empty());
            QCOMPARE(driver.find("work.per_second").isVisible(), kind == 3);
        }
        COMPARE_TEXT(driver.text("job-count"), "63 example jobs");
        driver.click("kind/0");
        QVERIFY(driver.workspace().policy().traits().size == 30 &&
                driver.find<QComboBox>("job-gpu").currentText() == u"RTX 4090");
        driver.workspace().history().setIndex(0);
        QVERIFY(driver.workspace().policy() == first && !driver.workspace().hasUnsavedEdits());
    }

    void aClusterIsTypedAsGpusAndNodes()
    {
        Driver driver(Driver::opening("id,kind,price,region,gpu,gpus,interconnect\nfour,catalog,4,r,H100 SXM,4,roce\n"
                                      "eight,catalog,9,r,H100 SXM,8,roce\nold,catalog,2,r,A100 SXM,4,roce\n"));
        driver.click("kind/1");
        COMPARE_TEXT(picksOf(driver.plan()), "eight*2");
        driver.type("node-size", "4");
        COMPARE_TEXT(picksOf(driver.plan()), "four*4");
        driver.choose("cluster-gpu", "A100");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("same/sentence"), "old*4Identical nodes at one site");
        QVERIFY(!driver.find("constraint-0").isVisible() && !driver.find("constraint-1").isVisible());
        driver.type("fleet.budget", "5");
        COMPARE_TEXT(driver.text("fleet.budget"), "Conflicts");
    }

    void moneyIsShownAndTypedInTheUsersCurrency()
    {
        Driver driver(Driver::opening(fourOffers, "fleet.budget = 10\nrequire.where = ['price >= 2']"));
        driver.workspace().edit({}, [](Document& document) {
            document.accounts = {.currency = "EUR", .rates = {{"EUR", 2}}};
        });
        driver.settle();
        COMPARE_TEXT(driver.text("fleet.budget") + " " + driver.text("constraint-0/least"), "5 1");
        driver.type("fleet.budget", "40");
        driver.type("constraint-0/least", "1,5");
        QVERIFY(driver.workspace().policy().budget == 80 &&
                driver.workspace().policy().constraints[0].query() == "price >= 3");
        COMPARE_TEXT(driver.text("constraint-0/sentence") + driver.text("constraint-0/price"),
                     "Price at least \u20ac1.50/h+\u20ac1.00");
    }

    void rulesAndQuotasOnMoneyAreInTheUsersCurrency()
    {
        Driver driver(Driver::opening("id,provider,price\na,aws,4\n", "rule = [{sum = 'price', at_most = 10}]"));
        driver.workspace().edit({}, [](Document& document) {
            document.accounts.list = {{.provider = "aws", .quotas = {{.sum = "price", .atMost = 6}}}};
        });
        driver.workspace().edit({}, [](Document& document) {
            document.accounts.currency = "EUR";
            document.accounts.rates["EUR"] = 2;
        });
        driver.settle();
        driver.click("rule-0/fold");
        COMPARE_TEXT(driver.text("rule-0/summary"), "The fleet has \u20ac2.00 (at most \u20ac5.00)");
        VERIFY_HAS(driver.text("quota-0"), "at most \u20ac3.00/h");
    }

    void aSpeedAddedOutOfSightLeavesTheLastOneAlone()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.click("kind/2");
        driver.workspace().editPolicy({}, [](Policy& policy) { policy.speeds.rates.assign(50, {"gpu = L4", 7}); });
        driver.settle();
        QMenu& menu = *driver.find<QToolButton>("add-rate").menu();
        Q_EMIT menu.aboutToShow();
        menu.actions().back()->trigger();
        QCOMPARE(driver.workspace().policy().speeds.rates.size(), 51U);
        QVERIFY(!driver.find<QLineEdit>("rate-49/amount").hasSelectedText());
    }

    void aServicesSpeedsAreForASecond()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.click("kind/3");
        useOwnSpeeds(driver);
        QMenu& menu = *driver.find<QToolButton>("add-rate").menu();
        Q_EMIT menu.aboutToShow();
        menu.actions().back()->trigger();
        for (const auto& [typed, perHour] : {std::pair{"11", 39'600.0}, {"90 /h", 90}, {"2/sec", 7200}}) {
            driver.type("rate-0/amount", typed);
            QCOMPARE(driver.workspace().policy().speeds.rates.at(0).perHour(), perHour);
        }
        driver.type("rate-0/amount", "fast");
        VERIFY_HAS(driver.text("rate-0"), "he speed must be a number");
        QVERIFY(!contains(driver.text("rate-0"), "rate"));
    }

    void aBatchShowsTheModelThatItTookFromAService()
    {
        Driver driver(Driver::opening(fourOffers, "work.per_second = 1\nmodel.name = 'qwen3-32b'"));
        driver.click("kind/2");
        QVERIFY(driver.find("model.name").isVisible());
        COMPARE_TEXT(driver.text("model.name"), "Qwen3 32B");
    }

    void limitsReadAndSwitchAsRules()
    {
        Driver driver(Driver::opening("id,price,host\na,1,h\nb,2,h\nc,5,i\n", "fleet.need = 2"));
        COMPARE_TEXT(driver.text("max_per_host/sentence") + driver.text("max_per_host/price"),
                     "One machine per host+$3.00");
        driver.click("max_per_host/enabled");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("max_per_host/price"), "a bOff");
        QVERIFY(driver.find("max_per_host").isVisible() && !driver.find("price_factor").isVisible());
        driver.click("max_per_host/enabled");
        driver.type("fleet.need", "3");
        COMPARE_TEXT(driver.text("max_per_host/price"), "Conflicts");
    }

    void aQuotaStandsAmongTheRules()
    {
        Driver driver(Driver::opening("id,provider,kind,price\na,aws,catalog,1\nb,gcp,catalog,4\n", "fleet.need = 3"));
        driver.workspace().edit(
            {}, [](Document& document) { document.accounts.list = {{.provider = "aws", .quotas = {{.atMost = 1}}}}; });
        driver.settle();
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("quota-0/price"), "a b*2+$6.00");
        VERIFY_HAS(driver.text("quota-0"), "AWS quota: at most 1 machine");
    }

    void aPresetsRuleIsRewordedOnceChanged()
    {
        Driver driver;
        driver.click("rule-0/fold");
        driver.type("rule-0/at-least", "40%");
        COMPARE_TEXT(driver.text("rule-0/sentence"), "At least 40% in North America");
    }

    void theFleetsShapeHasPlainRows()
    {
        Driver driver(Driver::opening("id,kind,price,region,zone\na,catalog,1,east,e1\nb,catalog,2,east,e2\nc,catalog,"
                                      "1.4,west,w1\nd,catalog,1.5,west,w2\n",
                                      "fleet.need = 4\nrule = [{by = 'zone', at_most = 9}]"));
        driver.find<QToolButton>("add-rule").menu()->actions().at(8)->trigger();
        driver.type("fleet.same", "Region");
        driver.press(Qt::Key_Return);
        VERIFY_HAS(driver.text("plan"), "In common: east");
        VERIFY_HAS(driver.text("plan"), "$5.60");
        driver.type("fleet.same", "region, zon");
        VERIFY_HAS(labelsOf(driver), "the nearest is zone");
        QCOMPARE(driver.workspace().policy().same, std::vector<std::string>{"region"});
        driver.click("rule-0/fold");
        driver.type("rule-0/groups", "2");
        COMPARE_TEXT(picksOf(driver.plan()), "a*3 b");
        VERIFY_HAS(driver.text("rule-0/summary"), "has 2 groups (at least 2)");
    }

    void aBatchNeedsNoKeyOrFile()
    {
        Driver driver(Driver::opening("id,price,gpu,gpus\nslow,0.3,RTX 3090,1\nfast,0.32,RTX 4090,1\nodd,0.1,A40,1\n",
                                      "fleet = {need = 2, unit = 'gpus'}"));
        driver.click("kind/2");
        useOwnSpeeds(driver);
        driver.type("work.amount", "1.2k");
        driver.type("work.amount", "");
        QCOMPARE(driver.workspace().policy().traits().size, 1'000'000.0);
        driver.type("work.amount", "1.2k");
        VERIFY_HAS(driver.notices(), "most worth measuring is the A40");
        QGuiApplication::clipboard()->setText(qs("RTX 3090\tfast"));
        driver.click("paste-rates");
        VERIFY_HAS(driver.text("rates-fault"), "No speeds were added");
        QGuiApplication::clipboard()->setText(qs("RTX 3090\t75\nRTX 4090\t120\n"));
        driver.click("paste-rates");
        COMPARE_TEXT(picksOf(driver.plan()), "fast");
        VERIFY_HAS(driver.text("plan"), "Finishes in: 10 h 10 min");
        driver.type("rate-0/amount", "300");
        COMPARE_TEXT(picksOf(driver.plan()), "slow");
        driver.click("rate-0/remove");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("rate-0/amount"), "fast120");
    }

    void theWorkloadCanBePlannedFor()
    {
        Driver driver(Driver::opening("id,kind,price,vcpus\nsmall,catalog,1,2\nlarge,catalog,3,8\n"));
        driver.workspace().edit({}, [](Document& document) {
            document.workload = workloadSheet({{.name = "<b>step", .count = 4, .vcpus = 2, .hours = 2}});
        });
        driver.click("kind/4");
        COMPARE_TEXT(picksOf(driver.plan()), "large");
        VERIFY_HAS(driver.text("plan"), "2 h, up to 100% of vCPUs: <b>step x4");
    }

    void aSafeguardIsARowWithASwitchAndAPrice()
    {
        Driver driver(
            Driver::opening("id,price,gpu,gpus,verification\ngood,3,L4,1,\nold,1,P40,1,\nnew,2,L4,1,unverified\n"));
        driver.click("section-safeguards");
        COMPARE_TEXT(driver.text("safeguard-old-gpus/price") + driver.text("safeguard-unverified/price"),
                     "+$2.00+$1.00");
        QVERIFY(!driver.find("safeguard-spot").isVisible());
        driver.click("safeguard-unverified/enabled");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("safeguard-unverified/price"), "newOff");
        driver.click("undo-button");
        COMPARE_TEXT(picksOf(driver.plan()), "good");
        driver.choose("job-gpu", "P40");
        QVERIFY(picksOf(driver.plan()) == "old" && !driver.find("safeguard-old-gpus").isVisible());
    }

    void aFieldShowsTheDefaultOfItsKindUntilOneIsTyped()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.click("section-cost-more");
        driver.type("cost.image_gb", "20");
        COMPARE_TEXT(driver.text("cost.disk_gb"), "20");
        driver.type("cost.disk_gb", "50");
        driver.type("cost.assume_disk_price", "none");
        driver.type("cost.image_gb", "30");
        COMPARE_TEXT(driver.text("cost.disk_gb") + driver.text("cost.assume_disk_price"), "50none");
        for (const char* field : {"cost.disk_gb", "cost.assume_disk_price"}) driver.type(field, "");
        QVERIFY(driver.workspace().policy() == parsePolicy("cost.image_gb = 30"));
    }

    void editsReplanAndUndo()
    {
        Driver driver(Driver::openingPlain(fourOffers));
        driver.type("fleet.need", "2");
        COMPARE_TEXT(picksOf(driver.plan()), "a b");
        driver.type("cost.download_gb", "12,5");
        COMPARE_TEXT(picksOf(driver.plan()), "b c");
        VERIFY_HAS(driver.text("plan"), "+$4.25 (85%)");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("cost.download_gb"), "a b0");
        driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(driver.workspace().policy().footprint.downloadGb, 12.5);
        driver.type("cost.hours", "x");
        QCOMPARE(driver.workspace().policy().hours, 1.0);
        driver.type("fleet.need", "2.5");
        VERIFY_HAS(driver.text("plan"), "whole number");
    }

    void aRefusedValueLeavesNoPartOfItselfApplied_data()
    {
        textColumns({"field", "typed", "note"});
        textRow("a setting", {"cost.hours", "5 moons", findSetting("cost.hours")->label + " is unchanged: "});
        textRow("out of range", {"tail.drop", "120", "Drop share is unchanged: "});
        textRow("a range's end", {"constraint-0/least", "0.99x", "Least is unchanged: "});
        textRow("a query", {"constraint-0/query", "price < 3 and", "Constraint is unchanged: "});
        textRow("a rule's bound", {"rule-0/at-most", "2 hosts", "At most is unchanged: "});
    }

    void aRefusedValueLeavesNoPartOfItselfApplied()
    {
        QFETCH(std::string, field);
        QFETCH(std::string, typed);
        QFETCH(std::string, note);
        Driver driver(Driver::opening(fourOffers,
                                      "cost.hours = 9\nrequire.where = ['reliability > 0.5']\nrule = [{at_most = 3}]"));
        driver.click("constraint-0/fold");
        driver.click("rule-0/fold");
        const Policy before = driver.workspace().policy();
        auto& edit = static_cast<LiveEdit&>(driver.find<QLineEdit>(field));
        const QString value = edit.text();
        driver.type(field, typed);
        QVERIFY(driver.plan().policy() == before && driver.workspace().history().count() == 0);

        // It outlasts a good value in another field.
        driver.type("rule-0/name", "mine");
        driver.type("cost.disk_gb", "0");
        QVERIFY(edit.text() == qs(typed) && !edit.refusal().isEmpty());
        VERIFY_HAS(labelsOf(driver), note + edit.refusal().toStdString());
        edit.setFocus();
        driver.press(Qt::Key_Escape);
        QVERIFY(edit.text() == value && !contains(labelsOf(driver), note));
    }

    void unitsAreTakenWhole()
    {
        Driver driver(Driver::opening(fourOffers));
        driver.type("cost.hours", "5d");
        driver.type("fleet.budget", "20k");
        driver.type("cost.download_gb", "1.5TB");
        const Policy& policy = driver.workspace().policy();
        QVERIFY(policy.hours == 120 && policy.budget == 20'000 && policy.footprint.downloadGb == 1500);
        driver.type("fleet.budget", "$1,200");
        driver.type("cost.hours", "90min");
        QVERIFY(policy.hours == 1.5 && policy.budget == 1200);
        QCOMPARE(driver.workspace().history().count(), 5);
    }

    void aRefusalTakesBackOnlyItsOwnTyping()
    {
        Driver driver(Driver::opening(fourOffers, "cost.hours = 3\nrule = [{at_most = 3}]"));
        driver.find("cost.hours").setFocus();
        for (int step = 0; step < 4; ++step) driver.press(Qt::Key_Down);
        QCOMPARE(driver.workspace().policy().hours, 1.0);
        driver.click("rule-0/enabled");
        driver.press(Qt::Key_X);
        QVERIFY(driver.workspace().policy().hours == 1 && !driver.workspace().policy().rules.front().enabled);
    }

    void theKeyboardKeepsItsPlaceInThePolicy()
    {
        Driver driver(Driver::opening(fourOffers, "rule = [{at_most = 3}]"));
        driver.click("rule-0/fold");
        driver.find("rule-0/remove").setFocus();
        driver.press(Qt::Key_Space);
        QCOMPARE(QApplication::focusWidget(), &driver.find("add-rule"));
        driver.press(Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &driver.find("cost.image_gb"));
        driver.press(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &driver.find("max_per_host/enabled"));
    }

    void aConstraintNeedsNoQueryLanguage()
    {
        Driver driver(Driver::opening(fourOffers));
        const auto add = [&](const std::string& key) {
            Q_EMIT driver.find<QToolButton>("add-constraint").menu()->aboutToShow();
            driver.trigger("add-constraint/" + key);
        };
        add("reliability");
        driver.drag("constraint-0/range", 0.02, 0.5);
        COMPARE_TEXT(picksOf(driver.plan()), "b");
        QCOMPARE(driver.workspace().history().count(), 2);
        driver.type("constraint-0/least", "0.98");
        driver.click("constraint-0/keep-unknown");
        COMPARE_TEXT(driver.text("constraint-0/query"), "reliability >= 0.98 or reliability is unknown");
        COMPARE_TEXT(driver.text("constraint-0/sentence"), "Reliability at least 98%, or unknown");
        COMPARE_TEXT(driver.text("constraint-0/summary") + driver.text("constraint-0/price"), "Rejects 2 offers+$2.00");

        add("country");
        driver.find<QListWidget>("constraint-1/values")
            .findItems(qs("Germany"), Qt::MatchExactly)
            .at(0)
            ->setCheckState(Qt::Checked);
        driver.settle();
        QCOMPARE(driver.plan().totals.cost, 5.0);
        driver.click("constraint-1/enabled");
        driver.click("constraint-0/remove");
        COMPARE_TEXT(picksOf(driver.plan()) + driver.text("constraint-0/query"), "acountry = DE");
    }

    void norDoesARule()
    {
        Driver driver(Driver::opening(fourOffers, "fleet.need = 2"));
        driver.find<QToolButton>("add-rule").menu()->actions().at(0)->trigger();
        driver.settle();
        COMPARE_TEXT(driver.text("rule-0/summary") + driver.text("rule-0/price"), "The fleet has 1 (at least 1)+$3.00");
        driver.choose("rule-0/where-field", "Host");
        driver.choose("rule-0/where-value", "h3");
        COMPARE_TEXT(picksOf(driver.plan()), "a c");
        driver.choose("rule-0/where-field", "All picks");
        driver.choose("rule-0/by", "Country");
        driver.type("rule-0/at-most", "50%");
        QVERIFY(driver.workspace().policy().rules == parsePolicy("rule = [{by = 'country', at_most = '50%'}]").rules);
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
