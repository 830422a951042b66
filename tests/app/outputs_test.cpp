// What the terminal may replace, and what it saves however it is stopped.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QDir>
#include <csignal>

#include "engine/storage/files.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "tests/support/cli_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class OutputsTest : public CliFixture {
    Q_OBJECT

    using Perms = std::filesystem::perms;

    /// It outlasts the wait for it, unless something stops it.
    const QString endless_ = " --devices cpu:1 --time 1000 ";

    [[nodiscard]] QMap<QString, QByteArray> contents() const {
        QMap<QString, QByteArray> all;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(pathOf("."))) {
            if (!entry.is_directory() && entry.exists())
                all[entry.path().c_str()] = QByteArray::fromStdString(readOwnFile(entry.path()));
        }
        return all;
    }

    [[nodiscard]] Reply shell(const QString& script) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start("sh", {"-c", script, HEURISCOPE_CLI});
        return finish(process);
    }

    [[nodiscard]] std::size_t framesIn(const QString& name) const {
        return QFile::exists(folder_.filePath(name)) ? RunFile(pathOf(name)).moments().size() : 0;
    }

    void verifyStoppedAndSaved(const QString& stem) const {
        const RunFile file(pathOf(stem + ".hsrun"));
        const Snapshot last = file.latest(file.problem()).value();
        QVERIFY(last.stopReason == StopReason::user);
        QVERIFY(cli("evaluate uniform100 --json " + stem + ".tour").json()["tour"] == Json(last.best.tour));
    }

    static void limitFileSize(rlim_t bytes) {
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

private Q_SLOTS:
    void initTestCase() {
        namespace fs = std::filesystem;
        const std::string cities = "x,y\n0,0\n900,100\n400,700\n800,800\n100,500\n";
        for (const char* folder : {"mine", "heuriscope"}) makeFolder(pathOf(folder));
        for (const char* name :
             {"cities.csv", "mine/collected.csv", "trip-journal", "trip-draft", "trip-lock"})
            writeFile(pathOf(name), cities);
        writeFile(pathOf("heuriscope/folders.txt"), pathOf("mine") + '\n');
        qputenv("XDG_CONFIG_HOME", folder_.path().toUtf8());
        fs::create_symlink("cities.csv", pathOf("soft.csv"));
        fs::create_hard_link(pathOf("cities.csv"), pathOf("hard.csv"));
        fs::create_directory_symlink(".", pathOf("here"));
        fs::create_symlink("new.hsrun", pathOf("dangling"));
        QCOMPARE(cli("solve cities.csv --iterations 2 --tour-out best.tour --record old.hsrun").status, 0);
        fs::copy_file(pathOf("old.hsrun"), pathOf("locked.hsrun"));
        writeFile(pathOf("locked.tour"), "kept");
        writeFile(pathOf("empty.hsrun"), "");
        for (const char* name : {"locked.hsrun", "locked.tour", "empty.hsrun"})
            fs::permissions(pathOf(name), Perms::owner_read);
    }

    void aLossIsRefusedBeforeTheSearch_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* command, const char* cause) {
            QTest::newRow(command) << command << cause;
        };
        add("solve cities.csv --tour-out cities.csv", "replace the input");
        add("solve cities.csv --tour-out here/mine/../cities.csv", "replace the input");
        add("solve cities.csv --tour-out soft.csv", "replace the input");
        add("solve soft.csv --tour-out cities.csv", "replace the input");
        add("solve cities.csv --tour-out hard.csv", "replace the input");
        add("solve collected --tour-out mine/collected.csv", "replace the input");
        add("solve cities.csv --start best.tour --tour-out best.tour", "replace the input");
        add("solve old.hsrun --tour-out old.hsrun", "replace the input");
        add("solve trip-journal --record trip", "replace the input");
        add("solve cities.csv --record hard.csv", "exists already");
        add("resume old.hsrun --tour-out here/old.hsrun", "replace the run file");
        add("solve cities.csv --record new.hsrun --tour-out here/new.hsrun", "replace the run file");
        add("solve cities.csv --record new.hsrun --tour-out dangling", "replace the run file");
        add("solve cities.csv --record dangling --tour-out new.hsrun-wal", "replace the run file");
        add("solve cities.csv --tour-out locked.tour", "read-only");
        add("solve cities.csv --record empty.hsrun", "read-only");
        add("resume locked.hsrun", "read-only");
    }
    void aLossIsRefusedBeforeTheSearch() {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        const auto before = contents();
        const Reply reply = cli(command + endless_);
        VERIFY_CONTAINS(reply.errors, cause);
        QCOMPARE(reply.status, 2);
        QVERIFY(contents() == before);
    }

    void filesNamedLikeARecordingsOwnStay() {
        QCOMPARE(cli("solve trip-draft --iterations 2 --record mine/../trip").status, 0);
        for (const char* name : {"trip-draft", "trip-lock"})
            QCOMPARE(readOwnFile(pathOf(name)), readOwnFile(pathOf("cities.csv")));
    }

    void redirectedOutputIsNotReplaced() {
        const Reply refused = shell("\"$0\" solve ring20 --iterations 2 --tour-out both.txt > both.txt");
        VERIFY_CONTAINS(refused.errors, "own output is redirected to it");
        QCOMPARE(shell("\"$0\" solve ring20 --iterations 2 --json --tour-out /dev/stdout > both.txt").status,
                 0);
        const std::string both = readOwnFile(pathOf("both.txt"));
        QVERIFY(both.starts_with('{') && both.find("TOUR_SECTION") != std::string::npos);
    }

    void aReplacedFileKeepsItsModeAndItsLink() {
        std::filesystem::create_symlink("private.tour", pathOf("link.tour"));
        for (const Perms mode : {Perms{0600}, Perms{0666}}) {
            writeFile(pathOf("private.tour"), "old");
            std::filesystem::permissions(pathOf("private.tour"), mode);
            QCOMPARE(cli("solve ring20 --iterations 2 --tour-out link.tour").status, 0);
            QVERIFY(std::filesystem::status(pathOf("private.tour")).permissions() == mode);
            VERIFY_CONTAINS(QString::fromStdString(readOwnFile(pathOf("private.tour"))), "TOUR_SECTION");
        }
    }

    void aFullDiskIsAFailureAndLeavesTheOldFile() {
        const auto before = contents();
        for (const QString output : {"--tour-out best.tour", "--record full.hsrun", "--tour-out /dev/full"}) {
            const Reply reply = cli("solve uniform100 --iterations 2 " + output, [] { limitFileSize(100); });
            VERIFY_CONTAINS(reply.errors, "cannot write it");
            QCOMPARE(reply.status, 1);
        }
        QVERIFY(contents() == before);
        QCOMPARE(cli("resume old.hsrun --iterations 9", [] { limitFileSize(100); }).status, 1);
        QCOMPARE(cli("solve ring20 --iterations 2 --tour-out nowhere/a.tour").status, 2);
    }

    void aHangUpStopsAndSaves() {
        QProcess process;
        process.setChildProcessModifier([] { std::signal(SIGHUP, SIG_DFL); });
        start(process, "solve uniform100 --record hup.hsrun --tour-out hup.tour" + endless_);
        QTRY_VERIFY_WITH_TIMEOUT(framesIn("hup.hsrun") > 1, 20'000);
        kill(static_cast<pid_t>(process.processId()), SIGHUP);
        QCOMPARE(finish(process).status, 0);
        verifyStoppedAndSaved("hup");
    }

    void aRunUnderNohupGoesOn() {
        QProcess process;
        start(process, "\"" HEURISCOPE_CLI "\" solve uniform100 --record nohup.hsrun" + endless_, "nohup");
        QTRY_VERIFY_WITH_TIMEOUT(framesIn("nohup.hsrun") > 1, 20'000);
        kill(static_cast<pid_t>(process.processId()), SIGHUP);
        const double then = RunFile(pathOf("nohup.hsrun")).moments().back().seconds;
        QTRY_VERIFY_WITH_TIMEOUT(RunFile(pathOf("nohup.hsrun")).moments().back().seconds > then + 0.5,
                                 20'000);
        process.terminate();
        QCOMPARE(finish(process).status, 0);
    }

    void aClosedPipeStopsAndSaves() {
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
            const QString stem = "pipe" + QString::number(stream);
            const Reply reply =
                cli(QString("solve uniform100 --record %1.hsrun --tour-out %1.tour").arg(stem) + endless_,
                    [stream] {
                        for (const int signal : {SIGHUP, SIGPIPE}) std::signal(signal, SIG_DFL);
                        std::array<int, 2> ends{};
                        if (pipe2(ends.data(), O_CLOEXEC) == 0) dup2(ends[1], stream);
                    });
            QCOMPARE(reply.status, 0);
            verifyStoppedAndSaved(stem);
        }
    }
};

SUITE(OutputsTest)
#include "outputs_test.moc"
