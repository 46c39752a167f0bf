#pragma once

#include "engine/policy/job_kind.h"

namespace muster {

// A kind of job has fields of its own: how much there is to do, how fast it goes, and which GPUs it takes.

/// The policy for another kind of job. Its other constraints, rules, costs and budget stay, and a rule that cannot hold
/// there is switched off. The kind's own fields come from `earlier`, a policy of that kind, or else are examples.
Policy asKind(const Policy& policy, JobKind kind, const Policy* earlier = nullptr);

/// Whether it is one of the invented speeds that a batch starts with.
bool isExampleRate(const Rate& rate);
/// Empty unless examples remain beside rates that the user has typed.
std::optional<Policy> withoutExampleRates(Policy policy);

/// The constraint in force that does nothing but name GPU models, and those models.
std::optional<std::size_t> gpuConstraint(const Policy& policy);
std::vector<std::string> gpusNamed(std::string_view query);
/// With no name, any will do.
void chooseGpu(Policy& policy, std::string_view name);

/// Some tables count requests and others output tokens, so the work is converted and stays the same load.
void chooseRateTable(Policy& policy, const std::string& name);

/// From the constraint in force that says how many GPUs each machine has.
struct NodeSize {
    std::size_t constraint = 0;
    double gpus = 0;
    bool orMore = false;
};

std::optional<NodeSize> nodeSizeOf(const Policy& policy);
void setNodeSize(Policy& policy, std::optional<double> gpus);

/// Whether one of its kind's own fields says all that this constraint does.
bool isJobField(const Policy& policy, std::size_t constraint);

} // namespace muster
