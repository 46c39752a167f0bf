#pragma once

#include "engine/market/snapshot.h"
#include "engine/policy/policy.h"
#include "sources/net/connection.h"
#include "sources/net/key_store.h"

#include <QJsonObject>

namespace muster {

/// A source's offers, and what its next request needs to know of this one.
struct Fetched {
    Source source;
    /// A catalog's validators, or the scope of a Vast.ai search.
    QJsonObject memo;
    std::string base;
    /// Only a search with conditions can truly find nothing.
    bool mayBeEmpty = false;
    /// The latest time that its prices can be of; 0 where only the time of the download is known.
    std::int64_t builtBy = 0;
};

inline constexpr int defaultVastRows = 2000;

struct FetchRequest {
    std::string name;
    Policy policy;
    int vastRows = defaultVastRows;
    /// The last good reply from the same address.
    std::optional<Fetched> last;
};

struct Provider {
    /// As `--source` takes it.
    std::string name;
    std::string title;
    std::string base;
    Fetched (*fetch)(Connection&, const FetchRequest&);
    /// Empty for a source that takes no key.
    std::string keyVariable;
    std::string keyHeader;
    bool needsKey = false;
    /// The least request that shows whether a key works.
    void (*probe)(Connection&) = nullptr;
    /// Vast.ai is asked only when the user asks.
    bool allowsTimer = true;
    /// Where its own command line keeps a key.
    ApiKey (*keyOfOwnTool)() = nullptr;
    /// The most requests in `NetworkLimits`' window; 0 for any number.
    std::size_t requestLimit = 0;
    /// The heading of keyless sources of one kind, and a sentence on them.
    std::string group;
    std::string about;
};

const std::vector<Provider>& providers();
/// "vast, runpod, skypilot:CLOUD".
std::string sourceNames();

/// Refuses an unknown name.
const Provider& providerNamed(std::string_view name);

/// The headers that ask for a file only if it has changed, and the memo that they come from.
std::vector<std::string> conditionsOf(const FetchRequest& request);
QJsonObject validatorsOf(const HttpReply& reply);

Fetched fetchSkypilot(Connection& connection, const FetchRequest& request);
Fetched fetchGpuhunt(Connection& connection, const FetchRequest& request);
Fetched fetchSpotAdvisor(Connection& connection, const FetchRequest& request);
Fetched fetchShadeform(Connection& connection, const FetchRequest& request);
void probeShadeform(Connection& connection);
Fetched fetchRunpod(Connection& connection, const FetchRequest& request);
void probeRunpod(Connection& connection);

inline constexpr std::string_view skypilotHost = "https://raw.githubusercontent.com";

} // namespace muster
