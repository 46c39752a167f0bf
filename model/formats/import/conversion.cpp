#include "formats/import/conversion.h"

#include "engine/base/words.h"
#include "engine/market/gpu_models.h"
#include "engine/market/job.h"
#include "engine/market/provider_names.h"
#include "formats/import/cells.h"
#include "formats/import/guessing.h"
#include "formats/import/mapped_rows.h"
#include "formats/io/csv_table.h"
#include "formats/offers/regions.h"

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

std::vector<std::size_t> feeColumns(const Mapping& mapping)
{
    const auto namesFee = [](const std::string& word) { return isAmong(word, "fee fees setup surcharge deposit"); };
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < mapping.columns.size() && mapping.kind == ImportKind::Offers; ++column)
        if (const ColumnMapping& each = mapping.columns[column];
            each.target == target::ignore && std::ranges::any_of(lowerWords(each.heading), namesFee))
            columns.push_back(column);
    return columns;
}

class Converter {
public:
    Converter(const RawTable& table, const Mapping& mapping)
        : m_table(table), m_mapping(mapping), m_reader(table, mapping, m_result),
          m_nameKey(mapping.kind == ImportKind::Workload ? "name" : "id")
    {
    }

    Conversion convert(const std::stop_token& stop) &&
    {
        for (const RawRow& row : m_table.rows()) {
            throwIfStopped(stop);
            RowOutcome& outcome = m_result.rows.emplace_back();
            outcome.isAside = m_table.isFiller(row);
            if (!outcome.isAside) add(row, outcome);
        }
        nameRows();
        writeSheet();
        std::ranges::copy(m_reader.notes(), std::back_inserter(m_result.notes));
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
            ReadRow read = m_reader.read(row);
            if (!m_mapping.provider.empty() && m_mapping.kind != ImportKind::Workload)
                read.texts.try_emplace("provider", m_mapping.provider);
            if (m_mapping.kind != ImportKind::Workload && read.text("country").empty())
                if (const std::string country = placeCountry(providerKey(read.text("provider")), read.text("region"));
                    !country.empty())
                    read.texts["country"] = country;
            check(read);
            noteFees(row, read);
            outcome.quotes = read.quotes;
            outcome.made = placeOf(std::move(read));
        } catch (const BadValue& fault) {
            const std::string heading = fault.column().empty() ? "" : inQuotes(m_reader.headingOf(fault.column()));
            outcome.fault = fault.what();
            if (!fault.column().empty()) outcome.faultColumn = m_table.columnHeaded(m_reader.headingOf(fault.column()));
            if (outcome.isAside && m_mapping.kind != ImportKind::Offers)
                m_result.notes.push_back(fmt::format("row {} was left out: {}", row.line, fault.what()));
            else
                m_result.skipped.add(fmt::format("row {}", row.line), BadValue(heading, fault.what()));
        }
    }

    /// Muster has no field for a fee, so a total would lack it without a word.
    void noteFees(const RawRow& row, ReadRow& read)
    {
        for (const std::size_t column : m_feeColumns) {
            const std::string_view fee = m_table.cell(row, column);
            const std::string heading = inQuotes(m_mapping.columns[column].heading);
            if (fee.find_first_of("123456789") == std::string_view::npos) continue;
            // A caveat comes up only where its offer is picked, but only a price list's offers have one.
            if (m_isPriceList) {
                std::string& caveat = read.texts["caveat"];
                caveat += fmt::format("{}Its {} of {} is not in the total, so add it yourself.",
                                      caveat.empty() ? "" : " ", heading, fee);
            } else if (const std::string note = heading + " is in no total, so add it yourself";
                       std::ranges::count(m_result.notes, note) == 0) {
                m_result.notes.push_back(note);
            }
        }
    }

    void checkIsData(const RawRow& row) const
    {
        const auto isFilled = [](const std::string& cell) { return !cell.empty(); };
        const std::string& first = *std::ranges::find_if(row.cells, isFilled);
        if (namesTotal(first)) throw BadValue("", "it is a row of totals");
        for (const char* heading : {"status", "state"})
            if (const auto column = m_table.columnHeaded(heading);
                column && m_mapping.kind == ImportKind::Running &&
                isAmong(folded(m_table.cell(row, *column)), "stopped exited terminated deleted deallocated offline"))
                throw BadValue("", fmt::format("it is {}", folded(m_table.cell(row, *column))));
        // A machine may have nothing but its name.
        if (std::ranges::count_if(row.cells, isFilled) == 1 && m_table.headings().size() > 1 &&
            (contains(first, " ") || m_mapping.kind == ImportKind::Offers))
            throw BadValue("", "it has one cell only, like a remark");
    }

    /// Refuses here, where the row's number is known, what Muster's own reader would.
    void check(const ReadRow& row)
    {
        if (m_mapping.kind == ImportKind::Workload) {
            const Job job = checkedJob("job", "", [&](std::string_view key) { return row.number(key); }, {});
            if (!job.fault.empty()) throw BadValue("", job.fault);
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
            const bool isSpot = !row.quotes.empty() && row.quotes.front().isSpot && m_mapping.columnFilling("market");
            return folded(m_mapping.kind == ImportKind::Offers
                              ? fmt::format("{}\n{}\n{}", row.text("provider"), isSpot, name)
                              : name);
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
        if (quote.isSpot) row.texts["market"] = "spot";
        if (!quote.terms.isComplete()) return row;
        // Muster's columns have the hour and the month, of which other periods are whole parts or multiples.
        const bool isMonthly = quote.terms.period == PricePeriod::Month;
        const bool isForGpu = quote.terms.chargedFor == ChargedFor::Gpu;
        const double hours = hoursIn(quote.terms.period.value_or(PricePeriod::Hour));
        row.numbers["price"] = isMonthly ? quote.amount : quote.amount / hours;
        if (quote.terms.currency != "USD") row.texts["currency"] = quote.terms.currency;
        if (hours > 1 && m_mapping.kind == ImportKind::Offers && !isKnown(row.number("min_hours"))) {
            if (m_mapping.billsWholePeriod)
                row.numbers["min_hours"] = *m_mapping.billsWholePeriod ? hours : 1;
            else
                m_result.openPeriod = quote.terms.period;
        }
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
    const std::vector<std::size_t> m_feeColumns = feeColumns(m_mapping);
    Conversion m_result;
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
    return Converter(table, mapping).convert(stop);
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
