#include "engine/policy/job_kind.h"

#include <algorithm>

namespace muster {

JobKind kindOf(const Policy& policy)
{
    if (policy.plansJobs) return JobKind::Jobs;
    if (policy.amount) return JobKind::Batch;
    if (policy.perSecond) return JobKind::Service;
    return policy.unit == "gpus" && std::ranges::count(policy.same, "site") > 0 ? JobKind::Cluster : JobKind::Machines;
}

} // namespace muster
