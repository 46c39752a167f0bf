// Times proofs and explanations on the real catalogs, once they are loaded: catalog_benchmark SHARED PART [POLICY...]
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/explain/explanation.h"
#include "engine/plan/spares.h"
#include "engine/query/query.h"
#include "engine/sample/sample_market.h"
#include "formats/import/offer_files.h"
#include "formats/io/qt_text.h"
#include "formats/policy/policy_toml.h"
#include "formats/report/html_report.h"
#include "timing.h"

#include <random>

using namespace muster;

namespace {

double gapOf(const Plan& plan)
{
    if (plan.isProven()) return 0;
    if (!plan.hasFleet()) return 1;
    return knownOr(
        plan.policy().goal == Goal::Most ? 1 - plan.units / plan.mostUnits : 1 - plan.lowerBound / plan.totals.cost, 1);
}

/// One JSON object a line.
PlanPtr timedPlan(const SnapshotPtr& snapshot, const Policy& policy, std::string_view name)
{
    PlanPtr plan;
    const double seconds = secondsFor([&] { plan = makePlan(snapshot, policy); });
    fmt::print(R"({{"name": "{}", "status": "{}", "cost": {:.6f}, "gap": {:.6f}, "seconds": {:.3f}}})"
               "\n",
               name, plan->statusName(), plan->totals.cost, gapOf(*plan), seconds);
    std::fflush(stdout);
    return plan;
}

/// Up to four caps by a field, a second minimum or the goal `most`.
Policy randomRequest(unsigned seed)
{
    std::mt19937 random(seed);
    const auto oneOf = [&]<typename Value>(std::initializer_list<Value> values) {
        return values.begin()[random() % values.size()];
    };
    Policy policy{.demand = Machines{.unit = oneOf({"vcpus", "vcpus", "ram_gb", "gpus", "instances"})}, .timeLimit = 3};
    const double scale = policy.unitKey() == "vcpus" ? 10 : policy.unitKey() == "ram_gb" ? 40 : 1;
    policy.resize(scale * oneOf({16, 37, 50, 100, 200, 500}));
    for (const char* query :
         {oneOf({"market = on-demand", "market = on-demand", "market = spot", ""}),
          oneOf({"vcpus >= 8", "vcpus >= 16", "ram_gb >= 64", ""}), oneOf({"country = EU", "country = US", "", ""})})
        policy.constraints.push_back({query});
    std::vector<Rule> caps = {{.by = "region", .atMost = Amount{oneOf({20.0, 30.0, 50.0}), true}},
                              {.by = "provider", .atMost = Amount{oneOf({60.0, 75.0}), true}},
                              {.by = "zone", .atMost = Amount{oneOf({10.0, 20.0, 25.0}), true}},
                              {.by = "instance_type", .atMost = Amount{oneOf({25.0, 40.0}), true}}};
    for (std::size_t count = random() % 5; count > 0; --count) {
        const auto cap = caps.begin() + static_cast<std::ptrdiff_t>(random() % caps.size());
        policy.rules.push_back(*cap);
        caps.erase(cap);
    }
    const auto extra = random() % 5;
    const bool countsCores = policy.unitKey() == "vcpus";
    if (extra < 2)
        policy.rules.push_back({.sum = countsCores ? "ram_gb" : "vcpus",
                                .atLeast = Amount{policy.traits().load * (countsCores                    ? 5
                                                                          : policy.unitKey() == "ram_gb" ? 0.3
                                                                                                         : 13)}});
    if (extra == 2) {
        policy.goal = Goal::Most;
        policy.budget = oneOf({20, 100, 500});
    }
    return policy;
}

void timeRandomRequests(const SnapshotPtr& snapshot, unsigned first, unsigned count)
{
    int proven = 0;
    int close = 0;
    for (unsigned seed = first; seed < first + count; ++seed) {
        const PlanPtr plan = timedPlan(snapshot, randomRequest(seed), std::to_string(seed));
        proven += plan->isProven() ? 1 : 0;
        close += gapOf(*plan) <= 0.001 ? 1 : 0;
    }
    fmt::print("Of {} random requests, {} are proven after 3 s, and {} proven or within 0.1%\n", count, proven, close);
}

/// A service or a batch with an unrounded rate for each of some GPU models. `scale` multiplies all rates and the work.
Policy randomWork(unsigned seed, double scale)
{
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) { return low + (high - low) * random() / random.max(); };
    Policy policy{.timeLimit = 20, .constraints = {{"market = on-demand"}}};
    for (const auto& [gpu, speed] :
         {std::pair{"T4", 300}, {"L4", 600}, {"A10G", 800}, {"L40S", 1800}, {"A100", 2500}, {"H100", 5000}})
        policy.speeds.rates.push_back({fmt::format("gpu = {}", gpu), scale * speed * between(0.7, 1.4), true});
    if (const double load = scale * between(10'000, 100'000); seed % 4 < 3) {
        policy.demand = Service{load};
    } else {
        policy.demand = Batch{.amount = 3 * 3600 * load, .deadlineHours = 6, .stepHours = 1};
    }
    policy.rules.push_back({.where = "country = EU", .atLeast = Amount{std::rint(between(10, 60)), true}});
    if (random() % 2 == 0) policy.rules.push_back({.by = "provider", .atMost = Amount{70, true}});
    return policy;
}

SnapshotPtr withPricesTimes(double factor, const Snapshot& snapshot)
{
    std::vector<Column> columns = snapshot.market->columns();
    for (Column& column : columns)
        if (column.field.isMoney())
            for (double& dollars : column.numbers) dollars *= factor;
    return makeSnapshot({{{}, std::make_shared<const Market>(std::move(columns), snapshot.size())}});
}

