#include "driver.h"
#include "engine/base/text.h"
#include "formats/power/workload_file.h"
#include "policy/live_edit.h"
#include "shell/main_window.h"
#include "state/document/document.h"
#include "support/fixtures.h"

#include <QAbstractItemModel>
#include <QAction>
#include <QChartView>
#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view oneType = "id,kind,provider,price,vcpus\nbox,catalog,acme,1,8\n";

Startup fourForAWeek() { return Driver::openingPlain(oneType, "fleet.need = 4\ncost.hours = 168"); }

void planJobs(Driver& driver, const Workload& jobs)
{
    driver.workspace().edit({}, [&](Document& document) { document.workload = workloadSheet(jobs); });
    driver.click("kind/4");
}

std::string fleetLines(Driver& driver)
{
    const QAbstractItemModel& model = *driver.find<QListView>("fleet").model();
    std::string lines;
    for (int row = 0; row < model.rowCount(); ++row)
        lines += model.index(row, 0).data().toString().toStdString() + "\n";
    return lines;
}

void openCurve(Driver& driver, std::string_view text)
{
    driver.willChooseFile(written("curve.csv", text));
    driver.choose("demand-shape", "From a file");
}

} // namespace

class TimeFormTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timesTakeWhatPeopleSay()
    {
        Driver driver(Driver::opening(oneType));
        driver.type("cost.hours", "3 weeks");
        QCOMPARE(driver.workspace().policy().hours, 504.0);
        driver.click("kind/2");
        driver.type("work.deadline_hours", "tomorrow 18:00");
        const double hours = driver.workspace().policy().traits().deadlineHours;
        QVERIFY(hours > 16 && hours < 44);
        driver.find("fleet.budget").setFocus();
        COMPARE_TEXT(driver.text("work.deadline_hours"), exactNumber(hours));
        driver.type("work.deadline_hours", "Jan 5 2001");
        COMPARE_TEXT(static_cast<LiveEdit&>(driver.find("work.deadline_hours")).refusal().toStdString(),
                     "that time has passed");
    }

    void theUnitsOfNeedAreFewAndHaveNoPrice()
    {
        Driver driver(Driver::opening("id,price,score,list_price\na,1,7,3\n"));
        const auto& box = driver.find<QComboBox>("fleet.unit");
        QStringList keys;
        for (int item = 0; item < box.count(); ++item) keys << box.itemData(item).toString();
        COMPARE_TEXT(keys.join(u' ').toStdString(), "instances gpus vcpus ram_gb tflops score");
    }

    void aDeadlineLetsJobsWait()
    {
        Driver driver(Driver::openingPlain(oneType));
        planJobs(driver, {{.name = "trial", .count = 4, .vcpus = 8, .hours = 2}});
        COMPARE_TEXT(picksOf(driver.plan()), "box*4");
        driver.type("work.deadline_hours", "9");
        COMPARE_TEXT(picksOf(driver.plan()), "box");
        QVERIFY(driver.find("timeline").isVisible());
        COMPARE_TEXT(driver.text("timeline"), "4 jobs on 1 machine; the last ends after 8 h");
        driver.find<QListView>("fleet").setCurrentIndex(driver.find<QListView>("fleet").model()->index(0, 0));
        QTest::keyClick(&driver.find("fleet"), Qt::Key_Right);
        VERIFY_HAS(fleetLines(driver), "2 h after 6 h");

        driver.trigger("chart-size");
        VERIFY_HAS(driver.text("size"), "Finish time");
        driver.type("work.deadline_hours", "");
        COMPARE_TEXT(picksOf(driver.plan()), "box*4");
    }

    void jobsAtOnceAndSharedGpusAreUnderMore()
    {
        Driver driver(Driver::openingPlain("id,kind,price,gpu,gpus\nbox,catalog,1,L4,1\n"));
        planJobs(driver, {{.name = "probe", .count = 4, .gpus = 0.25, .hours = 1}});
        driver.click("section-job-more");
        driver.click("work.share_gpus");
        COMPARE_TEXT(picksOf(driver.plan()), "box");
        driver.type("work.max_jobs", "2");
        COMPARE_TEXT(picksOf(driver.plan()), "box*2");
    }

    void tenThousandJobsStayInRowsThatCanBeRead()
    {
        Driver driver(Driver::openingPlain(oneType, "fleet.time_limit = 1"));
        Workload jobs;
        for (int job = 0; job < 10'000; ++job)
            jobs.push_back({.name = "job-" + std::to_string(job), .vcpus = 8, .hours = 0.1 + job % 97 / 100.0});
        planJobs(driver, {jobs.front()});
        driver.type("work.deadline_hours", "100");
        planJobs(driver, jobs);
        VERIFY_HAS(driver.text("timeline"), "10,000 jobs on ");
        QVERIFY(driver.find<QScrollBar>("timeline-scroll").isVisible());
        for (const std::string lines = fleetLines(driver); const std::string_view line : split(lines, "\n"))
            QVERIFY(line.size() < 300);
    }

    void aDailyPeakSavesAgainstHoldingIt()
    {
        Driver driver(fourForAWeek());
        driver.choose("demand-shape", "Daily peak");
        driver.type("demand.base", "2");
        driver.type("demand.peak_hours", "6");
        driver.click("section-job-more");
        driver.type("work.start_minutes", "0");
        QCOMPARE(driver.plan().totals.cost, 2 * 168 + 2 * 42.0);
        VERIFY_HAS(driver.text("plan"), "less than holding the peak");
        VERIFY_HAS(fleetLines(driver), "On throughout");
        VERIFY_HAS(fleetLines(driver), "Load over 2: on for 42 h");
        QVERIFY(driver.find("demand-curve").isVisible());
        COMPARE_TEXT(driver.text("demand-curve"), "On demand 100%");

        driver.choose("demand-shape", "Steady");
        QVERIFY(driver.plan().totals.cost == 4 * 168 && !driver.find("demand.base").isVisible());
    }

    void theChartShowsWhatIsIdle()
    {
        Driver driver(Driver::openingPlain(oneType, "fleet = {need = 8, unit = 'vcpus'}\ncost.hours = 48\n"
                                                    "demand = {base = 4, peak_hours = 12}"));
        COMPARE_TEXT(driver.text("demand-curve"), "On demand 100%, Idle 25%");
    }

    void aFileGivesTheCurveAndItsLength()
    {
        Driver driver(fourForAWeek());
        openCurve(driver, "hour,amount\n0,1\n1,-5\n2,3\n");
        VERIFY_HAS(driver.text("demand"), "Demand is unchanged");
        COMPARE_TEXT(driver.find<QComboBox>("demand-shape").currentText().toStdString(), "Steady");
        openCurve(driver, "hour,amount\n0,1\n1,5\n2,3\n");
        QVERIFY(driver.plan().hours() == 3 && driver.plan().units == 5);
        COMPARE_TEXT(driver.text("fleet.need") + ", " + driver.text("curve-length"), "5, 3 h, by the hour");
        QCOMPARE(driver.workspace().history().count(), 1);
    }

    void aTypedDurationOutlastsACurve()
    {
        Driver driver(fourForAWeek());
        openCurve(driver, "hour,amount\n0,1\n1,5\n2,3\n");
        openCurve(driver, "hour,amount\n0,1\n1,5\n");
        QCOMPARE(driver.plan().hours(), 2.0);
        driver.type("cost.hours", "30 days");
        openCurve(driver, "hour,amount\n0,1\n1,5\n2,3\n");
        QCOMPARE(driver.plan().hours(), 720.0);
    }

    void whatReservingSavesIsInTheAnswer()
    {
        Driver driver(
            Driver::opening("id,kind,market,price,min_hours\nhourly,catalog,,1,\nyear,catalog,reserved,0.6,8760\n",
                            "cost.hours = 8760"));
        VERIFY_HAS(driver.text("commitment-advice"), "would save $3,504.00 (40%)");
        driver.click("allow-commitments");
        COMPARE_TEXT(picksOf(driver.plan()), "year");
        QVERIFY(!driver.find("commitment-advice").isVisible());
    }

    void ofSeveralColumnsTheUserChoosesOne()
    {
        Driver driver(fourForAWeek());
        openCurve(driver, "hour,east,west\n0,1,7\n1,5,2\n");
        auto& question = driver.find<QInputDialog>("curve-column");
        QCOMPARE(question.comboBoxItems(), qs("east west").split(u' '));
        question.setTextValue(qs("west"));
        question.accept();
        driver.settle();
        QCOMPARE(driver.plan().units, 7.0);
    }

    void aCommitmentIsTypedInTheAccounts()
    {
        Driver driver(Driver::openingPlain(oneType, "fleet.need = 2\ncost.hours = 8760"));
        driver.workspace().edit({}, [](Document& document) { document.accounts.list = {{.provider = "acme"}}; });
        driver.trigger("edit-accounts");
        driver.click("accounts/add-commitment-0");
        driver.type("accounts/commitment-discount-0-0", "40");
        QTest::keyClick(&driver.find("accounts/commitment-discount-0-0"), Qt::Key_Return);
        driver.settle();
        QCOMPARE(driver.plan().totals.cost, 2 * 8760 * 0.6);
        VERIFY_HAS(driver.text("fleet-facts"), "Paid whatever happens: $10,512");
        VERIFY_HAS(driver.text("fleet-facts"), "Pays off above");

        driver.click("accounts/commitment-remove-0-0");
        QCOMPARE(driver.plan().totals.cost, 2 * 8760.0);
    }
};

QTEST_MAIN(TimeFormTest)
#include "time_form_test.moc"
