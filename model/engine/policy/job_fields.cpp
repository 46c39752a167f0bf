#include "engine/policy/job_fields.h"

#include "engine/base/numbers.h"
#include "engine/base/rounding.h"
#include "engine/base/text.h"
#include "engine/query/query.h"
#include "engine/work/measured_rates.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster {
namespace {

/// Empty unless the whole query is one comparison of this field.
std::optional<Comparison> soleComparison(std::string_view text, std::string_view key)
{
    try {
        const Query query = parseQuery(text);
        if (query.kind == Query::Kind::Compare && query.comparison.field.text == key) return query.comparison;
        return std::nullopt;
    } catch (const QueryError&) {
        return std::nullopt;
    }
}

/// From a name such as "serve-llama-3.3-70b/1000x1000"; unknown for a table of another kind.
double tokensInReply(std::string_view table)
{
    return contains(table, "/") ? parseNumber(table.substr(table.rfind('x') + 1)).value_or(unknown) : unknown;
}

bool isDemand(const Constraint& constraint) { return constraint.enabled && !constraint.excludes; }

/// An empty query removes it.
void putConstraint(Policy& policy, std::optional<std::size_t> index, const std::string& query)
{
    if (index && query.empty())
        policy.constraints.erase(policy.constraints.begin() + static_cast<std::ptrdiff_t>(*index));
    else if (index)
        policy.constraints[*index].query = query;
    else if (!query.empty())
        policy.constraints.push_back({query});
}

/// A GPU model, a node's size, a cluster's network, or a ban on all GPUs. Other limits on GPUs are the user's, whatever
/// the job.
std::vector<Constraint> takeHardware(Policy& policy)
{
    std::vector<Constraint> taken;
    const auto take = [&](std::size_t index) {
        taken.push_back(policy.constraints[index]);
        putConstraint(policy, index, {});
    };
    const auto isNetwork = [&](std::size_t index) {
        return kindOf(policy) == JobKind::Cluster && policy.constraints[index].query.starts_with("interconnect ");
    };
    for (std::size_t index = policy.constraints.size(); index-- > 0;)
        if (isJobField(policy, index) || isNetwork(index) || policy.constraints[index] == Constraint{"gpus > 0", true})
            take(index);
    return taken;
}

/// Marketplaces have the first two, and clouds the third.
std::vector<Rate> exampleRates() { return {{"gpu = RTX_3090", 75}, {"gpu = RTX_4090", 120}, {"gpu = L40S", 130}}; }

Policy starterOf(JobKind kind, const Policy& from)
{
    Policy starter;
    const auto gpu = gpuConstraint(from);
    const std::string card = gpu ? gpusNamed(from.constraints[*gpu].query).front() : "";
    const bool hasOwnSpeeds = from.hasRateTable() || !std::ranges::all_of(from.rates, isExampleRate);
    starter.rateTable = from.rateTable;
    if (hasOwnSpeeds) {
        starter.workName = from.workName;
        starter.estimate = from.estimate;
        starter.rates = from.rates;
    }
    switch (kind) {
    case JobKind::Machines:
        starter.need = from.unit == "gpus" ? from.need.value_or(8) : 8;
        starter.unit = "gpus";
        chooseGpu(starter, card);
        break;
    case JobKind::Cluster:
        starter.need = from.unit == "gpus" ? 8 * std::ceil(from.need.value_or(16) / 8) : 16;
        starter.unit = "gpus";
        starter.same = {"site", "gpu", "gpus", "vram_gb", "market"};
        // Cards for desks are not let as clusters.
        chooseGpu(starter, card.empty() || contains(folded(card), "tx") ? "H100" : card);
        setNodeSize(starter, 8);
        break;
    case JobKind::Batch:
        starter.amount = hasOwnSpeeds && from.perSecond ? toSignificantDigits(from.needed() * from.hours, 3) : 50'000;
        starter.deadlineHours = hasOwnSpeeds && from.perSecond ? from.hours : 96;
        if (hasOwnSpeeds) break;
        starter.workName = "audio hours";
        starter.rates = exampleRates();
        break;
    case JobKind::Service:
        starter.perSecond =
            hasOwnSpeeds && from.amount
                ? std::max(1e-6, toSignificantDigits(*from.amount / from.deadlineHours.value_or(24) / 3600, 3))
                : 100;
        if (hasOwnSpeeds) break;
        starter.rateTable = "serve-llama-3.1-8b/1024x256";
        starter.estimate = Estimate::Batched;
        break;
    case JobKind::Jobs: starter.plansJobs = true; break;
    }
    return starter;
}

bool isValid(const Policy& policy)
{
    try {
        validate(policy);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

Policy asKind(const Policy& policy, JobKind kind, const Policy* earlier)
{
    if (kindOf(policy) == kind) return policy;
    Policy own = earlier ? *earlier : starterOf(kind, policy);
    Policy turned = policy;
    takeHardware(turned);
    for (const Constraint& constraint : takeHardware(own))
        if (std::ranges::count(turned.constraints, constraint) == 0) turned.constraints.push_back(constraint);
    turned.need = own.need;
    turned.unit = own.unit;
    turned.same = own.same;
    turned.goal = own.goal;
    turned.workName = own.workName;
    turned.amount = own.amount;
    turned.deadlineHours = own.deadlineHours;
    turned.perSecond = own.perSecond;
    turned.rateTable = own.rateTable;
    turned.estimate = own.estimate;
    turned.rates = own.rates;
    turned.plansJobs = own.plansJobs;
    if (kind == JobKind::Jobs) turned.method = Method::Optimal;
    // A marketplace's cluster is one host's.
    if (kind == JobKind::Cluster)
        turned.maxPerHost = earlier ? own.maxPerHost : 0;
    else if (kindOf(policy) == JobKind::Cluster && policy.maxPerHost == 0)
        turned.maxPerHost = own.maxPerHost;

    Policy trial = turned;
    for (Rule& rule : turned.rules) {
        // A plain number goes on counting what it did.
        const bool isPlain = (rule.atLeast && !rule.atLeast->isPercent) || (rule.atMost && !rule.atMost->isPercent);
        if (rule.sum.empty() && isPlain && turned.unitKey() != policy.unitKey()) rule.sum = policy.unitKey();
        trial.rules = {rule};
        if (!isValid(trial) || (kind == JobKind::Cluster && !rule.by.empty() && !earlier)) rule.enabled = false;
    }
    return turned;
}

bool isExampleRate(const Rate& rate) { return std::ranges::count(exampleRates(), rate) > 0; }

std::optional<Policy> withoutExampleRates(Policy policy)
{
    const bool hadExamples = std::erase_if(policy.rates, isExampleRate) > 0;
    return hadExamples && !policy.rates.empty() && policy.countsWork() ? std::optional(policy) : std::nullopt;
}

std::vector<std::string> gpusNamed(std::string_view query)
{
    std::vector<std::string> names;
    if (const auto comparison = soleComparison(query, "gpu"); comparison && comparison->op == Operator::In)
        for (const Literal& value : comparison->values) names.push_back(value.text);
    return names;
}

std::optional<std::size_t> gpuConstraint(const Policy& policy)
{
    for (std::size_t index = 0; index < policy.constraints.size(); ++index)
        if (isDemand(policy.constraints[index]) && !gpusNamed(policy.constraints[index].query).empty()) return index;
    return std::nullopt;
}

void chooseGpu(Policy& policy, std::string_view name)
{
    putConstraint(policy, gpuConstraint(policy), name.empty() ? "" : "gpu = " + queryValue(name));
}

void chooseRateTable(Policy& policy, const std::string& name)
{
    const std::string before = std::exchange(policy.rateTable, name);
    // The estimates came with the table, and would otherwise stretch one speed of the user's own over all cards.
    if (name != before && !policy.hasRateTable()) policy.estimate = Estimate::None;
    if (!isKnown(tokensInReply(before) + tokensInReply(name)) || rateTable(before).work == rateTable(name).work) return;
    const double factor = rateTable(name).work == "requests" ? 1 / tokensInReply(before) : tokensInReply(name);
    for (std::optional<double>* work : {&policy.perSecond, &policy.amount})
        if (*work) **work *= factor;
}

std::optional<NodeSize> nodeSizeOf(const Policy& policy)
{
    for (std::size_t index = 0; index < policy.constraints.size(); ++index) {
        const auto size = soleComparison(policy.constraints[index].query, "gpus");
        if (!isDemand(policy.constraints[index]) || !size || size->values.size() != 1) continue;
        const auto gpus = parseNumber(size->values.front().text);
        if (gpus && (size->op == Operator::In || size->op == Operator::GreaterOrEqual))
            return NodeSize{index, *gpus, size->op == Operator::GreaterOrEqual};
    }
    return std::nullopt;
}

void setNodeSize(Policy& policy, std::optional<double> gpus)
{
    if (gpus && !(*gpus >= 1 && *gpus <= 1000 && *gpus == std::floor(*gpus)))
        refuse("a node has a whole number of GPUs, from 1 to 1,000");
    const auto size = nodeSizeOf(policy);
    putConstraint(policy, size ? std::optional(size->constraint) : std::nullopt,
                  gpus ? (size && size->orMore ? "gpus >= " : "gpus = ") + exactNumber(*gpus) : "");
}

bool isJobField(const Policy& policy, std::size_t constraint)
{
    const JobKind kind = kindOf(policy);
    if (kind != JobKind::Machines && kind != JobKind::Cluster) return false;
    if (gpusNamed(policy.constraints[constraint].query).size() == 1) return gpuConstraint(policy) == constraint;
    if (kind != JobKind::Cluster || !soleComparison(policy.constraints[constraint].query, "gpus")) return false;
    const auto size = nodeSizeOf(policy);
    return size && size->constraint == constraint;
}

} // namespace muster
