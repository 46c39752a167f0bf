#include "widgets/report_table.h"

#include "widgets/parts.h"

namespace muster {

ReportTable::ReportTable(std::string_view name, const QString& spokenName) : m_model(new TableModel(this))
{
    configureTable(*named(this, name, spokenName));
    setModel(m_model);
}

void ReportTable::setTable(Table table, std::shared_ptr<const void> owner)
{
    m_model->setTable(std::move(table), std::move(owner));
    resizeColumnsToContents();
}

} // namespace muster
