#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/explain/shortfall.h"
#include "engine/jobs/fractional_packing.h"
#include "formats/import/offer_files.h"
#include "formats/import/table_files.h"
#include "formats/offers/muster_csv.h"
#include "formats/policy/saved_plan.h"
#include "formats/power/workload_file.h"
#include "formats/report/json_reports.h"
#include "support/fixtures.h"

#include <random>

using namespace muster;
using namespace muster::test;

namespace {

PlanPtr queued(std::string_view offers, std::string_view jobs, std::string_view policyText, double startMinutes = 0)
{
    Policy policy = plainPolicy(policyText, true);
    policy.editDemand([&](DemandKeys& keys) { keys.startMinutes = startMinutes; });
    return makePlan(makeSnapshot({offersFrom(offers)}, nullptr, parseWorkload(jobs)), policy);
}

/// A few jobs and offers in whole numbers, and the cheapest of all ways to group and order the jobs.
struct SmallQueue {
    struct Machine {
        int cents, vcpus, ramGb, stock;
    };
    struct Task {
        int vcpus, ramGb, hours;
    };
    static constexpr int impossible = 1'000'000'000;
    std::vector<Machine> machines;
    std::vector<Task> tasks;
    int deadline, startHours, maxJobs;

    explicit SmallQueue(unsigned seed)
    {
        std::mt19937 random(seed);
        const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
        for (int count = 2 + below(2); count > 0; --count) {
            const int size = 16 << below(3);
            machines.push_back({4 * size + below(90), size, size * (2 + below(3)), below(3)});
        }
        for (int count = 2 + below(4); count > 0; --count)
            tasks.push_back(!tasks.empty() && below(3) == 0 ? tasks.back()
                                                            : Task{4 + 4 * below(6), 16 * below(5), 1 + below(9)});
        deadline = 6 + below(16);
        startHours = below(2);
        maxJobs = below(4) == 0 ? 2 : 100;
    }

    /// With `perRegion`, so many machines in a row share a region, and the fleet keeps to one.
    PlanPtr plan(int perRegion = 0, bool queues = true) const
    {
        std::string offers = "id,kind,price,vcpus,ram_gb,stock,region\n";
        for (const Machine& each : machines)
            offers += fmt::format("{},catalog,{},{},{},{},r{}\n", &each - machines.data(), each.cents / 100.0,
                                  each.vcpus, each.ramGb, each.stock == 0 ? "" : std::to_string(each.stock),
                                  (&each - machines.data()) / std::max(1, perRegion));
        std::string jobs = "name,vcpus,ram_gb,hours\n";
        for (const Task& each : tasks)
            jobs += fmt::format("{},{},{},{}\n", &each - tasks.data(), each.vcpus, each.ramGb, each.hours);
        return queued(offers, jobs,
                      fmt::format("work.max_jobs = {}\n", maxJobs) +
                          (queues ? fmt::format("work.deadline_hours = {}\n", deadline) : "") +
                          (perRegion > 0 ? "fleet.same = ['region']" : ""),
                      60.0 * startHours);
    }

    /// What is taken of one instance in each hour.
    struct Diary {
        std::array<Task, 64> taken{};
        std::array<int, 64> jobs{};
    };

    bool book(Diary& diary, const Machine& machine, const Task& task, int start) const
    {
        for (int hour = start; hour < start + task.hours; ++hour)
            if (diary.taken[hour].vcpus + task.vcpus > machine.vcpus ||
                diary.taken[hour].ramGb + task.ramGb > machine.ramGb || diary.jobs[hour] == maxJobs)
                return false;
        for (int hour = start; hour < start + task.hours; ++hour) {
            diary.taken[hour].vcpus += task.vcpus;
            diary.taken[hour].ramGb += task.ramGb;
            ++diary.jobs[hour];
        }
        return true;
    }

