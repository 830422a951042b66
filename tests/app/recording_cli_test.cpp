// Run files under kills, full disks and other programs.
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <QDir>
#include <QThread>
#include <random>

#include "engine/session/command_line.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/runs/run_writer.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/effort.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class RecordingCliTest : public CliFixture {
    Q_OBJECT

    const QString search_ =
        "solve uniform100 --objective mlp-tour --devices cpu:1 --set searches=4 --at 90:kick=3 --iterations "
        "900";

    void awaitFile(const QString& name) const {
        for (int waited = 0; waited < 20'000 && !QFile::exists(folder_.filePath(name)); ++waited)
            QThread::msleep(1);
    }

    static void obeyPermissions() { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); }

private Q_SLOTS:
    void afterEachOf50KillsTheFileOpensAndResumesToTheSameEnd() {
        const Json whole = cli(search_ + " --json").json();
        std::mt19937 random(5);
        std::uniform_real_distribution<double> share(0, 1.1);
        int cutShort = 0;
        for (int kill = 0; kill < (kSanitized ? 4 : 50); ++kill) {
            const QString name = QString("killed%1.hsrun").arg(kill);
            QProcess process;
            start(process, search_ + " --record " + name);
            awaitFile(name);
            QThread::usleep(static_cast<unsigned long>(1e6 * share(random) * whole["seconds"].get<double>()));
            process.kill();
            process.waitForFinished();
            {
                const RunFile file(pathOf(name));
                file.verify();
                const auto latest = file.latest(file.problem());
                cutShort += !latest || !latest->stopReason ? 1 : 0;
            }
            const Reply resumed = cli("resume --json " + name);
            QVERIFY2(resumed.status == 0, qPrintable(resumed.errors));
            QCOMPARE(outcome(resumed.json()), outcome(whole));
        }
        QVERIFY(cutShort > 0);
    }

    void aFinishedRunResumesUnderANewRuleAndLeavesOneFile() {
        const QString run = "solve rastrigin:8 --set population=30 --json ";
        QCOMPARE(cli(run + "--iterations 20 --record 'a?b%20.hsrun").status, 0);
        QCOMPARE(cli("resume 'a?b%20.hsrun --json").json()["iterations"].get<int>(), 20);
        QCOMPARE(outcome(cli("resume 'a?b%20.hsrun --iterations 70 --json").json()),
                 outcome(cli(run + "--iterations 70").json()));
        QCOMPARE(QDir(folder_.path()).entryList({"'a*"}).size(), 1);
    }

    void aFullDiskEndsTheRecordingButNotTheSearchOrTheFile() {
        const QString run = "solve rastrigin:60 --set population=300 --iterations 400 --json";
        const Reply full = cli(run + " --record full.hsrun", [] {
            const rlimit limit{300'000, 300'000};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        QCOMPARE(full.status, 1);
        VERIFY_CONTAINS(full.errors, "full.hsrun: cannot write it: ");
        QCOMPARE(outcome(full.json()), outcome(cli(run).json()));
        QCOMPARE(outcome(cli("resume full.hsrun --json").json()), outcome(full.json()));
    }

    void aReadOnlyFolderRefusesRecordingButItsRunsOpen() {
        QDir(folder_.path()).mkdir("locked");
        QCOMPARE(cli(search_ + " --record locked/old.hsrun").status, 0);
        const std::string before = readFile(pathOf("locked/old.hsrun"));
        QFile::setPermissions(folder_.filePath("locked"), QFile::ReadOwner | QFile::ExeOwner);
        const Reply recording = cli(search_ + " --record locked/new.hsrun", obeyPermissions);
        const Reply resuming = cli("resume locked/old.hsrun --iterations 999", obeyPermissions);
        const Reply reading = cli("resume locked/old.hsrun", obeyPermissions);
        QFile::setPermissions(folder_.filePath("locked"),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        if (recording.status == 0) QSKIP("this user may write to any folder");
        VERIFY_CONTAINS(recording.errors, "locked/new.hsrun: cannot write it: Permission denied");
        VERIFY_CONTAINS(resuming.errors, "locked/old.hsrun: cannot write it: Permission denied");
        QVERIFY(recording.status == 2 && resuming.status == 2 && reading.status == 0);
        QVERIFY(readFile(pathOf("locked/old.hsrun")) == before);
    }

    void aSecondProgramMayReadARecordingButNotWriteIt() {
        QProcess first;
        start(first, "solve uniform100 --devices cpu:1 --time 100 --record shared.hsrun");
        awaitFile("shared.hsrun");
        QTRY_VERIFY(RunFile(pathOf("shared.hsrun")).moments().size() > 3);
        for (const char* second : {"resume shared.hsrun", "solve ring20 --record shared.hsrun"})
            VERIFY_CONTAINS(cli(second).errors, "shared.hsrun: another Heuriscope is recording to it");
        first.terminate();
        QCOMPARE(finish(first).status, 0);
        VERIFY_CONTAINS(cli("solve ring20 --record shared.hsrun").errors, "shared.hsrun: it exists already");
        const RunFile file(pathOf("shared.hsrun"));
        QVERIFY(file.latest(file.problem())->stopReason == StopReason::user);
    }

    void theCopiedCommandRepeatsARunThroughAShell() {
        const QString awkward = "-it's $HOME; `a`.tsp";
        writeFile(pathOf(awkward),
                  "DIMENSION: 5\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
                  "1 0 0\n2 9 1\n3 4 7\n4 8 8\n5 1 5\n");
        RunSpec formula = populationSpec("de population=9 f=0.3", "formula:3", 30);
        formula.edits = {parseEdit("7:population=20"), parseEdit("9:cr=0.1")};
        RunSpec timed = specFor("annealed-ils", "cpu", {0.05, {}, {}, {}});
        timed.instance = "uniform100";
        for (const RunSpec& spec : {formula, timed, populationSpec("ga", pathOf(awkward), 5)}) {
            const Problem problem = loadProblem(spec);
            const Snapshot run = solve(spec, problem);
            QProcess shell;
            shell.start(
                "sh",
                {"-c", "PATH=$1:$PATH; " + QString::fromStdString(commandFor(run, problem, "")) + " --json",
                 "sh", QFileInfo(HEURISCOPE_CLI).path()});
            const Json again = finish(shell).json();
            QVERIFY(again["evaluations"] == run.evaluations && again["cost"] == run.bestCost.real);
            QVERIFY(run.best.tour.empty() ? again["x"] == Json(run.best.x)
                                          : again["tour"] == Json(run.best.tour));
        }
    }
};

SUITE(RecordingCliTest)
#include "recording_cli_test.moc"
