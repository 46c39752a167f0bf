#pragma once

#include "policy/card.h"

namespace muster {

/// Edits one of the policy's rules without the query language.
Card* ruleCard(Workspace& workspace, std::size_t index);

} // namespace muster
