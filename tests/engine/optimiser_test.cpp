#include "brute_force.h"
#include "engine/explain/shortfall.h"
#include "engine/explain/spares.h"
#include "engine/explain/why_not.h"
#include "engine/market/sample_market.h"
#include "engine/optimiser/glpk_problem.h"
#include "formats/policy/policy_toml.h"
#include "support/fixtures.h"

#include <random>

using namespace muster;
using namespace muster::test;

namespace {

PlanPtr planOf(const SmallCase& small, unsigned shuffle = 0)
{
    return planFor(small.offersCsv(shuffle), small.policyToml(), small.runningCsv());
}

std::size_t indexOf(const Plan& plan, Row row) { return std::stoul(std::string(plan.table.text(field::Id, row))); }

SmallCase::Counts countsOf(const SmallCase& small, const Plan& plan)
{
    SmallCase::Counts counts(small.offers.size());
    for (const Pick& pick : plan.picks) counts[indexOf(plan, pick.row)] = static_cast<int>(pick.count);
    return counts;
}

QByteArray describe(const SmallCase& small)
{
    return QByteArray::fromStdString("\n" + small.offersCsv() + small.runningCsv() + small.policyToml());
}

Policy middlingPolicy(unsigned seed)
{
    return parsePolicy(fmt::format(R"(
        fleet = {{need = {}, unit = "gpus", max_per_host = {}, time_limit = 300}}
        cost = {{hours = 6, download_gb = 100, assume_download_price = 0.01}}
        rule = [{{where = "country = Europe", at_least = "{}%"}}, {{where = "market = spot", at_most = "30%"}}, {{by = "country", at_most = "40%"}},
                {{where = "vram_gb >= 80", at_least = 3}}])",
                                   9 + seed * 7 % 40, 1 + seed % 2, 10 + seed % 5 * 10));
}

} // namespace

class OptimiserTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithBruteForce()
    {
        int impossible = 0;
        for (unsigned seed = 0; seed < seeds(1500); ++seed) {
            const SmallCase small(seed);
            const auto best = small.best();
            const PlanPtr plan = planOf(small);
            QVERIFY2(plan->status == (best ? PlanStatus::Optimal : PlanStatus::Infeasible), describe(small));
            impossible += best ? 0 : 1;
            if (!best) continue;
            const SmallCase::Counts counts = countsOf(small, *plan);
            QVERIFY2(small.isValid(counts) && small.cents(counts) == small.cents(*best), describe(small));
            QVERIFY2(!small.wantsMost || small.halfUnits(counts) == small.halfUnits(*best), describe(small));
            QCOMPARE(std::llround(plan->cost * 100), small.cents(*best));
            QVERIFY2(picksOf(*planOf(small, seed + 1)) == picksOf(*plan), describe(small));
        }
        QVERIFY(impossible > 100);
    }

    void cheapestFirstIsValidOrSaysShort()
    {
        for (unsigned seed = 0; seed < seeds(500); ++seed) {
            const SmallCase small(seed);
            const PlanPtr plan = quickPlan(planOf(small)->ranking);
            QVERIFY2(plan->status == (small.isValid(countsOf(small, *plan)) ? PlanStatus::Feasible : PlanStatus::Short),
                     describe(small));
        }
    }

    void sparesAreTheCheapestThatFit()
    {
        for (unsigned seed = 0; seed < seeds(400); ++seed) {
            const SmallCase small(seed);
            const PlanPtr plan = planOf(small);
            const Spares spares = findSpares(*plan);
            for (std::size_t place = 0; place < plan->picks.size(); ++place) {
                const std::size_t lost = indexOf(*plan, plan->picks[place].row);
                std::vector<int> expected;
                const auto fits = [&](std::size_t other) {
                    SmallCase::Counts counts = countsOf(small, *plan);
                    const int units = small.halfUnits(counts);
                    --counts[lost];
                    ++counts[other];
                    return other != lost && small.isValid(counts) &&
                           (!small.wantsMost || small.halfUnits(counts) >= units);
                };
                for (std::size_t other = 0; other < small.offers.size(); ++other)
                    if (fits(other)) expected.push_back(small.offers[other].cents);
                std::ranges::sort(expected);
                QVERIFY2(spares[place].size() == std::min<std::size_t>(3, expected.size()), describe(small));
                for (std::size_t spare = 0; spare < spares[place].size(); ++spare) {
                    const std::size_t other = indexOf(*plan, spares[place][spare]);
                    QVERIFY2(fits(other) && small.offers[other].cents == expected[spare], describe(small));
                }
            }
        }
    }

    void whyNotAgreesWithBruteForce()
    {
        for (unsigned seed = 0; seed < seeds(300); ++seed) {
            const SmallCase small(seed);
            const PlanPtr plan = planOf(small);
            if (!plan->hasFleet()) continue;
            const Row row = plan->ranking->ranked.back();
            const auto best = small.best(indexOf(*plan, row));
            const WhyNot answer = whyNot(*plan, row);
            QVERIFY2(answer.isProven && isKnown(answer.extraCost) == best.has_value(), describe(small));
            if (best)
                QVERIFY2(std::llround((plan->cost + answer.extraCost) * 100) == small.cents(*best), describe(small));
        }
    }

    void removingNeverCostsAndRemediesWork()
    {
        int remedies = 0;
        for (unsigned seed = 0; seed < seeds(300); ++seed) {
            const SmallCase small(seed);
            const PlanPtr plan = planOf(small);
            for (const Lever& lever :
                 plan->hasFleet() && !small.wantsMost ? leversOf(plan->policy()) : std::vector<Lever>()) {
                const PlanPtr without = makePlan(plan->table.snapshotPtr(), lever.removedFrom(plan->policy()));
                QVERIFY2(without->status == PlanStatus::Optimal && without->cost <= plan->cost + 1e-9, describe(small));
                QVERIFY(std::fabs(priceOf(lever, *plan).saving - (plan->cost - without->cost)) < 1e-8);
            }
            for (const Remedy& remedy : explainShortfall(*plan).remedies()) {
                const PlanPtr after = planFor(small.offersCsv(), policyToml(remedy.policy), small.runningCsv());
                QVERIFY2(after->hasFleet() && std::fabs(after->cost - remedy.cost) < 1e-8,
                         describe(small) + remedy.change.c_str());
                ++remedies;
            }
        }
        QVERIFY(remedies > 50);
    }

    void reducedModelEqualsTheWhole()
    {
        for (unsigned seed = 0; seed < seeds(12); ++seed) {
            const RankingPtr ranking = rankOffers(makeSnapshot({sampleMarket(900, seed)}), middlingPolicy(seed));
            const PlanPtr reduced = makePlan(ranking);
            const PlanPtr whole = makePlan(ranking, {.reduces = false});
            QCOMPARE(reduced->status, PlanStatus::Optimal);
            QCOMPARE(whole->status, PlanStatus::Optimal);
            QCOMPARE(nanoDollars(reduced->cost), nanoDollars(whole->cost));
        }
    }

    void rowOrderNeverMatters()
    {
        const Source sample = sampleMarket(1500);
        std::vector<Row> rows = RowSet::all(sample.market->size()).rows();
        for (unsigned seed = 0; seed < seeds(4); ++seed) {
            std::ranges::shuffle(rows, std::mt19937(seed));
            const Source shuffled{{}, std::make_shared<const Market>(sample.market->selected(rows))};
            COMPARE_TEXT(picksOf(*makePlan(makeSnapshot({shuffled}), middlingPolicy(seed))),
                         picksOf(*makePlan(makeSnapshot({sample}), middlingPolicy(seed))));
        }
    }

    void noTimeGivesAFleetButNoProof()
    {
        const PlanPtr plan =
            planFor("id,price,gpus\na,1,1\nb,1.1,1\nc,5,8\n", "fleet = {need = 2, unit = 'gpus', time_limit = 0}");
        QCOMPARE(plan->status, PlanStatus::Feasible);
        QVERIFY(plan->lowerBound <= 2.1);
        VERIFY_HAS(plan->verdict(), "not proven");
        QCOMPARE(planFor("id,price\na,1\n", "fleet = {need = 2, time_limit = 0}")->status, PlanStatus::Short);
    }

    void aStopUnwinds()
    {
        const std::stop_source stop;
        stop.request_stop();
        const RankingPtr ranking = rankOffers(makeSnapshot({sampleMarket(500)}), middlingPolicy(1));
        QVERIFY_THROWS_EXCEPTION(Stopped, makePlan(ranking, {.stop = stop.get_token()}));
    }

    void aSolverFaultIsSurvived()
    {
        const auto misuse = [] {
            GlpkProblem problem;
            const int row = problem.addRow(0, 1);
            problem.addRow(0, 1);
            problem.addColumn(1, 1, {{row, 1}, {row, 2}});
        };
        QVERIFY_THROWS_EXCEPTION(SolverFault, misuse());
        QCOMPARE(planFor("id,price\na,1\nb,2\n")->status, PlanStatus::Optimal);
    }

    void edges_data()
    {
        textColumns({"offers", "policy", "picks"});
        textRow("free machines are not taken for nothing",
                {"id,kind,price,gpus\na,owned,0,1\nb,owned,0,1\nc,owned,0,1\n", "fleet = {need = 2, unit = 'gpus'}",
                 "a b"});
        textRow("thirds make a whole", {"id,kind,price,gpus\nthird,catalog,0.3,0.3333333333333333\nwhole,catalog,1,1\n",
                                        "fleet = {unit = 'gpus'}", "third*3"});
        textRow("0.333 three times does not", {"id,kind,price,gpus\nthird,catalog,0.3,0.333\nwhole,catalog,1,1\n",
                                               "fleet = {unit = 'gpus'}", "whole"});
        textRow("a budget met to the cent", {"id,price\na,0.1\nb,0.2\n", "fleet = {need = 2, budget = 0.3}", "a b"});
        textRow("a budget missed by a millionth",
                {"id,price\na,0.1\nb,0.200001\n", "fleet = {goal = 'most', budget = 0.3}", "a"});
        textRow("the largest need", {"id,kind,price,gpus\na,catalog,7,8\nb,catalog,1,1\n",
                                     "fleet = {need = 9999999, unit = 'gpus'}", "a*1250000"});
        textRow("prices far apart", {"id,price\na,0.000000002\nb,999999999\nc,0.000000001\n", "fleet.need = 2", "c a"});
        textRow("the most within a power limit",
                {"id,kind,price,gpus,watts\na,catalog,1,1,400\nb,catalog,3,2,600\n",
                 "fleet = {goal = 'most', unit = 'gpus'}\nrule = [{sum = 'watts', at_most = 1000}]", "a b"});
    }

    void edges()
    {
        QFETCH(std::string, offers);
        QFETCH(std::string, policy);
        QFETCH(std::string, picks);
        const PlanPtr plan = planFor(offers, policy);
        COMPARE_TEXT(picksOf(*plan), picks);
        QCOMPARE(plan->status, PlanStatus::Optimal);
    }

    void anUnboundedGoalNamesTheRemedy()
    {
        for (const std::string method : {"optimal", "cheapest-first"})
            VERIFY_HAS(refusalOf([&] {
                           planFor("id,kind,price\na,catalog,1\n",
                                   "fleet = {goal = 'most', method = '" + method + "'}");
                       }),
                       "fleet.budget");
    }
};

QTEST_GUILESS_MAIN(OptimiserTest)
#include "optimiser_test.moc"
