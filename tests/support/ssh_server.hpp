#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace heuriscope::test {

/// OpenSSH's server on a loopback port, with keys of its own. While it lives, `ssh` on the PATH knows it as
/// the host `loop`, knows `closed` as a port where nothing listens, and reads no settings of the user's.
/// `behind-loop` is the same server with itself as the jump host; that of `behind-unknown` has an unknown
/// key.
class SshServer {
public:
    static bool isInstalled();

    SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    /// Makes a shell script in its folder, and returns its path.
    [[nodiscard]] QString script(const QString& name, const QString& body) const;

private:
    [[nodiscard]] QString write(const QString& name, const QString& text) const;

    QTemporaryDir folder_;
    QByteArray path_ = qgetenv("PATH");
    QProcess daemon_;
};

}  // namespace heuriscope::test
