#pragma once

#include "engine/market/market.h"

namespace muster {

/// The machines that most jobs cannot use, whatever the policy. The safeguards keep them out.
struct UnusualMachines {
    explicit UnusualMachines(const Market& market);

    RowSet arm;
    RowSet burstable;
    RowSet thinHosts;
    RowSet gpuSlices;
    RowSet oldGpus;
    RowSet withoutCuda;
    RowSet unverified;
    RowSet slowLinks;
};

} // namespace muster
