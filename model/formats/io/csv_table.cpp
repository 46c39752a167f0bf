#include "formats/io/csv_table.h"

#include "engine/base/limits.h"
#include "engine/market/currencies.h"

#include <utility>

namespace muster {
namespace {

constexpr std::size_t linesAboveHeader = 100;
constexpr std::size_t bytesAboveHeader = 1 << 20;
constexpr std::size_t linesForEvidence = 5000;

bool looksLikeFormula(std::string_view text)
{
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && contains("=+-@\t\r", text.substr(first, 1));
}

/// A sum or a remark under a table would otherwise become a machine.
void checkIsData(const CsvRecord& row, std::size_t columns)
{
    if (row.size() == 1 && columns > 2)
        throw BadValue("", "it has one cell only, like a remark; remove it, or add its separators");
    if (namesTotal(row.firstFilled())) throw BadValue("", "it is a row of totals; remove it");
}

/// An amount may carry the sign or code of the currency that its row names.
std::string_view withoutCurrency(std::string_view cell, std::string_view currency)
{
    const std::size_t first = cell.find_first_of("-0123456789");
    const std::size_t last = cell.find_last_of("0123456789");
    if (currency.empty() || last == std::string_view::npos) return cell;
    const auto names = [&](std::string_view sign) {
        const std::string code = sign.find_first_of(" /(.,") == std::string_view::npos ? currencyCode(sign) : "";
        return !code.empty() && code == currencyCode(currency);
    };
    if (names(trimmed(cell.substr(0, first)))) return cell.substr(first);
    return names(trimmed(cell.substr(last + 1))) ? cell.substr(0, last + 1) : cell;
}

} // namespace

bool namesTotal(std::string_view cell)
{
    if (cell.size() > 12 || std::ranges::none_of(cell, [](char letter) { return letter == 'l' || letter == 'L'; }))
        return false;
    const std::string label = fieldKey(replaced(cell, ':', ' '));
    return label == "total" || label == "totals" || label == "subtotal" || label == "grand_total";
}

bool holdsText(const std::string& key)
{
    const auto firstFields = std::span(builtInFields()).first(field::FirstOwn);
    return key == "name" ||
           std::ranges::any_of(firstFields, [&](const Field& field) { return field.key == key && !field.isNumber(); });
}

CsvTable::CsvTable(std::string_view text, const std::vector<Keys>& choices) : m_text(text)
{
    if (trimmed(text).empty()) refuse("it is empty");
    std::string nearest;
    if (!findHeader(choices, nearest))
        throw NoHeadings(fmt::format("no row has the column headings {}{}", joined(choices.front(), " and "), nearest));
    while (m_keys.back().empty()) m_keys.pop_back();
    // The rest is room for Muster's own fields and what its reports add.
    if (m_keys.size() > 2 * limits::columns) refuse("it has more than the limit of {} columns", limits::columns);
    for (const std::string& key : m_keys)
        if (!key.empty() && std::ranges::count(m_keys, key) > 1)
            refuse("line {}: the column {} appears twice", m_headerLine, inQuotes(key));
    for (std::size_t index = 0; index < m_keys.size(); ++index)
        if (!holdsText(m_keys[index])) m_numberColumns.push_back(index);
}

bool CsvTable::findHeader(const std::vector<Keys>& choices, std::string& nearest)
{
    std::size_t widest = 1;
    for (const char separator : {',', ';', '\t', '|'}) {
        const auto consider = [&](const CsvRecord& record) {
            Keys keys;
            for (std::size_t column = 0; column < record.size(); ++column)
                keys.push_back(fieldKey(unguarded(record[column])));
            const auto has = [&](const std::string& key) { return std::ranges::count(keys, key) > 0; };
            if (std::ranges::any_of(choices, [&](const Keys& wanted) { return std::ranges::all_of(wanted, has); })) {
                std::tie(m_keys, m_separator, m_headerLine) = std::tuple(keys, separator, record.line);
            } else if (keys.size() > widest) {
                widest = keys.size();
                nearest = fmt::format("; line {} has {}", record.line, inQuotes(joined(keys, ", ")));
            }
            return m_keys.empty() && record.line < linesAboveHeader;
        };
        try {
            forEachRecord(m_text.substr(0, bytesAboveHeader), separator, consider);
        } catch (const InputError& error) {
            // Quotes that suit one separator look broken under another.
            if (nearest.empty()) nearest = std::string("; ") + error.what();
        }
        if (!m_keys.empty()) return true;
    }
    return false;
}

std::size_t CsvTable::column(std::string_view key) const
{
    const auto found = std::ranges::find(m_keys, key);
    return found == m_keys.end() ? absent : static_cast<std::size_t>(found - m_keys.begin());
}

std::size_t CsvTable::likelyRows() const
{
    const std::string_view start = m_text.substr(0, 1 << 16);
    return std::min(m_text.size() / m_keys.size(),
                    (1 + std::ranges::count(start, '\n')) * m_text.size() / start.size() * 9 / 8);
}

void CsvTable::checkSize(MarketSize before, const std::function<bool(const std::string&)>& isRead) const
{
    std::size_t lines = 1;
    for (const char end : {'\n', '\r'}) {
        std::size_t ends = 0;
        for (std::size_t at = m_text.find(end); at != std::string_view::npos && ends <= limits::offers; ++ends)
            at = m_text.find(end, at + 1);
        lines = std::max(lines, ends);
    }
    if (before.surelyHolds(lines, m_keys.size())) return;

    constexpr std::size_t rowsPerCheck = 10'000;
    std::vector<char> isFilled(m_keys.size());
    Keys filled;
    std::size_t rows = 0;
    forEachRecord(m_text, m_separator, [&](const CsvRecord& row) {
        if (row.line <= m_headerLine) return true;
        for (std::size_t index = 0; index < std::min(row.size(), m_keys.size()); ++index)
            if (isFilled[index] == 0 && !row[index].empty()) {
                isFilled[index] = 1;
                if (isRead(m_keys[index])) filled.push_back(m_keys[index].empty() ? unnamedKey(index) : m_keys[index]);
            }
        if (++rows == rowsPerCheck) before.add(std::exchange(rows, 0), std::exchange(filled, {}));
        return true;
    });
    before.add(rows, filled);
}

void CsvTable::forEachRow(const std::function<void(const CsvRecord&)>& read, const std::stop_token& stop)
{
    const auto visit = [&](const CsvRecord& row) {
        throwIfStopped(stop);
        if (row.line <= m_headerLine) return true;
        try {
            if (!m_allowsExtraCells && !row.firstFilled(m_keys.size()).empty())
                throw BadValue(
                    "",
                    fmt::format("it has {} cells under {} headings; put quotes around a value that holds the separator",
                                row.size(), m_keys.size()));
            if (!m_takesEveryRow) checkIsData(row, m_keys.size());
            read(row);
        } catch (const BadValue& fault) {
            m_skipped.add(fmt::format("line {}", row.line), fault);
        }
        return true;
    };
    forEachRecord(m_text, m_separator, visit, m_numberColumns);
}

DecimalMark CsvTable::decimalMark()
{
    if (m_decimalMark) return *m_decimalMark;
    std::array<std::size_t, 3> votes{};
    forEachRecord(m_text, m_separator, [&](const CsvRecord& row) {
        for (const std::size_t index : m_numberColumns)
            if (row.line > m_headerLine && row[index].find_first_of(".,") != std::string_view::npos)
                ++votes[static_cast<std::size_t>(WrittenNumber(row[index]).evidence())];
        return row.line < linesForEvidence && votes[1] + votes[2] < 200;
    });
    m_decimalMark = (votes[1] > 0) == (votes[2] > 0) ? DecimalMark::Unstated
                    : votes[1] > 0                   ? DecimalMark::Point
                                                     : DecimalMark::Comma;
    return *m_decimalMark;
}

double CsvTable::writtenNumber(const CsvRecord& row, std::size_t column)
{
    const std::string_view cell = row[column];
    if (cell.empty()) return unknown;
    const bool couldBeThousands = cell.size() > 4 && cell[cell.size() - 4] == '.' && cell.front() != '0';
    if (isKnown(row.plainNumber(column)) && (!couldBeThousands || decimalMark() == DecimalMark::Point))
        return row.plainNumber(column);
    if (meansUnknown(trimmed(cell))) return unknown;

    const WrittenNumber written(withoutCurrency(unguarded(cell), row[this->column("currency")]));
    if (written.isAmbiguous() && decimalMark() == DecimalMark::Unstated) {
        const bool isPrice = contains(m_keys[column], "price");
        const bool suitsPoint = contains(cell, ".") ? m_separator != ';' : m_separator == ',' && !isPrice;
        if (!suitsPoint)
            throw BadValue(
                m_keys[column],
                fmt::format("{} could be {} or {}; write it with no thousands separator, and not with three decimals",
                            inQuotes(cell), exactNumber(written.withPoint.value_or(0)),
                            exactNumber(written.withComma.value_or(0))));
    }
    const auto value = !written.withPoint || (written.isAmbiguous() && decimalMark() == DecimalMark::Comma)
                           ? written.withComma
                           : written.withPoint;
    if (!value)
        throw BadValue(m_keys[column],
                       inQuotes(cell) + (contains(m_keys[column], "price")
                                             ? " is not an amount in US dollars, nor in the row's currency"
                                             : " is not a number"));
    return *value;
}

std::optional<std::string> CsvTable::respeltNumber(std::string_view cell)
{
    if (cell.size() > 40 || cell.find_first_of(",.$") == std::string_view::npos) return std::nullopt;
    const bool usesComma = decimalMark() == DecimalMark::Comma;
    if (!usesComma && cell.find_first_of(",$") == std::string_view::npos) return std::nullopt;
    const WrittenNumber written(cell);
    const auto value = usesComma ? written.withComma : written.withPoint;
    return value ? std::optional(exactNumber(*value)) : std::nullopt;
}

std::string unnamedKey(std::size_t column) { return fmt::format("column_{}", column + 1); }

std::string guardedFromFormula(std::string_view text)
{
    return (looksLikeFormula(text) ? "'" : "") + std::string(text);
}

std::string_view unguarded(std::string_view cell)
{
    return cell.starts_with('\'') && looksLikeFormula(cell) ? cell.substr(1) : cell;
}

} // namespace muster
