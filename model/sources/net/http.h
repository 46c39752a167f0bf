#pragma once

#include "engine/base/error.h"

#include <QUrl>

#include <chrono>
#include <map>

namespace muster {

/// Why a source gave no offers, with the remedy where there is one.
class SourceError : public InputError {
public:
    explicit SourceError(const std::string& message, bool isPassing = false)
        : InputError(message), m_isPassing(isPassing)
    {
    }
    /// Whether trying again may help.
    bool isPassing() const { return m_isPassing; }

private:
    bool m_isPassing;
};

struct NetworkLimits {
    using Time = std::chrono::milliseconds;
    /// With no byte arriving.
    Time stall{15'000};
    Time whole{120'000};
    /// After decompression.
    std::size_t replyBytes = std::size_t{64} << 20;
    int attempts = 3;
    Time firstBackOff{1000};
    /// A server that asks for a longer wait is not retried.
    Time longestWait{60'000};
    /// The span of a provider's limit on requests.
    Time rateWindow{60'000};
    /// A PEM file; empty for the system's.
    std::string trustedCertificates;
};

struct HttpRequest {
    QUrl url;
    std::vector<std::string> headers;
    /// Sent by POST as JSON, unless empty.
    std::string body;
};

struct HttpReply {
    long status = 0;
    std::string body;
    /// By lower-case name.
    std::map<std::string, std::string> headers;

    std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

bool isLoopback(const QUrl& url);

/// One exchange, with no retry or redirect. Blocks, but throws Stopped within a millisecond of a stop.
HttpReply exchange(const HttpRequest& request, const NetworkLimits& limits, const std::stop_token& stop);

} // namespace muster
