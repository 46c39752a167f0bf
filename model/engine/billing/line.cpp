#include "engine/billing/line.h"

namespace muster {

double Load::jobCount() const
{
    double count = 0;
    for (const JobCount& each : jobs) count += each.count;
    return count;
}

Load::Fullness Load::fullnessOf(const Market& market, Row row) const
{
    Fullness fullest;
    for (const auto& [id, taken] : {std::pair{field::Gpus, gpus},
                                    {field::Vcpus, vcpus},
                                    {field::RamGb, ramGb},
                                    {field::DiskGb, use.diskGb},
                                    {field::Watts, allocatedWatts}})
        if (const double share = taken / market.number(id, row); taken > 0 && share > knownOr(fullest.share, 0))
            fullest = {share, id};
    return fullest;
}

} // namespace muster
