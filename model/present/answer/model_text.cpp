#include "present/answer/model_text.h"

#include "engine/base/rounding.h"
#include "engine/base/text.h"
#include "engine/explain/measurement.h"
#include "engine/sizing/training.h"
#include "engine/view/token_costs.h"
#include "present/words/bill_wording.h"
#include "present/words/query_wording.h"
#include "present/words/sizing_wording.h"

namespace muster {
namespace {

std::string evenText(const Plan& plan, const TokenCosts& costs)
{
    const DemandTraits traits = plan.policy().traits();
    if (!std::isfinite(costs.evenShare)) return "It is free at any load";
    const double even =
        costs.evenShare * plan.ranking->work() / (traits.choosesLease ? 1 : plan.hours() / traits.quotedHours);
    return fmt::format("It would cost what this fleet does at {} requests{}{}",
                       amountText(toSignificantDigits(even, 3)),
                       traits.choosesLease ? ""
                       : traits.curve      ? " a second on average"
                                           : " a second",
                       costs.evenShare > 1 ? ", so it is the cheaper" : ", and is the cheaper below that");
}

/// The token counts are an average request's, so a server that stopped at their sum would refuse about half. Unless the
/// user has said how long one can be, it may take half of the planned cache.
double servedContextOf(const ModelUse& model, const Replica& replica)
{
    const double held = replica.concurrency * model.contextTokens() / 2;
    return model.statedContextTokens.value_or(std::max(
        model.contextTokens(), std::min(model.shape().longestContext, std::exp2(std::floor(std::log2(held))))));
}

std::vector<std::string> vllmOptions(const Plan& plan, Row row)
{
    const Sizing* sizing = plan.ranking->sizingOf(row);
    if (!sizing || sizing->misfit || plan.policy().trains()) return {};
    const ModelUse& model = plan.policy().speeds.model;
    const auto whole = [](double figure) { return fmt::format("{:.0f}", std::ceil(figure)); };
    std::vector<std::string> words = {"--tensor-parallel-size", whole(sizing->replica.cards),
                                      "--max-model-len",        whole(servedContextOf(model, sizing->replica)),
                                      "--max-num-seqs",         whole(sizing->replica.concurrency)};
    if (model.cache == CachePrecision::Fp8) words.insert(words.end(), {"--kv-cache-dtype", "fp8"});
    return words;
}

} // namespace

Replica replicaOn(const Plan& plan, Row row)
{
    const Replica& replica = plan.ranking->sizingOf(row)->replica;
    const auto card = cardSpeedOf(plan.table.text(field::Gpu, row), plan.table.number(field::VramGb, row));
    if (!plan.policy().trains() || !card || plan.statusOf(row) != OfferStatus::Picked) return replica;
    return trainingOn(plan.policy().speeds.model, *card, totalOf(plan.wholeFleet(), plan.table.column(field::Gpus)));
}

Facts replicaFacts(const Plan& plan, Row row)
{
    const Sizing* sizing = plan.ranking->sizingOf(row);
    if (!sizing || sizing->misfit) return {};
    const Replica replica = replicaOn(plan, row);
    const Fact weights{.label = plan.policy().trains() ? "Weights and state" : "Weights",
                       .value = gibText(replica.weightBytes),
                       .help = "On each card"};
    if (plan.policy().trains())
        return {{"Cards in the run", groupedNumber(replica.cards)},
                weights,
                {.label = "Activations", .value = gibText(replica.cacheBytes), .help = "On each card"}};
    return {{"Replicas a machine",
             fmt::format("{}, each on {}", groupedNumber(sizing->replicas), counted(replica.cards, "card"))},
            {.label = "Requests at once", .value = groupedNumber(replica.concurrency), .help = "In one replica"},
            {"Between tokens", groupedNumber(replica.tokenMs) + " ms"},
            weights,
            {.label = "Cache", .value = gibText(replica.cacheBytes), .help = "On each card"}};
}

Facts modelFacts(const Plan& plan, const BillInsights& insights)
{
    const std::optional<TokenCosts> costs = tokenCostsOf(plan);
    if (!costs) return {};
    const DisplayCurrency currency = plan.currency();
    Facts facts;
    const SpeedBand band = insights.speedBand.value_or(SpeedBand());
    // The figures below are costs, and would seem to save what tax adds to the headline.
    if (const std::string terms = beforeTerms(plan, ""); !terms.empty())
        facts.push_back({"Total " + terms, currency.amount(plan.totals.cost)});
    if (isKnown(band.costAtEstimate))
        facts.push_back(
            {.label = "At the likeliest speed",
             .value = currency.amount(band.costAtEstimate),
             .help = "The plan counts on the slow end of the estimate. This is the best fleet at the estimate itself"});
    if (isKnown(band.costAtTop))
        facts.push_back({.label = "At the fastest",
                         .value = currency.amount(band.costAtTop),
                         .help = "The best fleet at the top of the band around the estimate"});
    facts.push_back({.label = "A million tokens",
                     .value = currency.rate(costs->forAMillion),
                     .help = plan.policy().trains()
                                 ? "That are trained on"
                                 : "In and out together. The whole bill counts, with the fleet's spare capacity"});
    if (isKnown(costs->apiTotal))
        facts.push_back(
            {.label = "At the token API", .value = currency.amount(costs->apiTotal), .help = evenText(plan, *costs)});
    return facts;
}

std::vector<std::string> modelSentences(const Plan& plan, const BillInsights& insights)
{
    const std::optional<TokenCosts> costs = tokenCostsOf(plan);
    if (!costs) return {};
    const DisplayCurrency currency = plan.currency();
    const ModelUse& model = plan.policy().speeds.model;
    std::vector<std::string> sentences = {fmt::format("{} in {} costs {} for a million tokens{}.", model.title(),
                                                      precisionNames[static_cast<std::size_t>(model.precision())],
                                                      currency.rate(costs->forAMillion),
                                                      model.trains() ? "" : ", in and out together")};
    if (const auto& band = insights.speedBand; band && isKnown(band->costAtEstimate + band->costAtTop))
        sentences.push_back(fmt::format("The total is for the slow end of the estimate. At the estimate itself it "
                                        "would be {}, and at the fast end {}.",
                                        currency.amount(band->costAtEstimate), currency.amount(band->costAtTop)));
    const std::string withRunning =
        plan.totals.running.total() > 0
            ? fmt::format(", against {} with what already runs", currency.amount(plan.totals.costWithRunning()))
            : "";
    if (isKnown(costs->apiTotal))
        sentences.push_back(fmt::format("The token API would charge {}{}. {}.", currency.amount(costs->apiTotal),
                                        withRunning, evenText(plan, *costs)));
    else if (!model.trains() && (model.apiInputPrice || model.apiOutputPrice))
        sentences.emplace_back("To compare with a token API, give both of its prices.");

    const std::optional<Row> pick = mainPickOf(plan);
    if (!pick || plan.ranking->rateOriginOf(*pick) != RateOrigin::Model) return sentences;
    const double size = measuredCardsOf(plan, *pick);
    const std::string cards = fmt::format("{}x {}", shortNumber(size), printable(plan.table.text(field::Gpu, *pick)));
    const std::string ownSpeed = "your own speed" + (size > 1 ? fmt::format(" for a size of {} GPUs", size) : "");
    sentences.push_back(
        model.trains() ? fmt::format("To be sure, train for some minutes on {}, and give its tokens a second as {}.",
                                     cards, ownSpeed)
                       : fmt::format("To be sure, run this on {}, and give its requests a second as {}: {}", cards,
                                     ownSpeed, measureCommand(plan, *pick)));
    return sentences;
}

std::optional<Row> mainPickOf(const Plan& plan)
{
    if (plan.picks.empty() || !plan.policy().speeds.model.isSet()) return std::nullopt;
    return std::ranges::max(plan.lines, {},
                            [&](const Line& line) {
                                return line.count * line.load.use.hours *
                                       plan.table.number(field::Throughput, line.row);
                            })
        .row;
}

std::vector<std::string> vllmArguments(const Plan& plan, Row row)
{
    const std::string repository = plan.policy().speeds.model.isSet() ? plan.policy().speeds.model.repository() : "";
    std::vector<std::string> words = vllmOptions(plan, row);
    if (words.empty() || repository.empty()) return {};
    words.insert(words.begin(), repository);
    return words;
}

std::string measureCommand(const Plan& plan, Row row)
{
    const std::vector<std::string> options = vllmOptions(plan, row);
    if (options.empty()) return {};
    constexpr double wavesOfRequests = 5;
    const ModelUse& model = plan.policy().speeds.model;
    // A repository's name has no character that a shell would act on.
    return fmt::format("vllm bench throughput --model {} {} --dataset-name random --random-input-len {:.0f} "
                       "--random-output-len {:.0f} --num-prompts {:.0f}",
                       model.repository().empty() ? "YOUR_CHECKPOINT" : model.repository(), joined(options, " "),
                       model.inputTokens, model.outputTokens,
                       std::max(100.0, wavesOfRequests * replicaOn(plan, row).concurrency));
}

} // namespace muster
