#include "formats/import/conversion.h"

#include "engine/base/words.h"
#include "engine/hardware/gpu_models.h"
#include "engine/hardware/instance_types.h"
#include "engine/market/job.h"
#include "engine/market/provider_names.h"
#include "engine/query/query.h"
#include "formats/import/cells.h"
#include "formats/import/dates.h"
#include "formats/import/mapped_rows.h"
#include "formats/import/unread_columns.h"
#include "formats/io/csv_table.h"
#include "formats/offers/regions.h"

#include <QTimeZone>

#include <algorithm>
#include <set>

namespace muster {
namespace {

/// From what the row is: 8xH100-SXM, or 16vcpu-64gb.
std::string madeName(const ReadRow& row, ImportKind kind)
{
    if (!row.text("instance_type").empty()) return row.text("instance_type");
    const auto figure = [&](std::string_view key, std::string_view unit) {
        return row.number(key) > 0 ? shortNumber(row.number(key)) + std::string(unit) : "";
    };
    const std::string words = row.text("gpu").empty() ? figure("vcpus", "vcpu ") + figure("ram_gb", "gb")
                                                      : figure("gpus", "x") + replaced(row.text("gpu"), " GB", "GB");
    const std::vector<std::string_view> parts = split(words, " ()");
    return (kind == ImportKind::Offers || kind == ImportKind::Running) && !parts.empty()
               ? joined({parts.begin(), parts.end()}, "-")
               : std::string(kindNoun(kind));
}

/// A price list is no marketplace: it has no cheap tail to drop, and no stock of one.
bool isPriceList(const RawTable& table, const Mapping& mapping)
{
    return mapping.kind == ImportKind::Offers && !hasOwnHeadings(table) && !mapping.columnFilling("host") &&
           !mapping.columnFilling("machine");
}

/// Each row's day. A row that states none is of the newest, and without a column of days all are null.
std::vector<QDate> daysOfRows(const RawTable& table, const Mapping& mapping)
{
    std::vector<QDate> days(table.rows().size());
    const auto column = mapping.columnFilling("date");
    if (!column || days.empty()) return days;
    std::ranges::transform(table.rows(), days.begin(),
                           [&](const RawRow& row) { return dateIn(table.cell(row, *column)); });
    const QDate newest = std::ranges::max(days);
    std::ranges::replace(days, QDate(), newest);
    return days;
}

/// `amazon` is `aws`, which knows its types' architecture.
std::string usualProvider(const std::string& name)
{
    for (const std::string& key : knownProviders())
        if (!name.empty() && folded(name) == traitsOf(key).otherName) return key;
    return name;
}

class Converter {
public:
    Converter(const RawTable& table, const Mapping& mapping)
        : m_table(table), m_mapping(mapping), m_conditions(table, mapping), m_reader(table, mapping, m_result),
          m_nameKey(mapping.kind == ImportKind::Workload ? "name" : "id")
    {
    }

