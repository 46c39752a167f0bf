#pragma once

#include "engine/ranking/ranking.h"

namespace muster {

/// Adds a rule that requires the offer, and keeps it from the cheap tail.
void pin(Policy& policy, const Ranking& ranking, Row row);

/// Excludes the offer itself, or all that share its host or its machine.
void ban(Policy& policy, const Market& market, Row row, FieldId idHostOrMachine);

/// Keeps a lost instance from being picked again. A catalog's type is no one machine, so it stays.
void banLost(Policy& policy, const Market& running, Row row);

} // namespace muster
