#pragma once

#include "engine/billing/bill.h"
#include "engine/market/market.h"

namespace muster {

struct JobCount {
    /// Into the snapshot's jobs.
    std::size_t job = 0;
    double count = 0;
    /// Counted from when the instance is ready. The end allows for restarts in a queue.
    double startHours = 0;
    double endHours = 0;
    /// The instances that each of them takes together. All of those hold this same entry.
    double nodes = 1;

    auto operator<=>(const JobCount&) const = default;
};

/// How one instance is used, and in a list of jobs what it holds.
struct Load {
    /// In the order in which they start.
    std::vector<JobCount> jobs;
    Use use;
    /// Under a curve: its place among the levels.
    std::size_t level = 0;
    /// The most that its jobs take at any moment.
    double vcpus = 0;
    double ramGb = 0;
    double gpus = 0;
    double allocatedWatts = 0;

    struct Fullness {
        double share = unknown;
        FieldId of = field::Instances;
    };

    double jobCount() const;
    /// The largest share that its jobs take of anything that the offer states.
    Fullness fullnessOf(const Market& market, Row row) const;
};

/// So many instances of one offer, used and billed alike. Every table, export and total is made of these.
struct Line {
    Row row = 0;
    double count = 0;
    Load load;
    /// Of one instance.
    Bill bill;

    double cost() const { return count * bill.total(); }
};

} // namespace muster
