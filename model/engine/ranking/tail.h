#pragma once

#include "engine/ranking/ranking.h"

namespace muster {

/// Step 3.
void cutTail(Ranking& ranking);

/// How the cut falls in one group of equal model, memory and market.
struct TailCut {
    /// Each machine once, by its cheapest offer, cheapest first.
    std::vector<Row> machines;
    std::vector<double> prices;
    std::size_t droppedByShare = 0;
    std::size_t dropped = 0;
    double median = unknown;

    /// Between the dearest dropped machine and the cheapest kept one.
    double cutPrice() const;
    /// The roundest `drop` that drops exactly the machines under this price.
    double shareBelow(double price) const;
};

TailCut tailCut(const Ranking& ranking, int group);
/// By the snapshot's tail group.
std::vector<TailCut> tailCuts(const Ranking& ranking);

} // namespace muster
