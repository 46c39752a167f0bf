#pragma once

#include "engine/ranking/ranking.h"

namespace muster {

/// Rejects what the user has no account for, where the accounts say so, and looks up the quotas.
void bindAccounts(Ranking& ranking);

} // namespace muster
