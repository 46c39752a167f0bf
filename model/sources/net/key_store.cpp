#include "sources/net/key_store.h"

#include "formats/io/qt_text.h"

#include <QCoroSignal>
#include <qt6keychain/keychain.h>

namespace muster {
namespace {

/// The job lives until the caller is back in the event loop.
QCoro::Task<bool> succeeds(QKeychain::Job* job, QString source)
{
    job->setKey(source);
    job->setInsecureFallback(false);
    // Left to delete itself, it could go before its signal is delivered, and this would never resume.
    job->setAutoDelete(false);
    job->start();
    auto finished = qCoro(job, &QKeychain::Job::finished);
    co_await finished;
    job->deleteLater();
    co_return job->error() == QKeychain::NoError;
}

} // namespace

QCoro::Task<ApiKey> KeyStore::find(std::string source, std::string variable, ApiKey (*keyOfOwnTool)()) const
{
    // QCoro 0.8 moves from whatever is returned, so the stored key is copied first.
    if (m_entered->contains(source)) co_return ApiKey(m_entered->at(source));
    ApiKey key{qgetenv(variable.c_str()).trimmed().toStdString(), variable};
    if (key.secret.empty()) key = keyOfOwnTool ? keyOfOwnTool() : ApiKey();
    if (!key.secret.empty()) co_return key;

    auto* job = new QKeychain::ReadPasswordJob(qs("Muster"));
    auto reading = succeeds(job, qs(source));
    const bool isFound = co_await reading;
    if (isFound) key = {job->textData().toStdString(), "the system keychain"};
    co_return key;
}

QCoro::Task<bool> KeyStore::keep(std::string source, std::string secret) const
{
    const auto entered = m_entered;
    QKeychain::Job* job = nullptr;
    if (secret.empty()) {
        entered->erase(source);
        job = new QKeychain::DeletePasswordJob(qs("Muster"));
    } else {
        (*entered)[source] = {secret, "memory, until Muster closes"};
        auto* writing = new QKeychain::WritePasswordJob(qs("Muster"));
        writing->setTextData(qs(secret));
        job = writing;
    }
    auto storing = succeeds(job, qs(source));
    const bool isKept = co_await storing;
    if (isKept && entered->contains(source)) entered->at(source).origin = "the system keychain";
    co_return isKept;
}

} // namespace muster
