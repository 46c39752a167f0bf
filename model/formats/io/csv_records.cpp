#include "formats/io/csv_records.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <thread>
#include <utility>

namespace muster {
namespace {

constexpr std::size_t firstChunkBytes = 1 << 15;
constexpr std::size_t chunkBytes = 1 << 17;

struct Batch {
    struct Record {
        std::uint32_t cellsEnd;
        std::size_t line;
    };
    /// Only the first `size` are in use, so that adding a cell is a bare copy.
    std::string bytes;
    std::size_t size = 0;
    std::vector<std::uint32_t> cellEnds;
    std::vector<Record> records;
    /// Met after these records.
    std::string fault;
    bool isLast = false;

    void addCell(const char* cell, std::size_t length)
    {
        if (size + length > bytes.size()) bytes.resize(std::max(size + length, 2 * bytes.size()));
        for (char* out = bytes.data() + size; const char byte : std::span(cell, length)) *out++ = byte;
        size += length;
        cellEnds.push_back(static_cast<std::uint32_t>(size));
    }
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

    /// The records that end within the next bytes. `spent` is an earlier batch, whose memory is used again.
    Batch next(std::size_t bytes, Batch spent)
    {
        std::string_view chunk = m_rest.substr(0, bytes);
        m_rest.remove_prefix(chunk.size());
        bool isSound = true;
        while (!chunk.empty() && isSound) {
            chunk.remove_prefix(parse(chunk));
            isSound = chunk.empty() || passStrayQuote(chunk);
        }
        if (!isSound || (m_rest.empty() && csv_fini(&m_parser, onCell, onRecord, this) != 0))
            m_batch.fault = fmt::format("line {}: a quote is opened and never closed", m_line);
        else if (m_batch.cellEnds.size() - m_cellsEnd > 64 * limits::columns)
            m_batch.fault = fmt::format("line {} has more than the limit of {} columns", m_line, limits::columns);
        m_isFinished = m_batch.isLast = m_rest.empty() || !m_batch.fault.empty();

        spent.size = 0;
        spent.cellEnds.clear();
        spent.records.clear();
        for (const std::uint32_t end : std::span(m_batch.cellEnds).subspan(m_cellsEnd))
            spent.addCell(m_batch.bytes.data() + m_bytesEnd + spent.size, end - m_bytesEnd - spent.size);
        m_bytesEnd = m_cellsEnd = 0;
        return std::exchange(m_batch, std::move(spent));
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
        static_cast<Splitter*>(self)->m_batch.addCell(static_cast<const char*>(bytes), size);
    }

    static void onRecord(int terminator, void* self) { static_cast<Splitter*>(self)->endRecord(terminator); }

    void endRecord(int terminator)
    {
        const std::string_view bytes = std::string_view(m_batch.bytes).substr(m_bytesEnd, m_batch.size - m_bytesEnd);
        const bool completesCrLf =
            terminator == '\n' && m_lastTerminator == '\r' && m_batch.cellEnds.size() == m_cellsEnd;
        if (bytes.empty())
            m_batch.cellEnds.resize(m_cellsEnd);
        else
            m_batch.records.push_back({static_cast<std::uint32_t>(m_batch.cellEnds.size()), m_line});
        for (std::size_t place = bytes.find('\n'); place != std::string_view::npos; place = bytes.find('\n', place + 1))
            ++m_line;
        m_line += completesCrLf ? 0 : 1;
        m_lastTerminator = terminator;
        m_bytesEnd = m_batch.size;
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

/// Splits on a thread of its own, a few batches ahead of their reader.
class SplitAhead {
public:
    explicit SplitAhead(Splitter& splitter)
        : m_thread([this, &splitter](const std::stop_token& stop) { split(splitter, stop); })
    {
    }

    /// The batch lives until the next call.
    const Batch& next()
    {
        std::unique_lock lock(m_mutex);
        ++m_taken;
        m_changed.notify_all();
        m_changed.wait(lock, [&] { return m_filled >= m_taken || m_failure; });
        if (m_failure) std::rethrow_exception(m_failure);
        return m_ring[(m_taken - 1) % m_ring.size()];
    }

private:
    void split(Splitter& splitter, const std::stop_token& stop)
    {
        std::exception_ptr failure;
        for (std::size_t number = 0; !splitter.isFinished() && !failure; ++number) {
            Batch& batch = m_ring[number % m_ring.size()];
            try {
                batch = splitter.next(chunkBytes, std::exchange(batch, {}));
            } catch (const std::bad_alloc&) {
                failure = std::current_exception();
            }
            std::unique_lock lock(m_mutex);
            ++m_filled;
            m_failure = failure;
            m_changed.notify_all();
            if (!m_changed.wait(lock, stop, [&] { return m_filled + 1 < m_taken + m_ring.size(); })) return;
        }
    }

    std::array<Batch, 8> m_ring;
    std::size_t m_filled = 0;
    std::size_t m_taken = 0;
    std::exception_ptr m_failure;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    /// Last, so that it ends before the rest.
    std::jthread m_thread;
};

/// False once there is no more to read.
bool visitAll(const Batch& batch, const std::function<bool(const CsvRecord&)>& visit)
{
    std::vector<std::string_view> cells;
    std::size_t cell = 0;
    std::size_t start = 0;
    for (const Batch::Record& record : batch.records) {
        cells.clear();
        for (; cell < record.cellsEnd; start = batch.cellEnds[cell++])
            cells.emplace_back(batch.bytes.data() + start, batch.cellEnds[cell] - start);
        if (!visit({cells, record.line})) return false;
    }
    if (!batch.fault.empty()) refuse("{}", batch.fault);
    return !batch.isLast;
}

} // namespace

void forEachRecord(std::string_view text, char separator, const std::function<bool(const CsvRecord&)>& visit)
{
    Splitter splitter(text, separator);
    // A small file, or a look at the first lines, needs no thread.
    if (!visitAll(splitter.next(firstChunkBytes, {}), visit)) return;
    for (SplitAhead ahead(splitter); visitAll(ahead.next(), visit);) {
    }
}

} // namespace muster
