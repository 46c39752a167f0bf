#pragma once

#include "support/loopback_server.h"

#include <QJsonObject>

namespace muster::test {

/// Vast.ai's search over invented machines: it honours the filters, answers with a sample, and
/// gives each slice a new id every time.
struct VastStandIn {
    int machines = 30;
    /// The most rows in one reply, whatever the limit.
    int sampleSize = 512;
    double priceFactor = 1;
    int goneMachine = 0;
    int replies = 0;

    Answer operator()(const Asked& asked);
};

/// Vast.ai's search over given rows, each with its `rental_type`: the cheapest that pass, up to the limit.
struct OrderedVast {
    std::vector<QJsonObject> rows;
    int cap = 512;

    Answer operator()(const Asked& asked) const;
};

/// A zip archive of these names and contents.
std::string archiveOf(const std::vector<std::pair<std::string, std::string>>& files);

/// A small, well-formed reply for any of the sources, by the path asked for.
Answer goodAnswer(const Asked& asked);

} // namespace muster::test