    /// The rows of that day.
    Conversion convert(const std::vector<QDate>& days, QDate day, const std::stop_token& stop) &&
    {
        for (const RawRow& row : m_table.rows()) {
            throwIfStopped(stop);
            if (isRemark(row)) {
                m_conditions.takeRemark(joined(row.cells, ""));
                m_reader.takeRemark(joined(row.cells, ""));
            }
            // The titles of joined sheets are on no line.
            const bool isAside = days[m_result.rows.size()] != day || row.line == 0 || m_table.isFiller(row);
            RowOutcome& outcome = m_result.rows.emplace_back(RowOutcome{.isAside = isAside});
            if (!isAside) add(row, outcome);
        }
        nameRows();
        writeSheet();
        if (day.isValid()) m_result.time = day.startOfDay(QTimeZone::utc()).toSecsSinceEpoch();
        if (std::ranges::count(days, day) < std::ssize(days))
            m_result.notes.push_back(fmt::format("the offers are those of {}, and the earlier days are history",
                                                 day.toString(Qt::ISODate).toStdString()));
        if (const RawRow* other = m_table.otherTable())
            m_result.notes.push_back(fmt::format("the table under the headings in row {} was not read", other->line));
        for (const auto& notes : {m_table.grid()->notes, m_conditions.notes(), m_reader.notes()})
            m_result.notes.insert(m_result.notes.end(), notes.begin(), notes.end());
        return std::move(m_result);
    }

private:
    void add(const RawRow& row, RowOutcome& outcome)
    {
        try {
            outcome.isAside = true;
            checkIsData(row);
            outcome.isAside = false;
            const std::size_t headings = m_table.grid()->rows[m_table.headingRow()].cells.size();
            if (std::any_of(row.cells.begin() + static_cast<std::ptrdiff_t>(std::min(headings, row.cells.size())),
                            row.cells.end(), [](const std::string& cell) { return !cell.empty(); }))
                throw BadValue("", "it has more cells than there are headings; put quotes around a value that holds "
                                   "the separator");
            const RowConditions::Reading conditions = m_conditions.read(row);
            // An offer or a machine stays, with no stock, so that the user sees why it is not used.
            outcome.isAside = conditions.stated.holds == false &&
                              (m_mapping.kind == ImportKind::Running || m_mapping.kind == ImportKind::Workload);
            if (outcome.isAside) throw BadValue("", conditions.whyNot);
            std::vector<ReadRow> machines = m_reader.read(row, conditions);
            for (ReadRow& read : machines) {
                if (m_mapping.kind == ImportKind::Workload)
                    turnGpuIntoQuery(read);
                else
                    addImplied(read);
                check(read);
            }
            outcome.quotes = machines.front().quotes;
            for (ReadRow& read : machines) outcome.made = outcome.made.value_or(placeOf(std::move(read)));
        } catch (const BadValue& fault) {
            const std::string heading = fault.column().empty() ? "" : m_reader.headingOf(fault.column());
            outcome.fault = fault.what();
            if (!heading.empty()) outcome.faultColumn = m_table.columnHeaded(heading);
            if (outcome.isAside && m_mapping.kind != ImportKind::Offers)
                m_result.notes.push_back(fmt::format("row {} was left out: {}", row.line, fault.what()));
            else
                m_result.skipped.add(fmt::format("row {}", row.line),
                                     BadValue(heading.empty() ? "" : inQuotes(heading), fault.what()));
        }
    }

    /// A job has no column for its model of GPU, which is one more demand on where it runs.
    void turnGpuIntoQuery(ReadRow& read) const
    {
        const std::string cell = read.text("gpu");
        read.texts.erase("gpu");
        const bool wantsNone = isAmong(folded(cell), "no none cpu");
        if (wantsNone && !m_mapping.columnFilling("gpus")) read.numbers.erase("gpus");
        if (cell.empty() || wantsNone || isAmong(folded(cell), "any yes")) return;
        const std::string choices = replaced(cell, " or ", "/");
        std::vector<std::string> models;
        for (const std::string_view model : split(choices, "/,")) models.push_back(queryValue(trimmed(model)));
        const std::string query =
            models.size() == 1 ? "gpu = " + models.front() : "gpu in [" + joined(models, ", ") + "]";
        const std::string where = read.text("where");
        read.texts["where"] = query + (where.empty() ? "" : " and (" + where + ")");
    }

    /// The mapping's provider, the place's country, and the instance type where the row is named by one.
    void addImplied(ReadRow& read) const
    {
        if (!m_provider.empty()) read.texts.try_emplace("provider", m_provider);
        const std::string provider = providerKey(read.text("provider"));
        if (const std::string country = placeCountry(provider, read.text("region")); !country.empty())
            read.texts.try_emplace("country", country);
        if (m_isPriceList && typeFacts(provider, read.text("id")).cpuArch == "arm64")
            read.texts.try_emplace("instance_type", read.text("id"));
    }

    void checkIsData(const RawRow& row) const
    {
        const std::string& first = *std::ranges::find_if_not(row.cells, &std::string::empty);
        if (namesTotal(first)) throw BadValue("", "it is a row of totals");
        // A machine may have nothing but its name.
        if (isRemark(row) && m_table.headings().size() > 1 &&
            (contains(first, " ") || m_mapping.kind == ImportKind::Offers))
            throw BadValue("", "it has one cell only, like a remark");
    }

