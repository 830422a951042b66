#pragma once

#include <QHash>
#include <QTcpServer>
#include <QTcpSocket>

namespace heuriscope::test {

/// HTTP on a loopback port, which benchmarks are fetched from while it lives. It needs an event loop.
class FileServer : public QTcpServer {
public:
    FileServer() {
        listen(QHostAddress::LocalHost);
        qputenv("no_proxy", "127.0.0.1");
        qputenv("HEURISCOPE_MIRROR", "http://127.0.0.1:" + QByteArray::number(serverPort()));
        connect(this, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* client = nextPendingConnection();
            connect(client, &QTcpSocket::readyRead, client, [this, client] {
                if (client->peek(client->bytesAvailable()).endsWith("\r\n\r\n"))
                    answer(*client, client->readAll().split(' ').value(1).mid(1));
            });
        });
    }

    QHash<QByteArray, QByteArray> files;
    int requests = 0;
    int toCutOff = 0;  ///< How many of the next answers break off.
    bool isSilent = false;

private:
    void answer(QTcpSocket& client, const QByteArray& path) {
        ++requests;
        if (isSilent) return;
        const QByteArray body = files.value(path);
        client.write("HTTP/1.1 " + QByteArray(files.contains(path) ? "200 OK" : "404 Not Found") +
                     "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n");
        client.write(toCutOff > 0 ? body.left(1) : body);
        if (toCutOff > 0) client.disconnectFromHost();
        toCutOff = std::max(toCutOff - 1, 0);
    }
};

}  // namespace heuriscope::test
