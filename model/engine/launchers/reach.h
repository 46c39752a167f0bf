#pragma once

#include "engine/market/offer_table.h"
#include "engine/policy/policy.h"

namespace muster {

/// Which offers one launcher can rent. Owned and purchased machines need no launcher, so it bars none of those.
class Reach {
public:
    Reach(Launcher launcher, const Policy& policy, const OfferTable& table);

    Launcher launcher() const { return m_launcher; }
    const RowSet& barred() const { return m_barred; }
    /// Those in whose place it rents the like, at another price.
    const RowSet& replaced() const { return m_replaced; }
    /// Those that it rents, but does not join into a cluster.
    const RowSet& rentedSingly() const { return m_rentedSingly; }
    bool canRent(Row row, bool asCluster) const
    {
        return !m_barred.contains(row) && !(asCluster && m_rentedSingly.contains(row));
    }
    /// To follow "cannot rent: ". Empty where it can rent the offer, in a cluster too.
    std::string whyNot(Row row) const;
    /// It launches nodes together only where they are of one type and market.
    bool launchesByType() const { return m_launcher != Launcher::Vast; }

private:
    Launcher m_launcher;
    std::vector<std::pair<std::string, RowSet>> m_reasons;
    RowSet m_barred;
    RowSet m_rentedSingly;
    RowSet m_replaced;
};

/// The least disk that the launcher's image needs on a machine of this provider.
double leastDiskGb(Launcher launcher, std::string_view provider);

} // namespace muster
