#pragma once

#include "engine/explain/shortfall.h"

#include <QString>

namespace muster {

/// A remedy for a plan with no fleet, in words.
struct WayOut {
    Remedy remedy;
    /// "Raise the budget to $9,540.00".
    QString change;
    /// For its button: "Raise budget".
    QString verb;
    QString total;
    /// "$558.00 over the budget".
    QString beside;
    /// The fleet that it gives, and the first warning that this one adds. Empty until they are worked out.
    QString outline;
    QString caution;
};

QString causeSentence(const Plan& plan, const Shortfall& shortfall);
std::vector<WayOut> waysOut(const Plan& plan, const Shortfall& shortfall);
/// Plans the first few again, so it is not for the GUI thread.
std::vector<WayOut> withOutlines(std::vector<WayOut> ways, const Plan& plan, std::size_t most,
                                 const std::stop_token& stop);

} // namespace muster
