#pragma once

#include "engine/plan/plan.h"

#include <functional>

namespace muster {

/// For each pick, the cheapest offers that could replace one of its instances with every rule kept.
/// A list of jobs and a curve have none.
using Spares = std::vector<std::vector<Row>>;
/// With `isWanted`, they are sought only among the offers that it passes.
Spares findSpares(const Plan& plan, const std::stop_token& stop = {}, const std::function<bool(Row)>& isWanted = {});

} // namespace muster
