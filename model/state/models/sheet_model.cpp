#include "state/models/sheet_model.h"

#include "engine/base/units.h"
#include "engine/market/provider_names.h"
#include "formats/io/csv_table.h"
#include "formats/io/qt_text.h"
#include "formats/offers/inventory.h"
#include "present/words/display_text.h"
#include "present/words/offer_text.h"
#include "present/words/query_wording.h"
#include "state/models/shown_text.h"
#include "state/models/verdict_model.h"

namespace muster {
namespace {

/// A typed number in its plain spelling, so that the sheet never mixes decimal marks.
std::string plainCell(const std::string& key, std::string_view typed)
{
    const std::string cell(trimmed(typed));
    if (holdsText(key) || parseNumber(cell)) return cell;
    const WrittenNumber number(cell);
    if (number.isAmbiguous())
        refuse("{} could be {} or {}; type one of those", inQuotes(cell), exactNumber(number.withPoint.value_or(0)),
               exactNumber(number.withComma.value_or(0)));
    const auto value = number.withPoint ? number.withPoint : number.withComma;
    if (value) return exactNumber(*value);
    const Field* field = builtInField(key);
    const auto withUnit = field && !field->isMoney() ? typedNumber(cell, field->unit)
                          : key == "hours"           ? typedNumber(cell, "h")
                                                     : std::nullopt;
    return withUnit ? exactNumber(*withUnit) : cell;
}

bool namesCards(const std::string& key)
{
    return key == builtInFields()[field::Gpu].key || key == builtInFields()[field::Gpus].key;
}

/// What reading fills in for a row that names only its cards.
Sheet impliedBy(const Sheet& sheet, std::size_t row)
{
    Sheet cards{{"id"}, {{"row"}}};
    for (std::size_t column = 0; column < sheet.keys.size(); ++column) {
        if (!namesCards(sheet.keys[column])) continue;
        cards.keys.push_back(sheet.keys[column]);
        cards.rows.front().push_back(sheet.rows[row][column]);
    }
    return inventorySheet(*readInventory(cards.csv()).market);
}

/// Figures that only repeat the old cards' are emptied where other cards have other ones, which then apply.
void setCell(Sheet& sheet, std::size_t row, std::size_t column, std::string_view typed)
{
    std::vector<std::string>& cells = sheet.rows[row];
    const std::string cell = plainCell(sheet.keys[column], typed);
    if (!namesCards(sheet.keys[column]) || cells[column].empty() || cells[column] == cell) {
        cells[column] = cell;
        return;
    }
    Sheet before = impliedBy(sheet, row);
    cells[column] = cell;
    Sheet after = impliedBy(sheet, row);
    for (const FieldId id : {field::VramGb, field::ComputeCapability}) {
        const std::string& key = builtInFields()[id].key;
        const auto figure = [&](Sheet& implied) {
            const std::size_t place = implied.columnFor(key);
            return parseNumber(implied.rows.front()[place]);
        };
        const auto place = static_cast<std::size_t>(std::ranges::find(sheet.keys, key) - sheet.keys.begin());
        if (place < cells.size() && parseNumber(cells[place]) == figure(before) && figure(before) != figure(after))
            cells[place].clear();
    }
}

} // namespace

SheetModel::SheetModel(Workspace& workspace, SheetKind kind, QObject* parent)
    : QAbstractTableModel(parent), m_workspace(workspace), m_kind(std::move(kind)),
      m_sheet(workspace.document().*m_kind.member)
{
    connect(&workspace, &Workspace::documentChanged, this, &SheetModel::follow);
    describe();
}

void SheetModel::describe()
{
    m_currency = m_workspace.currency();
    m_columns.clear();
    m_totals.clear();
    for (std::size_t column = 0; column < m_sheet.keys.size(); ++column) {
        SheetColumn& described = m_columns.emplace_back(describeColumn(m_kind.part, m_sheet.keys[column], m_currency));
        const auto isStated = [&](const auto& row) { return !row[column].empty(); };
        const auto isText = [&](const auto& row) { return isStated(row) && !parseNumber(row[column]); };
        if (described.isOwn && std::ranges::any_of(m_sheet.rows, isStated))
            described.isFigure = std::ranges::none_of(m_sheet.rows, isText);
        m_totals << (column == 0 ? tr("Total") : totalText(m_kind.part, m_sheet, column, m_currency));
    }
}

bool SheetModel::saysNothing(int column) const
{
    const std::string& key = m_sheet.keys[column];
    const std::string_view usual = key == "kind" ? "owned" : key == "market" ? "on-demand" : key == "stock" ? "1" : "";
    const auto holds = [&](std::string_view text) {
        return std::ranges::count_if(m_sheet.rows, [&](const auto& row) { return row[column] == text; });
    };
    return m_kind.part == Part::Inventory && !usual.empty() && holds(usual) > 0 &&
           holds(usual) + holds("") == rowCount();
}

bool SheetModel::isConverted(const Sheet& sheet, std::size_t row, std::size_t column) const
{
    return m_columns[column].isMoney && m_currency != DisplayCurrency() && !isQuoted(sheet, row);
}

void SheetModel::convertTyped(Sheet& sheet, std::size_t row, std::size_t column) const
{
    std::string& cell = sheet.rows[row][column];
    if (const auto amount = parseNumber(cell); amount && isConverted(sheet, row, column))
        cell = exactNumber(nanoDollars(m_currency.toUsd(*amount)) / 1e9);
}

void SheetModel::follow()
{
    const Sheet& now = m_workspace.document().*m_kind.member;
    if (now == m_sheet && m_currency == m_workspace.currency()) return;
    const bool keepsShape = now.keys == m_sheet.keys && now.rows.size() == m_sheet.rows.size();
    if (!keepsShape) beginResetModel();
    m_sheet = now;
    describe();
    if (!keepsShape) endResetModel();
    if (keepsShape && rowCount() > 0) Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

bool SheetModel::change(const QString& title, const std::function<void(Sheet&)>& edit)
{
    try {
        Sheet changed = m_sheet;
        edit(changed);
        if (std::ranges::any_of(changed.rows, [](const auto& row) { return row.front().empty(); }))
            refuse("every {} needs a name", m_kind.noun.toStdString());
        m_kind.fromText(changed.csv());
        m_workspace.edit(title, [&](Document& document) { document.*m_kind.member = changed; });
    } catch (const BadRow& row) {
        // Its line is that of a file which the user never sees.
        const std::string& column = row.fault().column();
        Q_EMIT refused(
            tr("Not changed: %1.")
                .arg((column.empty() ? QString() : describeColumn(m_kind.part, column, m_currency).heading + qs(": ")) +
                     qs(row.fault().what())));
        return false;
    } catch (const InputError& error) {
        Q_EMIT refused(tr("Not changed: %1.").arg(qs(error.what())));
        return false;
    }
    Q_EMIT refused({});
    return true;
}

void SheetModel::addRow()
{
    change(tr("Add %1").arg(m_kind.noun), [&](Sheet& sheet) {
        std::vector<std::string> row{""};
        const auto isTaken = [&](const auto& other) { return folded(other.front()) == row.front(); };
        for (std::size_t number = sheet.rows.size() + 1;
             row.front().empty() || std::ranges::any_of(sheet.rows, isTaken); ++number)
            row.front() = fmt::format("{}-{}", m_kind.noun.toStdString(), number);
        row.insert(row.end(), m_kind.defaults.begin(), m_kind.defaults.end());
        row.resize(sheet.keys.size());
        sheet.rows.push_back(std::move(row));
    });
}

void SheetModel::removeRowsAt(std::vector<std::size_t> rows)
{
    std::ranges::sort(rows, std::greater());
    change(tr("Remove %1").arg(m_kind.noun), [&](Sheet& sheet) {
        for (const std::size_t row : rows) sheet.rows.erase(sheet.rows.begin() + static_cast<std::ptrdiff_t>(row));
    });
}

void SheetModel::clear(const QModelIndexList& cells)
{
    change(tr("Clear cells"), [&](Sheet& sheet) {
        for (const QModelIndex& cell : cells) setCell(sheet, cell.row(), cell.column(), {});
    });
}

void SheetModel::paste(const QString& text, const QModelIndex& corner)
{
    const std::string pasted = text.toStdString();
    change(tr("Paste"), [&](Sheet& sheet) {
        const std::vector<std::string_view> firstLine =
            split(std::string_view(trimmed(pasted)).substr(0, trimmed(pasted).find('\n')), "\t,;");
        if (firstLine.size() > 1 && std::ranges::count(firstLine, sheet.keys.front(), fieldKey) > 0) {
            sheet.append(m_kind.fromText(pasted));
            return;
        }
        std::size_t row = corner.isValid() ? corner.row() : sheet.rows.size();
        std::vector<std::size_t> columns;
        for (int column = std::max(0, corner.column()); column < columnCount(); ++column)
            if (!saysNothing(column)) columns.push_back(column);
        forEachRecord(pasted, '\t', [&](const CsvRecord& record) {
            if (record.size() > columns.size())
                refuse("the pasted cells run past the last column; copy them with their headings");
            if (row == sheet.rows.size()) sheet.rows.emplace_back(sheet.keys.size());
            for (std::size_t cell = 0; cell < record.size(); ++cell)
                setCell(sheet, row, columns[cell], unguarded(record[cell]));
            // Only the whole row tells whether its price is in a currency or term of its own.
            for (std::size_t cell = 0; cell < record.size(); ++cell) convertTyped(sheet, row, columns[cell]);
            ++row;
            return true;
        });
    });
}

QVariant SheetModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) return {};
    if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
    const std::string& cell = m_sheet.rows[index.row()][index.column()];
    const SheetColumn& column = m_columns[index.column()];
    const std::optional<double> number = column.isFigure ? parseNumber(cell) : std::nullopt;
    const bool converts = number && isConverted(m_sheet, index.row(), index.column());
    const double shown = converts ? m_currency.fromUsd(*number) : number.value_or(0);
    if (role == Qt::EditRole) return qs(converts ? shortNumber(shown) : cell);
    const bool isAsQuoted = number && column.isMoney && isQuoted(m_sheet, index.row());
    if (role == Qt::ToolTipRole && isAsQuoted) return tr("In the row's own currency and term");
    if (role == Qt::ToolTipRole && cell.size() > 30) return toolTipOf(qs(cell));
    if (role != Qt::DisplayRole) return {};
    if (m_sheet.keys[index.column()] == "provider" && !cell.empty()) return qs(printable(providerName(cell)));
    if (m_kind.part == Part::Workload && m_sheet.keys[index.column()] == "name") return qs(briefJobName(cell));
    if (!number) return qs(cell.empty() ? "\u2013" : printable(cell));
    if (column.isMoney && !isAsQuoted) return qs(groupedNumber(shown, shown == 0 || shown >= 0.1 ? 3 : 4));
    return qs((shown == std::floor(shown) && !column.isOwn ? groupedNumber(shown)
               : m_kind.part == Part::Workload             ? amountText(shown)
                                                           : shortNumber(shown)) +
              (isAsQuoted ? " as quoted" : ""));
}

bool SheetModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != Qt::EditRole) return false;
    // A converted amount that is left as it was shown must not drift.
    if (value.toString() == data(index, role).toString()) return true;
    return change(tr("Edit %1").arg(m_kind.noun), [&](Sheet& sheet) {
        setCell(sheet, index.row(), index.column(), value.toString().toStdString());
        convertTyped(sheet, index.row(), index.column());
    });
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    const SheetColumn& column = m_columns[section];
    if (role == Qt::TextAlignmentRole) return {(column.isFigure ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter};
    if (role == TotalRole) return m_totals[section];
    return role == Qt::DisplayRole ? column.heading : role == Qt::ToolTipRole ? toolTipOf(column.help) : QVariant();
}

Qt::ItemFlags SheetModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | (index.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

} // namespace muster
