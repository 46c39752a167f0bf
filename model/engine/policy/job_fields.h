#pragma once

#include "engine/policy/policy.h"
#include "engine/sizing/model_shape.h"

namespace muster {

// What the window's form edits of a kind of job, beside its settings: the kind itself, its speeds and its GPUs.

/// The policy for another kind of job. Its other constraints, rules, costs and budget stay, and a rule that cannot hold
/// there is switched off. The kind's own fields come from `earlier`, a policy of that kind, or else are examples.
Policy asKind(const Policy& policy, JobKind kind, const Policy* earlier = nullptr);

/// Empty unless examples remain beside rates that the user has typed.
std::optional<Policy> withoutExampleRates(Policy policy);

/// A built-in model, any other with its figures, or with no name the user's own speeds. Earlier speeds are dropped, and
/// a kind of job that has no use for a model becomes a service.
void chooseModel(Policy& policy, std::string name, std::optional<ModelShape> figures = {});
/// Prompts are counted in requests and training in tokens, so the work is converted.
void chooseTask(Policy& policy, ModelTask task);

/// For a list of jobs that share files. What the policy already keeps the same stands.
void keepToOneRegion(Policy& policy);

void makeSteady(Policy& policy);
/// With a first base and peak, over at least a day.
void makeDailyPeak(Policy& policy);
/// The curve's peak becomes the need, or the load where the policy is a service or has nothing but speeds.
void followCurve(Policy& policy, const HourlyAmounts& amounts);

/// The first constraint in force that is this field of the form, a `GpuChoice` or a `NodeSize`.
template <typename FormField>
std::optional<std::size_t> constraintFor(const Policy& policy)
{
    for (std::size_t index = 0; index < policy.constraints.size(); ++index)
        if (policy.constraints[index].demanded<FormField>()) return index;
    return std::nullopt;
}

/// Its value; null where there is none.
template <typename FormField>
const FormField* formField(const Policy& policy)
{
    const std::optional<std::size_t> index = constraintFor<FormField>(policy);
    return index ? policy.constraints[*index].demanded<FormField>() : nullptr;
}

/// With no name, any will do.
void chooseGpu(Policy& policy, std::string_view name);
void setNodeSize(Policy& policy, std::optional<double> gpus);

/// Whether one of its kind's own fields says all that this constraint does.
bool isJobField(const Policy& policy, std::size_t constraint);

} // namespace muster
