#pragma once

#include "state/offer_model.h"

#include <QTableView>

namespace muster {

/// Which of the table's columns are on show, in what order and how wide. The choice is remembered.
class OfferColumns {
public:
    OfferColumns(QTableView& table, const OfferModel& model);

    /// From left to right.
    std::vector<FieldId> shown() const;
    void fillMenu(QMenu& menu);
    void reset();
    void arrange();
    void fit();

private:
    void spread();

    QTableView& m_table;
    const OfferModel& m_model;
    QStringList m_keys;
};

} // namespace muster
