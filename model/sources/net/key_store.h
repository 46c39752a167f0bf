#pragma once

#include <QCoroTask>
#include <QString>

#include <map>
#include <memory>

namespace muster {

struct ApiKey {
    std::string secret;
    /// Such as "VAST_API_KEY", for the user to see; empty where there is no key.
    std::string origin;
    /// The lasting key, where `secret` is a two-factor session's.
    std::string afterSession;
};

/// Copies share their keys. For the main thread only.
class KeyStore {
public:
    /// A key entered in this run, then the environment, that of the provider's own tool, and the keychain.
    QCoro::Task<ApiKey> find(std::string source, std::string variable, ApiKey (*keyOfOwnTool)()) const;
    /// False where there is no keychain, and the key is held only until exit. An empty key is erased.
    QCoro::Task<bool> keep(std::string source, std::string secret) const;

private:
    std::shared_ptr<std::map<std::string, ApiKey>> m_entered = std::make_shared<std::map<std::string, ApiKey>>();
};

} // namespace muster
