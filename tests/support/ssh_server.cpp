#include "tests/support/ssh_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <QDir>
#include <QStandardPaths>

#include "engine/storage/files.hpp"

namespace heuriscope::test {
namespace {

QString daemonPath() {
    const QString found = QStandardPaths::findExecutable("sshd");
    return found.isEmpty() ? QStandardPaths::findExecutable("sshd", {"/usr/sbin"}) : found;
}

int freePort() {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t length = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool bound = bind(probe, generic, length) == 0 && getsockname(probe, generic, &length) == 0;
    close(probe);
    if (!bound) throw std::runtime_error("there is no free port on loopback");
    return ntohs(address.sin_port);
}

}  // namespace

bool SshServer::isInstalled() {
    return !daemonPath().isEmpty() && !QStandardPaths::findExecutable("ssh").isEmpty();
}

SshServer::SshServer() {
    const QString key = folder_.filePath("key");
    QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", key});
    const int port = freePort();
    // As root it needs this folder, which otherwise its service makes.
    if (geteuid() == 0) QDir().mkpath("/run/sshd");
    const QString settings =
        write("sshd_config", QString("ListenAddress 127.0.0.1:%1\nHostKey %2\nAuthorizedKeysFile %2.pub\n"
                                     "StrictModes no\nPasswordAuthentication no\nPidFile none\n")
                                 .arg(port)
                                 .arg(key));
    daemon_.setReadChannel(QProcess::StandardError);
    daemon_.start(daemonPath(), {"-D", "-e", "-f", settings});
    QByteArray said;
    while (!said.contains("Server listening") && daemon_.waitForReadyRead()) said += daemon_.readAll();
    if (!said.contains("Server listening"))
        throw std::runtime_error("sshd did not start: " + said.toStdString());

    const QString known =
        write("known_hosts", "* " + QString::fromStdString(readFile(key.toStdString() + ".pub")));
    const QString client = write(
        "ssh_config", QString("Host behind-loop\nProxyJump loop\nHost behind-unknown\nProxyJump unknown\n"
                              "Host unknown\nUserKnownHostsFile /dev/null\n"
                              "Host closed\nPort %1\nHost *\nHostName 127.0.0.1\nPort %2\nIdentityFile %3\n"
                              "IdentityAgent none\nUserKnownHostsFile %4\n")
                          .arg(freePort())
                          .arg(port)
                          .arg(key, known));
    const QString wrapper =
        script("ssh", QString("exec '%1' -F '%2' \"$@\"").arg(QStandardPaths::findExecutable("ssh"), client));
    qputenv("PATH", QFileInfo(wrapper).path().toUtf8() + ":" + path_);
}

SshServer::~SshServer() {
    qputenv("PATH", path_);
    daemon_.terminate();
    daemon_.waitForFinished();
}

QString SshServer::write(const QString& name, const QString& text) const {
    writeFile(folder_.filePath(name).toStdString(), text.toStdString());
    return folder_.filePath(name);
}

QString SshServer::script(const QString& name, const QString& body) const {
    const QString path = write(name, "#!/bin/sh\n" + body + '\n');
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

}  // namespace heuriscope::test
