#include "sources/providers/vast.h"

#include "engine/base/sorting.h"
#include "engine/explain/comparison.h"
#include "formats/io/json_writing.h"
#include "formats/offers/vast_json.h"
#include "sources/providers/vast_scope.h"

#include <QDateTime>

namespace muster {
namespace {

constexpr int rowsPerReply = 512;
constexpr int rowsPerRequestAllowed = 200;
constexpr std::size_t machinesPerRecheck = 50;
constexpr int mostPages = 2000;

QJsonObject condition(std::string_view op, const QJsonValue& value) { return jsonObject({{op, value}}); }

QJsonObject searchBody(std::string_view type, int limit, const Policy& policy)
{
    QJsonObject body = jsonObject({{"type", json(type)}, {"limit", limit}, {"rentable", condition("eq", true)}});
    body.insert(u"order", QJsonArray{QJsonValue(QJsonArray{qs("dph_total"), qs("asc")})});
    if (policy.diskGb > 0) body.insert(u"allocated_storage", policy.diskGb);
    return body;
}

struct Reply {
    Source source;
    int rows = 0;
    std::map<std::string, int> rowsByName;
    std::vector<double> totals;
};

Reply search(Connection& connection, const QJsonObject& body)
{
    JsonParser parser;
    const JsonValue root =
        parser.parse(connection.send("/api/v0/bundles/", jsonText(body, QJsonDocument::Compact)).body);
    if (!root["offers"].isArray()) refuse("it has no list of offers");
    VastRows rows(VastRows::Kind::Offers);
    Reply reply;
    for (const JsonValue& offer : root["offers"].children()) {
        rows.add(offer, body[u"type"] == qs("bid"), "offer", ++reply.rows);
        ++reply.rowsByName[offer["gpu_name"].text()];
        if (const auto total = parseNumber(offer["dph_total"].text())) reply.totals.push_back(*total);
    }
    reply.source = std::move(rows).finish();
    return reply;
}

/// A slice's id changes between requests, so a later reply's slice replaces an earlier one's.
Source merged(const std::vector<Source>& replies)
{
    Source whole{{.kind = SourceKind::Live}};
    std::set<std::string> later;
    std::vector<Market> parts;
    for (std::size_t index = replies.size(); index-- > 0;) {
        const Market& market = *replies[index].market;
        parts.push_back(market.selected(
            RowSet::where(market.size(), [&](Row row) { return !later.contains(trackingKey(market, row)); }).rows()));
        for (Row row = 0; row < market.size(); ++row) later.insert(trackingKey(market, row));
        whole.info.skipped += replies[index].info.skipped;
        whole.info.warnings.insert(whole.info.warnings.end(), replies[index].info.warnings.begin(),
                                   replies[index].info.warnings.end());
    }
    std::vector<const Market*> pointers(parts.size());
    std::transform(parts.rbegin(), parts.rend(), pointers.begin(), [](const Market& part) { return &part; });
    whole.market = std::make_shared<const Market>(concatenated(pointers).withoutRepeats());
    whole.info.offers = whole.market->size();
    return whole;
}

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
    std::vector<Slice> halves(Reply& reply) const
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
        Reply reply = search(m_connection, body);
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

Recheck recheckVast(Connection& connection, const Plan& plan)
{
    Recheck recheck;
    std::map<std::string, std::vector<double>> machinesByType;
    for (const Pick& pick : plan.picks) {
        const auto machine = parseNumber(plan.table.text(field::Machine, pick.row));
        if (plan.table.text(field::Provider, pick.row) != "vast" || !machine) continue;
        recheck.asked.emplace_back(plan.table.text(field::Machine, pick.row), plan.table.text(field::Market, pick.row));
        machinesByType[plan.snapshot().spot.contains(pick.row) ? "bid" : "on-demand"].push_back(*machine);
    }
    if (recheck.asked.empty()) throw SourceError("the plan has no Vast.ai picks to re-check");
    std::vector<Source> replies;
    for (const auto& [type, machines] : machinesByType)
        for (std::size_t first = 0; first < machines.size(); first += machinesPerRecheck) {
            QJsonObject body = searchBody(type, rowsPerReply, plan.policy());
            const auto some = std::span(machines).subspan(first, std::min(machinesPerRecheck, machines.size() - first));
            body.insert(u"machine_id", condition("in", jsonArray(some, [](double machine) { return machine; })));
            replies.push_back(search(connection, body).source);
        }
    recheck.fresh = merged(replies);
    recheck.fresh.info.name = recheckName;
    recheck.fresh.info.time = QDateTime::currentSecsSinceEpoch();
    recheck.fresh.info.coverage = "the picks' machines";
    return recheck;
}

std::vector<Source> Recheck::appliedTo(std::vector<Source> sources) const
{
    const std::set<std::pair<std::string_view, std::string_view>> replaced(asked.begin(), asked.end());
    for (Source& source : sources) {
        const Market& market = *source.market;
        const RowSet kept = RowSet::where(market.size(), [&](Row row) {
            return market.text(field::Provider, row) != "vast" ||
                   !replaced.contains({market.text(field::Machine, row), market.text(field::Market, row)});
        });
        if (kept.count() == market.size()) continue;
        source.info.offers = kept.count();
        source.market = std::make_shared<const Market>(market.selected(kept.rows()));
    }
    std::erase_if(sources,
                  [](const Source& source) { return source.info.name == recheckName && source.market->size() == 0; });
    sources.push_back(fresh);
    return sources;
}

Source fetchVastInstances(Connection& connection)
{
    // The limit of ten a minute is on searches.
    connection.rateLimit = nullptr;
    VastRows rows(VastRows::Kind::Instances);
    JsonParser parser;
    std::set<std::string> tokens;
    std::string token;
    std::size_t number = 0;
    do {
        if (!tokens.insert(token).second || tokens.size() > mostPages) refuse("its pages never end");
        const std::string after =
            token.empty() ? "" : "&after_token=" + QUrl::toPercentEncoding(qs(token)).toStdString();
        const JsonValue page = parser.parse(connection.send("/api/v1/instances/?limit=25" + after).body);
        if (!page["instances"].isArray()) refuse("it has no list of instances");
        for (const JsonValue& instance : page["instances"].children()) rows.add(instance, false, "instance", ++number);
        token = page["next_token"].text();
    } while (!token.empty());
    Source running = std::move(rows).finish();
    running.info.name = "vast instances";
    return running;
}

} // namespace muster
