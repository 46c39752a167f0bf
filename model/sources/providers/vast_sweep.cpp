#include "engine/base/sorting.h"
#include "engine/base/text.h"
#include "sources/providers/vast.h"
#include "sources/providers/vast_scope.h"
#include "sources/providers/vast_search.h"

namespace muster {
namespace {

constexpr int rowsPerRequestAllowed = 200;

/// A part of the market to ask for.
struct Slice {
    std::string type;
    /// Empty for all but `without`.
    std::set<std::string> names;
    std::set<std::string> without;
    double from = 0;
    double below = unlimited;

    void narrow(QJsonObject& body) const
    {
        if (!names.empty() || !without.empty())
            body.insert(u"gpu_name",
                        condition(names.empty() ? "notin" : "in", jsonArray(names.empty() ? without : names, qs)));
        QJsonObject band;
        if (from > 0) band.insert(u"gte", from);
        if (below < unlimited) band.insert(u"lt", below);
        if (!band.isEmpty()) body.insert(u"dph_total", band);
    }

    /// Two parts that together are this one: by model where the reply had several, or else by price.
    std::vector<Slice> halves(SearchReply& reply) const
    {
        Slice first = *this;
        Slice second = *this;
        if (reply.rowsByName.size() > 1) {
            first.names.clear();
            int rows = 0;
            for (const auto& [name, count] : reply.rowsByName) {
                if (rows > 0 && (2 * rows + count > reply.rows || first.names.size() + 1 == reply.rowsByName.size()))
                    break;
                rows += count;
                first.names.insert(name);
                second.names.erase(name);
                second.without.insert(name);
            }
            return {first, second};
        }
        const double middle = reply.totals.empty() ? from : median(reply.totals);
        if (middle <= from || middle >= below) return {*this};
        first.below = second.from = middle;
        return {first, second};
    }
};

class Sweep {
public:
    Sweep(Connection& connection, const FetchRequest& request)
        : m_connection(connection), m_request(request), m_scope(VastScope::of(request.policy))
    {
        connection.requestsLeft = std::max(10, request.vastRows / rowsPerRequestAllowed);
        for (const std::string& type : m_scope.types) m_pending.push_front({type, m_scope.gpuNames});
    }

    Fetched run()
    {
        std::string cutShort;
        while (!m_pending.empty() && m_rowsUsed < m_request.vastRows && m_connection.requestsLeft > 0 &&
               cutShort.empty()) {
            try {
                askNext();
            } catch (const InputError& error) {
                // Offers in hand are worth having only where they would replace nothing better.
                if (m_replies.empty() || m_request.last) throw;
                cutShort = error.what();
            }
        }
        Fetched fetched{merged(m_replies), m_scope.toJson()};
        const std::string_view ending = !cutShort.empty()   ? "a request failed"
                                        : m_pending.empty() ? "the last replies added no machine"
                                        : m_rowsUsed >= m_request.vastRows
                                            ? "the row allowance was spent, so there are probably more"
                                            : "the requests were spent, so there may be more";
        fetched.source.info.coverage = fmt::format("a sample: {} of {} rows used in {}; {}", groupedNumber(m_rowsUsed),
                                                   groupedNumber(m_request.vastRows),
                                                   counted(static_cast<double>(m_replies.size()), "request"), ending);
        if (!cutShort.empty())
            fetched.source.info.warnings.push_back("the search ended early, with only part of the market: " + cutShort);
        return fetched;
    }

private:
    void askNext()
    {
        m_connection.report(fmt::format("request {}, {} so far", m_replies.size() + 1, counted(m_rowsUsed, "row")));
        const Slice slice = m_pending.front();
        const int share = std::max(1, (m_request.vastRows - m_rowsUsed) / static_cast<int>(m_pending.size()));
        QJsonObject body = searchBody(slice.type, std::min(rowsPerReply, share), m_request.policy);
        for (const auto& [key, least] : m_scope.floors) body.insert(qs(key), condition("gte", least));
        slice.narrow(body);
        SearchReply reply = search(m_connection, body);
        m_pending.pop_front();
        m_rowsUsed += reply.rows;
        m_replies.push_back(reply.source);

        const std::size_t known = m_machines.size();
        for (Row row = 0; row < reply.source.market->size(); ++row)
            m_machines.emplace(slice.type, reply.source.market->text(field::Machine, row));
        if (m_machines.size() > known) std::ranges::copy(slice.halves(reply), std::back_inserter(m_pending));
    }

    Connection& m_connection;
    const FetchRequest& m_request;
    VastScope m_scope;
    std::deque<Slice> m_pending;
    std::vector<Source> m_replies;
    std::set<std::pair<std::string, std::string>> m_machines;
    int m_rowsUsed = 0;
};

} // namespace

Fetched fetchVast(Connection& connection, const FetchRequest& request) { return Sweep(connection, request).run(); }

void probeVast(Connection& connection) { search(connection, searchBody("on-demand", 1, {})); }

std::string reachWarning(const Fetched& fetched, const Policy& policy)
{
    if (!fetched.memo.contains(u"floors") || VastScope::fromJson(fetched.memo).covers(VastScope::of(policy))) return {};
    return "the policy now admits offers that the last search did not ask for; refresh to see them";
}

} // namespace muster