    /// Refuses here, where the row's number is known, what Muster's own reader would.
    void check(const ReadRow& row)
    {
        if (m_mapping.kind == ImportKind::Workload) {
            const Job job = checkedJob("job", "", [&](std::string_view key) { return row.number(key); }, {});
            if (!job.fault.empty()) throw BadValue("", job.fault);
            try {
                parseQuery(row.text("where"));
            } catch (const QueryError& error) {
                throw BadValue("where", error.what());
            }
            return;
        }
        if (const double count = row.number("count"); count < 1 || count > std::floor(count))
            throw BadValue("count", exactNumber(count) + " is not a whole number from 1");
        m_checker.discardRow();
        for (const auto& [key, text] : row.texts) m_checker.setText(m_checker.fieldFor(key), text);
        for (const auto& [key, number] : row.numbers) m_checker.setNumber(m_checker.fieldFor(key), number);
        for (const RowPrice& quote : row.quotes) {
            m_checker.discardRow();
            m_checker.setNumber(field::Price, quote.amount);
        }
    }

    /// Cards of one model join the machine before them, until a card's number comes again.
    std::size_t placeOf(ReadRow row)
    {
        const std::string card = row.text("card");
        row.texts.erase("card");
        const bool isSameBox = !m_rows.empty() && m_rows.back().text("id") == row.text("id");
        if (!isSameBox || card.empty() || m_cards.contains(card)) {
            m_cards.clear();
            m_boxStart = m_rows.size();
        }
        m_cards.insert(card);
        for (std::size_t place = m_boxStart; place < m_rows.size(); ++place) {
            ReadRow& machine = m_rows[place];
            if (machine.text("gpu") != row.text("gpu") ||
                knownOr(machine.number("vram_gb"), 0) != knownOr(row.number("vram_gb"), 0))
                continue;
            machine.numbers["gpus"] = machine.number("gpus") + row.number("gpus");
            if (const auto watts = m_mapping.columnFilling("watts");
                watts && m_mapping.columns[*watts].target == "gpu_watts")
                machine.numbers["watts"] = machine.number("watts") + row.number("watts");
            return place;
        }
        m_rows.push_back(std::move(row));
        return m_rows.size() - 1;
    }

    /// A running instance keeps a repeated name, since that ties it to the offer whose stock it uses.
    void nameRows()
    {
        const auto fullName = [&](const ReadRow& row, const std::string& name) {
            if (m_mapping.kind != ImportKind::Offers) return folded(name);
            const std::string market = !row.quotes.empty() && row.quotes.front().isSpot ? "spot" : row.text("market");
            // A row with two prices takes its name in every market.
            const bool isSetApart = !m_mapping.columnFilling("spot_price") &&
                                    !m_mapping.columnFilling("purchase_price") && market != "on-demand";
            return folded(fmt::format("{}\n{}\n{}", row.text("provider"), isSetApart ? market : "", name));
        };
        std::set<std::string> taken;
        std::vector<ReadRow*> unnamed;
        for (ReadRow& row : m_rows) {
            const std::string name = row.text(m_nameKey);
            if (name.empty() || (!taken.insert(fullName(row, name)).second && m_mapping.kind != ImportKind::Running))
                unnamed.push_back(&row);
        }
        std::map<std::string, int> lastNumbers;
        for (ReadRow* row : unnamed) {
            const std::string stem =
                row->text(m_nameKey).empty() ? madeName(*row, m_mapping.kind) : row->text(m_nameKey);
            int& number = lastNumbers[fullName(*row, stem)];
            std::string& name = row->texts[m_nameKey];
            do {
                name = ++number == 1 && stem != kindNoun(m_mapping.kind) ? stem : fmt::format("{}-{}", stem, number);
            } while (!taken.insert(fullName(*row, name)).second);
        }
    }

    void writeSheet()
    {
        m_result.sheet.keys = {m_nameKey};
        if (m_mapping.kind == ImportKind::Offers) m_result.sheet.columnFor("price");
        std::vector<std::size_t> starts;
        for (ReadRow& row : m_rows) {
            starts.push_back(m_result.sheet.rows.size());
            if (m_isPriceList) row.texts.try_emplace("kind", "catalog");
            if (row.quotes.empty()) write(row);
            for (const RowPrice& quote : row.quotes) write(withQuote(row, quote));
        }
        for (RowOutcome& outcome : m_result.rows)
            if (outcome.made) outcome.made = starts[*outcome.made];
    }