    /// Starting each job as early as it fits, in every order, reaches the earliest end.
    int centsOf(const Machine& machine, unsigned group) const
    {
        std::vector<std::size_t> order;
        for (std::size_t task = 0; task < tasks.size(); ++task)
            if ((group >> task & 1U) != 0) order.push_back(task);
        int earliest = deadline + 1;
        do {
            Diary diary;
            int end = 0;
            for (const std::size_t task : order) {
                int start = 0;
                while (start <= deadline && !book(diary, machine, tasks[task], start)) ++start;
                end = std::max(end, start + tasks[task].hours);
            }
            earliest = std::min(earliest, startHours + end);
        } while (std::ranges::next_permutation(order).found);
        return earliest <= deadline ? earliest * machine.cents : impossible;
    }

    int best() const
    {
        std::vector<int> used(machines.size());
        std::map<std::pair<std::size_t, unsigned>, int> known;
        const std::function<int(unsigned)> cheapest = [&](unsigned left) {
            int least = left == 0 ? 0 : impossible;
            for (unsigned group = left; group > 0; group = (group - 1) & left)
                for (std::size_t index = 0; index < machines.size() && group > (left ^ group); ++index) {
                    if (machines[index].stock > 0 && used[index] == machines[index].stock) continue;
                    if (!known.contains({index, group})) known[{index, group}] = centsOf(machines[index], group);
                    ++used[index];
                    least = std::min(least, known[{index, group}] + cheapest(left ^ group));
                    --used[index];
                }
            return least;
        };
        return cheapest((1U << tasks.size()) - 1);
    }

    /// What the exported schedule costs, if it runs each job once and overfills nothing.
    int centsOfExported(const Plan& plan) const
    {
        int cents = 0;
        std::vector<int> runs(tasks.size());
        for (const QJsonArray picks = parsedJson(planJson(plan))[u"picks"].toArray(); const auto entry : picks) {
            const QJsonObject pick = entry.toObject();
            const Machine& machine = machines.at(pick[u"id"].toString().toUInt());
            Diary diary;
            int end = 0;
            for (const QJsonArray jobs = pick[u"jobs"].toArray(); const auto held : jobs) {
                const QJsonObject job = held.toObject();
                const std::size_t task = job[u"name"].toString().toUInt();
                const int start = job[u"start_hours"].toInt(-1);
                if (start < 0 || !book(diary, machine, tasks.at(task), start)) return impossible;
                runs[task] += job[u"count"].toInt() * pick[u"count"].toInt();
                end = std::max(end, start + tasks[task].hours);
            }
            if (startHours + end > deadline || pick[u"hours"].toInt() != end) return impossible;
            cents += pick[u"count"].toInt() * machine.cents * (startHours + end);
        }
        return std::ranges::count(runs, 1) == std::ssize(runs) ? cents : impossible;
    }
};

constexpr std::string_view nodes = "id,kind,price,vcpus,gpu,gpus,vram_gb\none,catalog,1,8,L4,1,24\n"
                                   "eight,catalog,9,64,L4,8,24\n";

} // namespace

class QueueTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithBruteForce()
    {
        unsigned possible = 0;
        for (unsigned seed = 0; seed < seeds(300); ++seed) {
            const SmallQueue small(seed);
            const int best = small.best();
            const PlanPtr plan = small.plan();
            const QByteArray which = QByteArray::fromStdString(
                fmt::format("seed {}: {} for {}, not {}", seed, plan->statusName(), plan->totals.cost, best));
            QVERIFY2(plan->status == (best < SmallQueue::impossible ? PlanStatus::Optimal : PlanStatus::Infeasible),
                     which);
            if (!plan->hasFleet()) continue;
            ++possible;
            QVERIFY2(std::llround(100 * plan->totals.cost) == best && small.centsOfExported(*plan) == best, which);
            COMPARE_TEXT(planJson(*parseSavedPlan(savedPlanText(*plan)).plan), planJson(*plan));

            // Long lists rest on this bound.
            const FleetProblem problem = problemOf(plan->ranking);
            const Bins bins(*plan->ranking, problem, plan->snapshot().jobs, Timing::Pooled);
            QVERIFY2(packFractionally(Stowage(bins), {}, 0, 100, Deadline()).bound <= plan->totals.cost + 1e-9, which);
        }
        QVERIFY(possible > seeds(150));
    }

    void inOneRegionItCostsWhatTheBestRegionDoes()
    {
        constexpr int perRegion = 2;
        unsigned dearer = 0;
        for (unsigned seed = 0; seed < seeds(60); ++seed) {
            SmallQueue all(seed);
            all.machines.clear();
            int best = SmallQueue::impossible;
            double bestAtOnce = unlimited;
            for (unsigned region = 0; region < 1 + seed % 7; ++region) {
                SmallQueue one(seed);
                one.machines = SmallQueue(1000 + 7 * seed + region).machines;
                one.machines.resize(perRegion);
                best = std::min(best, one.best());
                if (const PlanPtr plan = one.plan(0, false); plan->hasFleet())
                    bestAtOnce = std::min(bestAtOnce, plan->totals.cost);
                std::ranges::copy(one.machines, std::back_inserter(all.machines));
            }
            const QByteArray which = "seed " + QByteArray::number(seed);
            const PlanPtr atOnce = all.plan(perRegion, false);
            QVERIFY2(atOnce->isProven(), which);
            QCOMPARE(atOnce->hasFleet() ? atOnce->totals.cost : unlimited, bestAtOnce);
            const PlanPtr plan = all.plan(perRegion);
            QVERIFY2(plan->status == (best < SmallQueue::impossible ? PlanStatus::Optimal : PlanStatus::Infeasible),
                     which);
            if (!plan->hasFleet()) continue;
            QVERIFY2(std::llround(100 * plan->totals.cost) == best && all.centsOfExported(*plan) == best, which);
            COMPARE_TEXT(planJson(*parseSavedPlan(savedPlanText(*plan)).plan), planJson(*plan));
            dearer += all.plan()->totals.cost < plan->totals.cost - 1e-9 ? 1 : 0;
        }
        QVERIFY(dearer > 2);
    }

    void machinesWithNoRegionGoTogether()
    {
        const PlanPtr plan = queued("id,kind,price,vcpus,region\na,owned,0,8,\nb,owned,0,8,\nc,catalog,1,8,east\n",
                                    "name,count,vcpus,hours\nj,2,8,1\n", "fleet.same = ['region']");
        COMPARE_TEXT(picksOf(*plan), "a b");
    }

    void jobsGetTheDiskThatTheSoftwareLeaves()
    {
        const Source offers = offersFrom("id,provider,price,gpus,disk_gb\ntight,vast,1,1,50\nroomy,vast,2,1,70\n");
        const PlanPtr plan =
            makePlan(makeSnapshot({offers}, nullptr, parseWorkload("name,gpus,disk_gb\nj,1,30\n")), {JobList()});
        COMPARE_TEXT(picksOf(*plan), "roomy");
        QCOMPARE(plan->totals.bill.diskGb, 70.0);
    }

    void runningInstancesSettleTheRegion()
    {
        const Source offers = offersFrom("id,kind,price,vcpus,region\nnear,catalog,2,8,east\nfar,catalog,1,8,west\n");
        const MarketPtr running = offersFrom("id,price,vcpus,region\nheld,1,8,east\n").market;
        const PlanPtr plan =
            makePlan(makeSnapshot({offers}, running, parseWorkload("name,count,vcpus,hours\nj,2,8,1\n")),
                     plainPolicy("fleet.same = ['region']", true));
        COMPARE_TEXT(picksOf(*plan), "near");
        QCOMPARE(plan->status, PlanStatus::Optimal);
    }

    void aJobThatTakesAnyCardIsPointedOut_data()
    {
        textColumns({"jobs", "policy", "said"});
        textRow("nothing chooses", {"name,count,gpus\nj,3,1\n", "", "3 jobs"});
        textRow("its memory", {"name,gpus,vram_gb\nj,1,16\n", "", ""});
        textRow("its query", {"name,gpus,where\nj,1,gpu = L4\n", "", ""});
        textRow("a constraint", {"name,gpus\nj,1\n", "require.where = ['vram_gb >= 24']", ""});
        textRow("no GPU", {"name,vcpus\nj,1\n", "", ""});
    }

    void aJobThatTakesAnyCardIsPointedOut()
    {
        QFETCH(std::string, jobs);
        QFETCH(std::string, policy);
        QFETCH(std::string, said);
        const std::string text = noticeText(*queued(nodes, jobs, policy), "any-gpu");
        QCOMPARE(text.empty(), said.empty());
        VERIFY_HAS(text, said);
    }

    void whereEveryJobNeedsACardOtherMachinesAreRejected()
    {
        const std::string offers = std::string(nodes) + "plain,catalog,0.1,8,,0,\n";
        VERIFY_HAS(reasonsOf(*queued(offers, "name,gpus\nj,1\n", ""), "plain"), "every job needs one");
        COMPARE_TEXT(reasonsOf(*queued(offers, "name,gpus,vcpus\nj,1,8\nk,0,8\n", ""), "plain"), "");
    }

    void aLaterDeadlineNeverCostsMore()
    {
        unsigned cheaper = 0;
        for (unsigned seed = 0; seed < seeds(100); ++seed) {
            SmallQueue small(seed);
            small.deadline = 10;
            const PlanPtr early = small.plan();
            small.deadline = 30;
            const PlanPtr late = small.plan();
            if (!early->hasFleet()) continue;
            QVERIFY(late->status == PlanStatus::Optimal && late->totals.cost <= early->totals.cost + 1e-9);
            cheaper += late->totals.cost < early->totals.cost - 1e-9 ? 1 : 0;
        }
        QVERIFY(cheaper > 10);
    }

    void trialsWaitUnderACapOnGpus()
    {
        const std::string_view trials = "name,count,gpus,hours\ntrial,60,1,2\n";
        const std::string cap = "rule = [{sum = 'gpus', at_most = 16}]\n";
        QCOMPARE(queued(nodes, trials, cap)->status, PlanStatus::Infeasible);
        const PlanPtr plan = queued(nodes, trials, cap + "work.deadline_hours = 8");
        QCOMPARE(plan->status, PlanStatus::Optimal);
        QCOMPARE(plan->totals.cost, 120.0);
        COMPARE_TEXT(picksOf(*plan), "one*15");
    }

    void aJobLongerThanTheDeadlineIsNamedWithTheDeadlineThatWorks()
    {
        const PlanPtr plan = queued(nodes, "name,vcpus,hours\nshort,1,1\nlong,1,30\n", "work.deadline_hours = 24", 30);
        QCOMPARE(plan->status, PlanStatus::Infeasible);
        QCOMPARE(parsedJson(planJson(*plan))[u"unplaced"].toArray().at(0)[u"name"].toString(), qs("long"));
        QCOMPARE(explainShortfall(*plan, Deadline()).relaxations.at(0).policy.traits().deadlineHours, 31.0);
    }

    void ownedMachinesTakeAllThatTheyCan()
    {
        const PlanPtr plan = queued("id,kind,price,vcpus,stock\nlab,owned,0,8,2\ncloud,catalog,1,8,\n",
                                    "name,count,vcpus,hours\nrun,9,8,3\n", "work.deadline_hours = 10", 60);
        // Each of the two takes three. A rented one is billed an hour before its first job.
        QCOMPARE(plan->totals.cost, 1 + 3 * 3.0);
        QCOMPARE(plan->status, PlanStatus::Optimal);
    }

    void wholeNodesAndSharedCards_data()
    {
        textColumns({"jobs", "policy", "picks"});
        textRow("several nodes", {"name,nodes,vcpus,hours\nmpi,3,2,1\n", "", "one*3"});
        textRow("more cards than any offer", {"name,gpus,hours\nbig,16,1\n", "require.where = 'gpus = 8'", "eight*2"});
        textRow("a fraction takes a card", {"name,count,gpus,hours\nj,4,0.2,1\n", "", "one*4"});
        textRow("or a share of one", {"name,count,gpus,hours\nj,4,0.2,1\n", "work.share_gpus = true", "one"});
        textRow("a cap on jobs", {"name,count,vcpus,hours\nj,8,1,1\n", "work.max_jobs = 4", "one*2"});
    }

    void wholeNodesAndSharedCards()
    {
        QFETCH(std::string, jobs);
        QFETCH(std::string, policy);
        QFETCH(std::string, picks);
        const PlanPtr plan = queued(nodes, jobs, policy);
        COMPARE_TEXT(picksOf(*plan), picks);
        COMPARE_TEXT(planJson(*parseSavedPlan(savedPlanText(*plan)).plan), planJson(*plan));
    }

    void aJobOfSeveralNodesKeepsOffOffersThatCanBeLost()
    {
        const PlanPtr plan = queued("id,kind,market,price,vcpus\ncheap,catalog,spot,0.1,8\nsafe,catalog,,1,8\n",
                                    "name,nodes,vcpus,hours\nmpi,4,8,1\nsolo,1,8,1\n",
                                    "work.deadline_hours = 9\nrisk.assume_spot_life_hours = 10");
        COMPARE_TEXT(picksOf(*plan), "cheap safe*4");
        VERIFY_HAS(noticeText(*plan, "restarts"), "include redoing work");
    }

    void aJobThatSpotCannotFinishLeavesItToTheOthers_data()
    {
        QTest::addColumn<int>("shortJobs");
        QTest::addColumn<QString>("deadline");
        QTest::newRow("queued") << 20 << qs("work.deadline_hours = 300");
        QTest::newRow("at once") << 20 << QString();
        QTest::newRow("at once, with many run times") << 700 << QString();
    }

    void aJobThatSpotCannotFinishLeavesItToTheOthers()
    {
        QFETCH(int, shortJobs);
        QFETCH(QString, deadline);
        std::string jobs = "name,vcpus,hours\nlong,4,250\n";
        for (int job = 0; job < shortJobs; ++job) jobs += fmt::format("short,4,{}\n", 0.5 + job * 1e-5);
        const PlanPtr plan =
            queued("id,kind,market,price,vcpus\ncheap,catalog,spot,0.1,4\nsafe,catalog,,1,4\n", jobs,
                   "risk = {assume_spot_life_hours = 6, checkpoints = false}\n" + deadline.toStdString());
        QVERIFY(plan->hasFleet() && plan->totals.cost > 250 && plan->totals.cost < 250 + 0.06 * shortJobs);
        QVERIFY(plan->lowerBound <= plan->totals.cost);
    }

    void aShareMustHoldTheJobsMemory()
    {
        QCOMPARE(queued(nodes, "name,gpus,vram_gb,hours\nj,0.25,8,1\n", "work.share_gpus = true")->unplaced.size(), 1U);
    }

    void onlySizesMakeShapes()
    {
        std::string byHours = "name,vcpus,hours\n";
        std::string bySize = "name,vcpus,hours\n";
        for (std::size_t job = 1; job <= limits::jobShapes + 1; ++job) {
            byHours += fmt::format("j{0},8,{0}e-3\n", job);
            bySize += fmt::format("j,{}e-3,1\n", job);
        }
        QVERIFY(queued(nodes, byHours, "work.deadline_hours = 100\nfleet.time_limit = 0")->hasFleet());
        VERIFY_HAS(refusalOf([&] { queued(nodes, bySize, ""); }), "limit of 5,000 shapes");
    }

    void realListsArePlannedAsTheyAre_data()
    {
        textColumns({"file"});
        for (const char* file : {"hpc-cost-simulator-jobs.csv", "itp-cluster02.csv", "itp-cluster06.csv",
                                 "nextflow-nanoseq.csv", "nextflow-rnaseq.csv", "nextflow-trace-chipseq.txt",
                                 "sacct-greenalgorithms.txt", "sacct-with-header.txt"})
            textRow(file, {file});
    }

    void realListsArePlannedAsTheyAre()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(std::string, file);
        const Workload jobs = parseWorkload(readTable(sharedFile("jobs/" + file), ImportKind::Workload, {}).text);
        const double longest = std::ranges::max(jobs, {}, &Job::hours).hours;
        Policy policy{JobList()};
        policy.editDemand([&](DemandKeys& keys) { keys.deadlineHours = std::ceil(longest) + 1; });
        const PlanPtr plan = quickPlan(
            rankOffers(makeSnapshot(readOffersFiles({sharedFile("skypilot/azure/vms.csv")}), nullptr, jobs), policy));
        QVERIFY(plan->hasFleet() && plan->unplaced.empty());
        // Seconds that add up to the deadline exactly may pass it by their rounding.
        QVERIFY(plan->finishHours() >= longest && plan->finishHours() < policy.traits().deadlineHours + 1e-9);
    }
};

QTEST_GUILESS_MAIN(QueueTest)
#include "queue_test.moc"
