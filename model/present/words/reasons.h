#pragma once

#include "engine/ranking/tail.h"

namespace muster {

/// What a check asks, to follow "fails only".
std::string checkTitle(const Ranking& ranking, const Check& check);

/// Why an offer is not ranked.
struct Reason {
    /// Null for the cheap tail.
    const Check* check = nullptr;
    /// With the offer's own figures.
    std::string text;
};

/// Puts into words why offers are rejected or dropped. Keeps a reference to the ranking.
class Reasons {
public:
    explicit Reasons(const Ranking& ranking);

    /// Every reason that applies.
    std::vector<Reason> of(Row row) const;
    std::vector<std::string> textsOf(Row row) const;

private:
    std::string failure(const Check& check, Row row) const;
    std::string safeguardReason(std::size_t index, Row row) const;
    std::string tailReason(Row row) const;
    std::string figure(FieldId id, Row row) const;

    const Ranking& m_ranking;
    std::vector<std::vector<FieldId>> m_constraintFields;
    std::vector<TailCut> m_cuts;
    /// A tail entrant's place among its group's machines.
    std::vector<std::size_t> m_places;
};

} // namespace muster
