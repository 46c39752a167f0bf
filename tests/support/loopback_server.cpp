#include "support/loopback_server.h"

#include "engine/base/text.h"
#include "support/fixtures.h"

#include <QSslKey>
#include <QSslServer>
#include <QSslSocket>
#include <future>

namespace muster::test {
namespace {

QTcpServer* tlsServer()
{
    run(qs("openssl"),
        qs("req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=127.0.0.1 -days 1")
            .split(u' '));
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setLocalCertificate(
        QSslCertificate(QByteArray::fromStdString(contentOf(scratch("certificate.pem")))));
    configuration.setPrivateKey(QSslKey(QByteArray::fromStdString(contentOf(scratch("key.pem"))), QSsl::Rsa));
    auto* server = new QSslServer;
    server->setSslConfiguration(configuration);
    return server;
}

/// Empty until the whole request has arrived.
std::optional<Asked> parsedRequest(const std::string& bytes)
{
    const std::size_t end = bytes.find("\r\n\r\n");
    if (end == std::string::npos) return std::nullopt;
    const std::vector<std::string_view> lines = split(std::string_view(bytes).substr(0, end), "\r\n");
    Asked asked{std::string(split(lines[0], " ")[0]), std::string(split(lines[0], " ")[1]), {}, bytes.substr(end + 4)};
    for (const std::string_view line : std::span(lines).subspan(1))
        asked.headers[folded(line.substr(0, line.find(':')))] = trimmed(line.substr(line.find(':') + 1));
    const bool isWhole =
        !asked.headers.contains("content-length") || asked.body.size() >= std::stoul(asked.headers["content-length"]);
    return isWhole ? std::optional(asked) : std::nullopt;
}

} // namespace

LoopbackServer::LoopbackServer(Handler answer, bool usesTls) : m_answer(std::move(answer))
{
    QTcpServer* server = usesTls ? tlsServer() : new QTcpServer;
    server->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, server, &QObject::deleteLater);
    QObject::connect(server, &QTcpServer::pendingConnectionAvailable, server, [this, server] {
        QTcpSocket* socket = server->nextPendingConnection();
        QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { serve(*socket); });
    });
    m_thread.start();
    std::promise<int> listening;
    std::future<int> port = listening.get_future();
    QMetaObject::invokeMethod(server, [server, listening = std::move(listening)]() mutable {
        server->listen(QHostAddress::LocalHost);
        listening.set_value(server->serverPort());
    });
    m_address = fmt::format("{}://127.0.0.1:{}", usesTls ? "https" : "http", port.get());
}

LoopbackServer::~LoopbackServer()
{
    m_thread.quit();
    m_thread.wait();
}

void LoopbackServer::serve(QTcpSocket& socket)
{
    const std::optional<Asked> asked = parsedRequest(socket.peek(1 << 20).toStdString());
    if (!asked) return;
    socket.readAll();
    const std::scoped_lock lock(m_mutex);
    m_requests.push_back(*asked);
    const Answer answer = m_answer(*asked);
    if (answer.manner == Answer::Manner::Stall) return;
    const std::size_t sent = answer.manner == Answer::Manner::CutOff ? answer.body.size() / 2 : answer.body.size();
    socket.write(QByteArray::fromStdString(
        fmt::format("HTTP/1.1 {} Reply\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", answer.status,
                    answer.body.size(), answer.headers, answer.body.substr(0, sent))));
    socket.disconnectFromHost();
}

std::vector<Asked> LoopbackServer::requests() const
{
    const std::scoped_lock lock(m_mutex);
    return m_requests;
}

void LoopbackServer::setHandler(Handler answer)
{
    const std::scoped_lock lock(m_mutex);
    m_answer = std::move(answer);
}

} // namespace muster::test