    ReadRow withQuote(ReadRow row, const RowPrice& quote)
    {
        if (quote.isSpot && row.text("market") == "reserved") row.numbers.erase("min_hours");
        if (quote.isSpot) row.texts["market"] = "spot";
        const bool isPurchase = isKnown(quote.purchasePrice);
        if (isPurchase) {
            row.texts["market"] = "purchase";
            row.numbers["setup_fee"] = knownOr(row.number("setup_fee"), 0) + quote.purchasePrice;
            row.numbers.erase("min_hours");
        }
        if (marketName(row.text("market")) != "purchase") row.numbers.erase("resale");
        if (!quote.terms.isComplete()) return row;
        // Muster's columns have the hour and the month, of which other periods are whole parts or multiples.
        const bool isMonthly = quote.terms.period == PricePeriod::Month;
        const bool isForGpu = quote.terms.chargedFor == ChargedFor::Gpu;
        const double hours = hoursIn(quote.terms.period.value_or(PricePeriod::Hour));
        row.numbers["price"] = isMonthly ? quote.amount : quote.amount / hours;
        if (quote.terms.currency != "USD") row.texts["currency"] = quote.terms.currency;
        const bool isRentedLong = hours > 1 && m_mapping.kind == ImportKind::Offers && !isPurchase;
        if (isRentedLong && !isKnown(row.number("min_hours"))) {
            if (m_mapping.billsWholePeriod)
                row.numbers["min_hours"] = *m_mapping.billsWholePeriod ? hours : 1;
            else
                m_result.openPeriod = quote.terms.period;
        }
        if (isRentedLong && !isMonthly && m_mapping.billsWholePeriod != false)
            row.numbers.try_emplace("billing_step_hours", hours);
        if (isMonthly || isForGpu)
            row.texts["price_per"] = std::string(isForGpu ? "gpu-" : "") + (isMonthly ? "month" : "hour");
        return row;
    }

    void write(const ReadRow& row)
    {
        Sheet& sheet = m_result.sheet;
        sheet.rows.emplace_back(sheet.keys.size());
        const auto put = [&](const std::string& key, const std::string& text) {
            const std::size_t column = sheet.columnFor(key);
            sheet.rows.back()[column] = text;
        };
        for (const auto& [key, text] : row.texts) put(key, text);
        for (const auto& [key, number] : row.numbers)
            if (isKnown(number)) put(key, unmistakable(number));
    }

    const RawTable& m_table;
    const Mapping& m_mapping;
    const bool m_isPriceList = isPriceList(m_table, m_mapping);
    const std::string m_provider = usualProvider(m_mapping.provider);
    Conversion m_result;
    RowConditions m_conditions;
    MappedRows m_reader;
    std::string m_nameKey;
    MarketBuilder m_checker;
    std::vector<ReadRow> m_rows;
    /// Of the box whose cards are being read.
    std::set<std::string> m_cards;
    std::size_t m_boxStart = 0;
};

} // namespace

double RowPrice::hourly() const
{
    if (!terms.chargedFor || !terms.period) return unknown;
    return amount * (terms.chargedFor == ChargedFor::Gpu ? gpus : 1) / hoursIn(*terms.period);
}

Conversion converted(const RawTable& table, const Mapping& mapping, const std::stop_token& stop)
{
    const std::vector<QDate> days = daysOfRows(table, mapping);
    return Converter(table, mapping).convert(days, days.empty() ? QDate() : std::ranges::max(days), stop);
}

std::vector<Conversion> earlierDays(const RawTable& table, const Mapping& mapping, const std::stop_token& stop)
{
    constexpr std::size_t mostDays = 90;
    const std::vector<QDate> days = daysOfRows(table, mapping);
    const std::set<QDate, std::greater<>> distinct(days.begin(), days.end());
    std::vector<Conversion> earlier;
    for (const QDate day : distinct) {
        if (day == *distinct.begin() || earlier.size() == mostDays) continue;
        earlier.push_back(Converter(table, mapping).convert(days, day, stop));
        earlier.back().rows = {};
    }
    return earlier;
}

double itemsIn(const Sheet& sheet, ImportKind kind)
{
    double items = 0;
    for (std::size_t row = 0; row < sheet.rows.size(); ++row)
        items += kind == ImportKind::Offers
                     ? 1
                     : parseNumber(sheet.cell(row, kind == ImportKind::Inventory ? "stock" : "count")).value_or(1);
    return items;
}

} // namespace muster
