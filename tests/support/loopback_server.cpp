#include "support/loopback_server.h"

#include "engine/base/text.h"
#include "support/fixtures.h"

#include <QSslKey>
#include <QSslServer>
#include <QSslSocket>
#include <QtEndian>
#include <future>

namespace muster::test {
namespace {

QTcpServer* tlsServer(bool speaksHttp2)
{
    run(qs("openssl"),
        qs("req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=127.0.0.1 -days 1")
            .split(u' '));
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setLocalCertificate(
        QSslCertificate(QByteArray::fromStdString(contentOf(scratch("certificate.pem")))));
    configuration.setPrivateKey(QSslKey(QByteArray::fromStdString(contentOf(scratch("key.pem"))), QSsl::Rsa));
    if (speaksHttp2) configuration.setAllowedNextProtocols({"h2"});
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

enum Frame : char { Data = 0, Headers = 1, Reset = 3, Settings = 4 };

std::optional<Asked> http2Request(const std::string& bytes)
{
    constexpr std::string_view preface = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
    if (!bytes.starts_with(preface)) return std::nullopt;
    for (std::size_t at = preface.size(); at + 9 <= bytes.size(); at += 9 + (qFromBigEndian<quint32>(&bytes[at]) >> 8))
        if (bytes[at + 3] == Headers) return Asked();
    return std::nullopt;
}

std::string http2Reply(const Answer& answer)
{
    const auto frame = [](Frame type, char flags, char stream, const std::string& load) {
        return std::string{
                   0,     static_cast<char>(load.size() >> 8), static_cast<char>(load.size()), type, flags, 0, 0, 0,
                   stream} +
               load;
    };
    constexpr char endsStream = 1;
    constexpr char endsHeaders = 4;
    const std::string start = frame(Settings, 0, 0, "") + frame(Headers, endsHeaders, 1, "\x88");
    if (answer.manner == Answer::Manner::Whole) return start + frame(Data, endsStream, 1, answer.body);
    return start + frame(Data, 0, 1, answer.body.substr(0, answer.body.size() / 2)) + frame(Reset, 0, 1, {0, 0, 0, 2});
}

} // namespace

LoopbackServer::LoopbackServer(Handler answer, Protocol protocol) : m_protocol(protocol), m_answer(std::move(answer))
{
    const bool usesTls = protocol != Protocol::Plain;
    QTcpServer* server = usesTls ? tlsServer(protocol == Protocol::Http2) : new QTcpServer;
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
        if (!server->listen(QHostAddress::LocalHost)) qFatal("cannot listen on loopback");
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
    const std::optional<Asked> asked =
        (m_protocol == Protocol::Http2 ? http2Request : parsedRequest)(socket.peek(1 << 20).toStdString());
    if (!asked) return;
    socket.readAll();
    const std::scoped_lock lock(m_mutex);
    m_requests.push_back(*asked);
    const Answer answer = m_answer(*asked);
    if (answer.manner == Answer::Manner::Stall) return;
    if (m_protocol == Protocol::Http2) {
        socket.write(QByteArray::fromStdString(http2Reply(answer)));
        return;
    }
    const std::size_t sent = answer.manner == Answer::Manner::CutOff ? answer.body.size() / 2 : answer.body.size();
    const std::string length =
        answer.manner == Answer::Manner::NoLength ? "" : fmt::format("Content-Length: {}\r\n", answer.body.size());
    socket.write(
        QByteArray::fromStdString(fmt::format("HTTP/1.1 {} Reply\r\nConnection: close\r\n{}{}\r\n{}", answer.status,
                                              length, answer.headers, answer.body.substr(0, sent))));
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
