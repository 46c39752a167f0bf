#include "engine/policy/job_fields.h"

#include "engine/base/error.h"
#include "engine/base/numbers.h"
#include "engine/base/rounding.h"
#include "engine/base/text.h"
#include "engine/hardware/gpu_models.h"
#include "engine/hardware/measured_rates.h"
#include "engine/policy/demand_rules.h"
#include "engine/policy/settings.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster {
namespace {

/// Puts the form's field in place of the constraint that held it. An empty value removes that constraint.
template <typename FormField>
void setFormField(Policy& policy, const std::optional<FormField>& value)
{
    const std::optional<std::size_t> index = constraintFor<FormField>(policy);
    if (index && value)
        policy.constraints[*index] = Constraint(*value);
    else if (index)
        policy.constraints.erase(policy.constraints.begin() + static_cast<std::ptrdiff_t>(*index));
    else if (value)
        policy.constraints.emplace_back(*value);
}

/// Removes the GPU model, the node's size, a cluster's network and a ban on all GPUs, and gives them. Other limits on
/// GPUs are the user's, whatever the job.
std::vector<Constraint> takeHardware(Policy& policy)
{
    std::vector<Constraint> taken;
    for (std::size_t index = policy.constraints.size(); index-- > 0;) {
        const Constraint& constraint = policy.constraints[index];
        const bool isNetwork = policy.kind() == JobKind::Cluster && constraint.query().starts_with("interconnect ");
        if (!isJobField(policy, index) && !isNetwork && constraint != Constraint("gpus > 0", true)) continue;
        taken.push_back(constraint);
        policy.constraints.erase(policy.constraints.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return taken;
}

/// What a new batch or service runs. Its name stands in the form, so nobody takes it for their own.
constexpr const char* firstModel = "llama-3.1-8b";

/// A first policy of the kind, which keeps of `from` the size, the card and the speeds where they carry over.
Policy starterOf(JobKind kind, const Policy& from)
{
    const DemandKeys stated = from.demandKeys();
    const GpuChoice* gpu = formField<GpuChoice>(from);
    const std::string card = gpu ? gpu->models.front() : "";
    const bool countsWork = kind == JobKind::Batch || kind == JobKind::Service;
    // Only a batch or a service has a model, and only a batch can train it.
    const bool dropsModel = from.speeds.model.isSet() && (!countsWork || from.trains());
    const bool hasOwnSpeeds = !dropsModel && (from.speeds.hasTable() || from.speeds.model.isSet() ||
                                              !std::ranges::all_of(from.speeds.rates, &Rate::isExample));
    const std::optional<double> gpus = stated.unit == "gpus" ? stated.need : std::nullopt;

    Policy starter{.speeds = hasOwnSpeeds ? from.speeds : Speeds()};
    DemandKeys keys = from.idleKeys;
    keys.take(&DemandKeys::need);
    keys.take(&DemandKeys::unit);
    keys.take(&DemandKeys::deadlineHours);
    switch (kind) {
    case JobKind::Machines:
        keys.need = gpus.value_or(8);
        keys.unit = "gpus";
        chooseGpu(starter, card);
        break;
    case JobKind::Cluster:
        keys.need = 8 * std::ceil(gpus.value_or(16) / 8);
        keys.unit = "gpus";
        starter.same = {"site", "gpu", "gpus", "vram_gb", "market"};
        chooseGpu(starter, card.empty() || isDeskCard(card) ? "H100" : card);
        setNodeSize(starter, 8);
        break;
    case JobKind::Batch: {
        const bool keepsLoad = hasOwnSpeeds && stated.perSecond;
        keys.amount = keepsLoad ? toSignificantDigits(from.traits().load * from.hours, 3) : 1'000'000;
        keys.deadlineHours = keepsLoad ? std::max(24.0, from.hours) : 96;
        if (!hasOwnSpeeds) starter.speeds.model.choose(firstModel);
        break;
    }
    case JobKind::Service:
        keys.perSecond = 20;
        if (hasOwnSpeeds && stated.amount)
            keys.perSecond =
                std::max(findSetting("work.per_second")->least,
                         toSignificantDigits(*stated.amount / stated.deadlineHours.value_or(24) / 3600, 3));
        if (!hasOwnSpeeds)
            starter.speeds.model.choose(dropsModel && !from.speeds.model.figures ? from.speeds.model.name : firstModel);
        break;
    case JobKind::Jobs: keys.jobs = true; break;
    }
    starter.editDemand([&](DemandKeys& all) { all = keys; });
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

/// Switches off the rules that cannot hold for the policy's new kind, and keeps the others counting what they did.
void adaptRules(Policy& turned, const std::string& formerUnit, bool isNewCluster)
{
    Policy trial = turned;
    for (Rule& rule : turned.rules) {
        const bool isPlain = (rule.atLeast && !rule.atLeast->isPercent) || (rule.atMost && !rule.atMost->isPercent);
        if (rule.sum.empty() && isPlain && turned.unitKey() != formerUnit) rule.sum = formerUnit;
        trial.rules = {rule};
        if (!isValid(trial) || (isNewCluster && !rule.by.empty())) rule.enabled = false;
    }
}

} // namespace

Policy asKind(const Policy& policy, JobKind kind, const Policy* earlier)
{
    if (policy.kind() == kind) return policy;
    Policy own = earlier ? *earlier : starterOf(kind, policy);
    Policy turned = policy;
    takeHardware(turned);
    for (const Constraint& constraint : takeHardware(own))
        if (std::ranges::count(turned.constraints, constraint) == 0) turned.constraints.push_back(constraint);
    turned.demand = own.demand;
    turned.idleKeys = own.idleKeys;
    turned.speeds = own.speeds;
    turned.same = own.same;
    turned.goal = own.goal;
    // A batch's command would take the place of a service's server.
    turned.launch.command = own.launch.command;
    turned.launch.image = own.launch.image;
    if (!suitsDemand(turned.method, turned)) turned.method = Method::Optimal;
    // A marketplace's cluster is one host's.
    if (kind == JobKind::Cluster)
        turned.maxPerHost = earlier ? own.maxPerHost : 0;
    else if (policy.kind() == JobKind::Cluster && policy.maxPerHost == 0)
        turned.maxPerHost = own.maxPerHost;
    adaptRules(turned, policy.unitKey(), kind == JobKind::Cluster && !earlier);
    return turned;
}

std::optional<Policy> withoutExampleRates(Policy policy)
{
    std::vector<Rate>& rates = policy.speeds.rates;
    const bool hadExamples = std::erase_if(rates, std::mem_fn(&Rate::isExample)) > 0;
    return hadExamples && !rates.empty() && policy.traits().countsWork ? std::optional(policy) : std::nullopt;
}

void chooseModel(Policy& policy, std::string name, std::optional<ModelShape> figures)
{
    ModelUse& model = policy.speeds.model;
    if (name == model.name && figures == model.figures && !policy.speeds.hasTable()) return;
    if (!policy.traits().countsWork) policy = asKind(policy, JobKind::Service);
    // A speed that was measured on other work says nothing of this.
    policy.speeds = {.model = name.empty() ? ModelUse() : model};
    model.weights = Precision::Published;
    model.choose(std::move(name), std::move(figures));
    if (!suitsDemand(policy.method, policy)) policy.method = Method::Optimal;
}

void chooseTask(Policy& policy, ModelTask task)
{
    const bool trained = policy.trains();
    const double tokens = policy.traits().size.value_or(0) * policy.speeds.model.tokensOfOne();
    if (std::exchange(policy.speeds.model.task, task) != task) policy.speeds.rates.clear();
    if (policy.trains() != trained)
        policy.resize(std::max(1.0, toSignificantDigits(tokens / policy.speeds.model.tokensOfOne(), 2)));
    if (!suitsDemand(policy.method, policy)) policy.method = Method::Optimal;
}

void keepToOneRegion(Policy& policy)
{
    if (policy.same.empty()) policy.setSame({"region"});
}

void makeSteady(Policy& policy)
{
    policy.editDemand([](DemandKeys& keys) {
        if (const std::optional<Curve> curve = Curve::takeFrom(keys)) keys.startMinutes = curve->startMinutes;
        if (keys.need && keys.unit == DemandKeys().unit) keys.need = exactCeil(*keys.need);
    });
}

void makeDailyPeak(Policy& policy)
{
    constexpr double week = 168;
    makeSteady(policy);
    const double peak = policy.traits().size.value_or(1);
    policy.editDemand([&](DemandKeys& keys) {
        keys.base = peak >= 4 ? std::round(peak / 4) : 0;
        keys.peakHours = 12;
    });
    if (policy.hours < 24) policy.hours = week;
    policy.goal = Goal::Cheapest;
    policy.method = Method::Optimal;
}

void followCurve(Policy& policy, const HourlyAmounts& amounts)
{
    const double peak = std::ranges::max(amounts.all());
    if (peak == 0) refuse("the curve is 0 throughout, so there is nothing to plan");
    const Speeds& speeds = policy.speeds;
    const bool hasSpeeds = speeds.model.isSet() || speeds.hasTable() || !speeds.rates.empty();
    makeSteady(policy);
    policy.editDemand([&](DemandKeys& keys) {
        const bool isService = keys.perSecond || (hasSpeeds && !keys.need && keys.unit == DemandKeys().unit);
        (isService ? keys.perSecond : keys.need) = peak;
        keys.hourly = amounts;
    });
}

void chooseGpu(Policy& policy, std::string_view name)
{
    setFormField(policy, name.empty() ? std::nullopt : std::optional(GpuChoice{{std::string(name)}}));
}

void setNodeSize(Policy& policy, std::optional<double> gpus)
{
    if (gpus && !(*gpus >= 1 && *gpus <= 1000 && *gpus == std::floor(*gpus)))
        refuse("a node has a whole number of GPUs, from 1 to 1,000");
    const NodeSize* present = formField<NodeSize>(policy);
    setFormField(policy, gpus ? std::optional(NodeSize{*gpus, present && present->orMore}) : std::nullopt);
}

bool isJobField(const Policy& policy, std::size_t constraint)
{
    if (!policy.traits().isPlainAmount()) return false;
    if (const GpuChoice* gpu = policy.constraints[constraint].demanded<GpuChoice>())
        return gpu->models.size() == 1 && constraintFor<GpuChoice>(policy) == constraint;
    return policy.kind() == JobKind::Cluster && constraintFor<NodeSize>(policy) == constraint;
}

} // namespace muster
