#pragma once

#include "engine/ranking/tail.h"
#include "engine/view/histogram.h"
#include "engine/view/model_groups.h"

namespace muster {

/// What makes offers one model group, in any snapshot. Titles can coincide.
struct ModelKey {
    static constexpr std::array<FieldId, 3> fields = {field::Gpu, field::VramGb, field::Market};

    ModelKey(const Market& market, Row row);
    bool operator==(const ModelKey&) const = default;

    std::array<std::string, fields.size()> values;
    bool hasGpus = false;
};

/// The prices of one model group: for a GPU, or without GPUs for a unit of the fleet.
struct PriceDistribution {
    struct Request {
        /// Empty for the model with the most picks.
        std::optional<ModelKey> model;
        bool showsBill = false;
        std::optional<std::pair<double, double>> range;
        int bins = 30;
    };

    PlanPtr plan;
    /// Those that have any of the offers asked about.
    std::vector<ModelGroup> groups;
    ModelGroup group;
    RowSet rows;
    FieldId field = field::ListedGpuPrice;
    /// What `field` is divided by.
    std::optional<FieldId> per;
    Histogram histogram;
    /// By bin, how many instances are picked.
    std::vector<double> picked;
    /// Empty unless this is the price that the tail compares.
    TailCut cut;

    static PriceDistribution of(const PlanPtr& plan, const RowSet& offers, const Request& request);

    double priceOf(Row row) const;
    std::optional<Row> nearestTo(double price) const;
    /// For the group's offers in the bins from one price to the other.
    std::string queryBetween(double low, double high) const;
};

} // namespace muster
