// Runs heuriscope-cli as a user would, in a folder of the test's own.
#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include "engine/run/state/spec_json.hpp"
#include "tests/support/problems.hpp"

namespace heuriscope::test {

struct Reply {
    int status;  ///< -1 after a crash.
    QString out;
    QString errors;

    [[nodiscard]] Json json() const { return Json::parse(out.toStdString()); }
};

class CliFixture : public QObject {
protected:
    void start(QProcess& process, const QString& arguments, const QString& program = HEURISCOPE_CLI) const {
        process.setWorkingDirectory(folder_.path());
        process.start(program, QProcess::splitCommand(arguments));
    }

    static Reply finish(QProcess& process) {
        process.waitForFinished(120'000);
        const bool exited = process.state() == QProcess::NotRunning &&
                            process.error() != QProcess::FailedToStart &&
                            process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    /// `restrict` runs in the new process, before the program does.
    [[nodiscard]] Reply cli(const QString& arguments, const std::function<void()>& restrict = {}) const {
        QProcess process;
        process.setChildProcessModifier(restrict);
        start(process, arguments);
        return finish(process);
    }

    [[nodiscard]] std::string pathOf(const QString& name) const {
        return folder_.filePath(name).toStdString();
    }

    QTemporaryDir folder_;
};

/// The keys of `solve --json` that the same search must always give alike.
inline QString outcome(const Json& result) {
    return QString::fromStdString(
        dumpJson({result.at("cost"), result.at("iterations"), result.at("evaluations"),
                  result.value("tour", Json()), result.value("x", Json())}));
}

}  // namespace heuriscope::test
