#include "formats/io/csv_records.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"

#include <csv.h>

#include <future>

namespace muster {
namespace {

constexpr std::size_t firstChunkBytes = 1 << 12;
constexpr std::size_t chunkBytes = 1 << 18;

struct Batch {
    struct Record {
        std::size_t cellsEnd;
        std::size_t line;
    };
    std::string bytes;
    std::vector<std::size_t> cellEnds;
    std::vector<Record> records;
    /// Met after these records.
    std::string fault;
};

class Splitter {
public:
    Splitter(std::string_view text, char separator) : m_rest(text)
    {
        csv_init(&m_parser, options);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
        csv_set_blk_size(&m_parser, 1 << 16);
    }
    ~Splitter() { csv_free(&m_parser); }
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;

    bool isFinished() const { return m_isFinished; }

    /// The records that end within the next bytes.
    Batch next(std::size_t bytes)
    {
        std::string_view chunk = m_rest.substr(0, bytes);
        m_rest.remove_prefix(chunk.size());
        m_batch.bytes.reserve(m_batch.bytes.size() + chunk.size());
        bool isSound = true;
        while (!chunk.empty() && isSound) {
            chunk.remove_prefix(parse(chunk));
            isSound = chunk.empty() || passStrayQuote(chunk);
        }
        if (!isSound || (m_rest.empty() && csv_fini(&m_parser, onCell, onRecord, this) != 0))
            m_batch.fault = fmt::format("line {}: a quote is opened and never closed", m_line);
        else if (m_batch.cellEnds.size() - m_cellsEnd > 64 * limits::columns)
            m_batch.fault = fmt::format("line {} has more than the limit of {} columns", m_line, limits::columns);
        m_isFinished = m_rest.empty() || !m_batch.fault.empty();

        Batch unfinished{m_batch.bytes.substr(m_bytesEnd)};
        for (std::size_t cell = m_cellsEnd; cell < m_batch.cellEnds.size(); ++cell)
            unfinished.cellEnds.push_back(m_batch.cellEnds[cell] - m_bytesEnd);
        m_bytesEnd = m_cellsEnd = 0;
        std::swap(unfinished, m_batch);
        return unfinished;
    }

private:
    static constexpr unsigned char options = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

    std::size_t parse(std::string_view chunk)
    {
        return csv_parse(&m_parser, chunk.data(), chunk.size(), onCell, onRecord, this);
    }

    /// A quote inside a cell, as in 3.5" disk, is text. After a line break it shows that an earlier
    /// quote has swallowed rows.
    bool passStrayQuote(std::string_view& chunk)
    {
        const std::span entry(m_parser.entry_buf, m_parser.entry_pos);
        if (std::ranges::any_of(entry, [](unsigned char byte) { return byte == '\n' || byte == '\r'; })) return false;
        csv_set_opts(&m_parser, CSV_REPALL_NL);
        const std::size_t passed = parse(chunk.substr(0, 1));
        csv_set_opts(&m_parser, options);
        chunk.remove_prefix(passed);
        return passed == 1;
    }

    static void onCell(void* bytes, std::size_t size, void* self)
    {
        Batch& batch = static_cast<Splitter*>(self)->m_batch;
        if (size > 0) batch.bytes.append(static_cast<const char*>(bytes), size);
        batch.cellEnds.push_back(batch.bytes.size());
    }

    static void onRecord(int terminator, void* self) { static_cast<Splitter*>(self)->endRecord(terminator); }

    void endRecord(int terminator)
    {
        const std::string_view bytes = std::string_view(m_batch.bytes).substr(m_bytesEnd);
        const bool completesCrLf =
            terminator == '\n' && m_lastTerminator == '\r' && m_batch.cellEnds.size() == m_cellsEnd;
        if (bytes.empty())
            m_batch.cellEnds.resize(m_cellsEnd);
        else
            m_batch.records.push_back({m_batch.cellEnds.size(), m_line});
        for (std::size_t place = bytes.find('\n'); place != std::string_view::npos; place = bytes.find('\n', place + 1))
            ++m_line;
        m_line += completesCrLf ? 0 : 1;
        m_lastTerminator = terminator;
        m_bytesEnd = m_batch.bytes.size();
        m_cellsEnd = m_batch.cellEnds.size();
    }

    csv_parser m_parser{};
    std::string_view m_rest;
    Batch m_batch;
    /// Where the last whole record ends.
    std::size_t m_bytesEnd = 0;
    std::size_t m_cellsEnd = 0;
    std::size_t m_line = 1;
    int m_lastTerminator = 0;
    bool m_isFinished = false;
};

} // namespace

void forEachRecord(std::string_view text, char separator, const std::function<bool(const CsvRecord&)>& visit)
{
    Splitter splitter(text, separator);
    std::vector<std::string_view> cells;
    // Starting small keeps a look at the first lines cheap.
    std::size_t bytes = firstChunkBytes;
    for (Batch batch = splitter.next(bytes);;) {
        std::future<Batch> ahead;
        bytes = std::min(4 * bytes, chunkBytes);
        if (!splitter.isFinished())
            ahead = std::async(bytes == chunkBytes ? std::launch::async : std::launch::deferred, &Splitter::next,
                               &splitter, bytes);
        std::size_t cell = 0;
        std::size_t start = 0;
        for (const Batch::Record& record : batch.records) {
            cells.clear();
            for (; cell < record.cellsEnd; start = batch.cellEnds[cell++])
                cells.emplace_back(batch.bytes.data() + start, batch.cellEnds[cell] - start);
            if (!visit({cells, record.line})) return;
        }
        if (!batch.fault.empty()) refuse("{}", batch.fault);
        if (!ahead.valid()) return;
        batch = ahead.get();
    }
}

} // namespace muster
