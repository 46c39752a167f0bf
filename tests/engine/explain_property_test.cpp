#include "engine/explain/explanation.h"
#include "engine/plan/spares.h"
#include "formats/policy/policy_toml.h"
#include "formats/policy/saved_plan.h"
#include "present/words/remedy_wording.h"
#include "small_plans.h"

#include <map>

using namespace muster;
using namespace muster::test;

class ExplainPropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sparesAreTheCheapestThatFit()
    {
        int checked = 0;
        for (unsigned seed = 0; seed < seeds(800); ++seed) {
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
                    return other != lost && small.partOf(other) == small.partOf(lost) && small.isValid(counts) &&
                           (!small.wantsMost || small.halfUnits(counts) >= units);
                };
                for (std::size_t other = 0; other < small.offers.size(); ++other)
                    if (fits(other)) expected.push_back(small.offers[other].cents);
                std::ranges::sort(expected);
                QVERIFY2(spares[place].size() == std::min<std::size_t>(3, expected.size()), describe(small));
                for (std::size_t spare = 0; spare < spares[place].size(); ++spare) {
                    const std::size_t other = indexOf(*plan, spares[place][spare]);
                    QVERIFY2(fits(other) && small.offers[other].cents == expected[spare], describe(small));
                    ++checked;
                }
            }
        }
        QVERIFY(checked > 100);
    }

    void whyNotAgreesWithBruteForce()
    {
        int checked = 0;
        for (unsigned seed = 0; seed < seeds(600); ++seed) {
            const SmallCase small(seed);
            const PlanPtr plan = planOf(small);
            if (!plan->hasFleet() || plan->ranking->ranked.empty()) continue;
            const Row row = plan->ranking->ranked.back();
            const auto best = small.best(indexOf(*plan, row));
            const WhyNot answer = whyNot(*plan, row);
            QVERIFY2(answer.isProven && isKnown(answer.extraCost) == best.has_value(), describe(small));
            if (!best) continue;
            QVERIFY2(std::llround((plan->totals.cost + answer.extraCost) * 100) == small.cents(*best), describe(small));
            ++checked;
        }
        QVERIFY(checked > 100);
    }

    void removingNeverCostsAndRemediesWork()
    {
        int prices = 0;
        int remedies = 0;
        for (unsigned seed = 0; seed < seeds(600); ++seed) {
            const SmallCase small(seed);
            const PlanPtr plan = planOf(small);
            for (const RulePrice& price :
                 plan->hasFleet() && !small.wantsMost ? rulePrices(*plan, Deadline()) : std::vector<RulePrice>()) {
                const PlanPtr without = makePlan(plan->snapshotPtr(), price.lever.removedFrom(plan->policy()));
                // Without its constraint, a running instance can start to count against the limits.
                if (price.lever.kind == Lever::Kind::Constraint && small.countsOnlyMatching) continue;
                QVERIFY2(without->status == PlanStatus::Optimal && without->totals.cost <= plan->totals.cost + 1e-9,
                         describe(small));
                QVERIFY2(price.isProven && std::fabs(price.saving - (plan->totals.cost - without->totals.cost)) < 1e-8,
                         describe(small));
                ++prices;
            }
            for (const Remedy& remedy : explainShortfall(*plan, Deadline()).remedies()) {
                const PlanPtr after = makePlan(plan->snapshotPtr(), parsePolicy(policyToml(remedy.policy)));
                QVERIFY2(after->hasFleet() && std::fabs(after->totals.cost - remedy.cost) < 1e-8,
                         describe(small) + changeText(remedy, *plan).c_str());
                ++remedies;
            }
        }
        QVERIFY(prices > 100);
        QVERIFY(remedies > 50);
    }

    void noRemedyIsMissing()
    {
        int gaps = 0;
        for (unsigned seed = 0; seed < seeds(900); ++seed) {
            SmallCase small(seed);
            if (small.wantsMost) continue;
            if (seed % 3 == 0)
                small.rules.push_back(
                    {SmallCase::eachCountry, SmallCase::Sum::Unit, {}, 35 + static_cast<int>(seed % 4) * 5, true});
            if (small.best()) continue;
            const Shortfall shortfall = explainShortfall(*planOf(small), Deadline());
            QVERIFY2(shortfall.isComplete, describe(small));
            const auto offers = [&](const Lever& lever) {
                return std::ranges::any_of(shortfall.relaxations,
                                           [&](const Remedy& each) { return each.levers.front() == lever; });
            };
            const auto worksAfter = [&](const std::function<void(SmallCase&)>& edit) {
                SmallCase edited = small;
                edit(edited);
                return edited.best().has_value();
            };

            int need = small.need - 1;
            while (need > 0 && !worksAfter([&](SmallCase& edited) { edited.need = need; })) --need;
            QVERIFY2(need == (shortfall.smallerNeed ? std::floor(shortfall.smallerNeed->policy.traits().load) : 0),
                     describe(small));
            gaps += need > 1 && !worksAfter([](SmallCase& edited) { edited.need = 1; }) ? 1 : 0;
            for (std::size_t rule = 0; rule < small.rules.size(); ++rule)
                QVERIFY2(offers({Lever::Kind::Rule, rule}) == worksAfter([&](SmallCase& edited) {
                             edited.rules.erase(edited.rules.begin() + static_cast<std::ptrdiff_t>(rule));
                         }),
                         describe(small));
            QVERIFY2(offers({Lever::Kind::MaxPerHost}) == worksAfter([](SmallCase& edited) { edited.maxPerHost = 0; }),
                     describe(small));
            QVERIFY2(offers({Lever::Kind::Same}) == worksAfter([](SmallCase& edited) { edited.same = {}; }),
                     describe(small));
            QVERIFY2(offers({Lever::Kind::Budget}) || !worksAfter([](SmallCase& edited) { edited.budgetCents = 700; }),
                     describe(small));
        }
        // Cases in which a need works though a smaller one fails.
        QVERIFY(gaps > 10);
    }

    void alternativesAreEachPartsBest()
    {
        int listed = 0;
        for (unsigned seed = 1; seed < seeds(1200); seed += 2) {
            SmallCase small(seed);
            small.running.clear();
            small.same = static_cast<SmallCase::Same>(1 + seed % 3);
            const PlanPtr plan = planOf(small);
            if (plan->picks.empty()) continue;
            std::map<int, std::pair<int, int>> bestOfPart;
            for (std::size_t index = 0; index < small.offers.size(); ++index)
                if (const auto best = small.best(index)) {
                    const std::pair score(small.wantsMost ? -small.halfUnits(*best) : 0, small.cents(*best));
                    auto& known = bestOfPart.try_emplace(small.partOf(index), score).first->second;
                    known = std::min(known, score);
                }
            bestOfPart.erase(small.partOf(indexOf(*plan, plan->picks.front().row)));
            const Alternatives found = alternativesTo(*plan, Deadline());
            QVERIFY2(found.isComplete && found.fleets.size() == bestOfPart.size(), describe(small));
            for (const Alternative& each : found.fleets) {
                const int part = small.partOf(indexOf(*plan, each.picks.front().row));
                QVERIFY2(each.isProven && std::llround(each.cost * 100) == bestOfPart.at(part).second, describe(small));
                ++listed;
            }
            QVERIFY(small.wantsMost || std::ranges::is_sorted(found.fleets, {}, [](const Alternative& each) {
                        return nanoDollars(each.cost);
                    }));
        }
        QVERIFY(listed > 50);
    }

    void everyPlanReplaysFromItsFile()
    {
        for (unsigned seed = 0; seed < seeds(200); ++seed) {
            const PlanPtr plan = planOf(SmallCase(seed));
            const PlanPtr saved = parseSavedPlan(savedPlanText(*plan)).plan;
            QVERIFY(saved->policy() == plan->policy() && saved->status == plan->status && !saved->saved);
            COMPARE_TEXT(picksOf(*saved), picksOf(*plan));
        }
    }
};

QTEST_GUILESS_MAIN(ExplainPropertyTest)
#include "explain_property_test.moc"