/// Other units of work, or prices that are all a multiple, should change no pick.
void compareRescaled(const Snapshot& catalogs, unsigned count)
{
    const SnapshotPtr usual = withPricesTimes(1, catalogs);
    const std::vector<std::pair<SnapshotPtr, double>> rescalings = {
        {usual, 1e-4}, {usual, 1e5}, {withPricesTimes(1e-3, catalogs), 1}, {withPricesTimes(1e3, catalogs), 1}};
    const auto planOf = [](const SnapshotPtr& snapshot, Policy policy) {
        // Only the listed prices are rescaled, so nothing else may be billed.
        policy.footprint.providerPrices = false;
        return makePlan(snapshot, policy);
    };
    int otherPicks = 0;
    int otherCost = 0;
    int unproven = 0;
    for (unsigned seed = 0; seed < count; ++seed) {
        const PlanPtr plan = planOf(usual, randomWork(seed, 1));
        bool keepsPicks = true;
        bool keepsCost = true;
        bool isProven = plan->isProven();
        for (const auto& [snapshot, rateScale] : rescalings) {
            const PlanPtr other = planOf(snapshot, randomWork(seed, rateScale));
            const double cost =
                other->totals.cost * usual->market->number(field::Price, 0) / snapshot->market->number(field::Price, 0);
            keepsPicks = keepsPicks && other->picks == plan->picks;
            keepsCost = keepsCost && std::fabs(cost - plan->totals.cost) <= 1e-8 * plan->totals.cost;
            isProven = isProven && other->isProven();
        }
        if (!keepsPicks || !isProven)
            fmt::print("Request {}: same picks {}, same cost {}, proven {}\n", seed, keepsPicks, keepsCost, isProven);
        otherPicks += keepsPicks ? 0 : 1;
        otherCost += keepsCost ? 0 : 1;
        unproven += isProven ? 0 : 1;
    }
    fmt::print("Of {} requests with unrounded rates, rescaling changes the picks of {} and the cost of {}; {} are "
               "unproven at some scale\n",
               count, otherPicks, otherCost, unproven);
}

void timeCluster(const SnapshotPtr& snapshot)
{
    const Policy policy = parsePolicy(
        "fleet = {need = 32, unit = 'gpus', max_per_host = 0, same = ['site', 'gpu', 'gpus', 'vram_gb', 'market']}\n"
        "require.where = ['gpu = H100']");
    Alternatives others;
    PlanPtr plan;
    const double seconds = medianSeconds(9, [&] {
        plan = makePlan(snapshot, policy);
        others = alternativesTo(*plan, Deadline());
    });
    fmt::print("32 H100s as a cluster among {}: {}, with {} alternatives, in {:.3f} s\n",
               counted(snapshot->offerCount, "offer"), plan->statusName(), others.fleets.size(), seconds);
}

void timeExplaining(const SnapshotPtr& snapshot, const Policy& policy, std::string_view name)
{
    PlanPtr plan;
    const double planning = secondsFor([&] { plan = makePlan(snapshot, policy); });
    fmt::print("{}, with a limit of {} s: explain ends after {:.1f} s, the report after {:.1f} s\n", name,
               policy.timeLimit, planning + secondsFor([&] { explained(*plan); }),
               planning + secondsFor([&] { planHtml(*plan); }));
}

void timeScaling(const SnapshotPtr& catalogs)
{
    const SnapshotPtr market = makeSnapshot({sampleMarket(100'000)});
    const auto forSpares = [&](double need) {
        const Policy policy{.demand = Machines{need},
                            .method = Method::CheapestFirst,
                            .rules = {{.by = "country", .atMost = Amount{20, true}}}};
        return medianSeconds(5, [&] { findSpares(*makePlan(market, policy)); });
    };
    const auto forRules = [&](Code count) {
        Policy policy{.demand = Machines{512, "vcpus"}, .constraints = {{"market = on-demand"}, {"vcpus >= 8"}}};
        const Dictionary& regions = *catalogs->market->column(field::Region).dictionary;
        for (Code code = 1; code <= count; ++code)
            policy.rules.push_back({.where = "region = " + queryValue(regions.text(code)), .atMost = Amount{25, true}});
        return medianSeconds(3, [&] { explained(*makePlan(catalogs, policy)); });
    };
    const auto report = [](std::string_view what, double few, double many) {
        fmt::print("Ten times the {}: {:.3f} s against {:.3f} s, which is {:.1f} times\n", what, many, few, many / few);
    };
    report("picks with spares (10,000)", forSpares(1000), forSpares(10'000));
    report("rules in explain (100)", forRules(10), forRules(100));
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        const std::string& part = words.at(1);
        if (!isOneOf(part, {"random", "rescaled", "cluster", "scaling", "prove", "explain"}))
            refuse("there is no part {}", part);
        QStringList files{qs(words[0] + "/data/skypilot")};
        if (part == "cluster") files << qs(words[0] + "/data/vast/sweep-2026-08-08.jsonl");
        const SnapshotPtr snapshot = makeSnapshot(readOffersFiles(files));
        if (part == "random")
            timeRandomRequests(snapshot, words.size() > 2 ? std::stoul(words[2]) : 0,
                               words.size() > 3 ? std::stoul(words[3]) : 100);
        if (part == "rescaled") compareRescaled(*snapshot, words.size() > 2 ? std::stoul(words[2]) : 32);
        if (part == "cluster") timeCluster(snapshot);
        if (part == "scaling") timeScaling(snapshot);
        for (const std::string& path : std::span(words).subspan(2)) {
            const std::string name = path.substr(path.rfind('/') + 1);
            if (part == "prove") timedPlan(snapshot, readPolicyFile(qs(path)), name);
            if (part == "explain") timeExplaining(snapshot, readPolicyFile(qs(path)), name);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
