#pragma once

#include "state/table_model.h"

#include <QTableView>

namespace muster {

/// A read-only view of a report table, with columns as wide as their content.
class ReportTable : public QTableView {
public:
    ReportTable(std::string_view name, const QString& spokenName);
    void setTable(Table table, std::shared_ptr<const void> owner = nullptr);

private:
    TableModel* m_model;
};

} // namespace muster
