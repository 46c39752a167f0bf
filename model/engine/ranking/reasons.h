#pragma once

#include "engine/ranking/tail.h"

namespace muster {

/// What a check asks, to follow "fails only".
std::string checkTitle(const Ranking& ranking, const Check& check);

/// Puts into words why offers are rejected or dropped. Keeps a reference to the ranking.
class Reasons {
public:
    explicit Reasons(const Ranking& ranking);

    /// Every reason that applies, each with the offer's own figures.
    std::vector<std::string> of(Row row) const;

private:
    std::string failure(const Check& check, Row row) const;
    std::string tailReason(Row row) const;
    std::string figure(FieldId id, Row row) const;

    const Ranking& m_ranking;
    std::vector<std::vector<FieldId>> m_constraintFields;
    std::vector<TailCut> m_cuts;
    /// A tail entrant's place among its group's machines.
    std::vector<std::size_t> m_places;
};

/// "RTX 4090 24 GB on-demand".
std::string tailGroupTitle(const Market& market, Row member);

} // namespace muster
