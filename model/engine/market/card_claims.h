#pragma once

#include "engine/market/groups.h"

namespace muster {

/// Which cards each offer occupies. Two offers conflict exactly when they claim a card in common:
/// an offer that lists no `gpu_ids` claims its whole machine.
class CardClaims {
public:
    CardClaims() = default;
    CardClaims(const Market& market, const Groups& machines);

    std::span<const int> of(Row row) const { return {m_cards.data() + m_spans[row].first, m_spans[row].second}; }

private:
    std::vector<int> m_cards;
    std::vector<std::pair<Row, Row>> m_spans;
    int m_cardCount = 0;
};

} // namespace muster
