// heuriscope-cli under the variables and the logins of clusters.
#include <QDir>
#include <QStandardPaths>

#include "engine/distributed/remote_hosts.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/effort.hpp"
#include "tests/support/ssh_server.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class EnvironmentTest : public CliFixture {
    Q_OBJECT

    void startWith(QProcess& process, const QString& variables, const QString& arguments) const {
        start(process, variables + " \"" HEURISCOPE_CLI "\" " + arguments, "env");
    }

    [[nodiscard]] Reply cliWith(const QString& variables, const QString& arguments) const {
        QProcess process;
        startWith(process, variables, arguments);
        return finish(process);
    }

    static QString coresOf(const QString& task) {
        const QString status = QString::fromStdString(readOwnFile((task + "/status").toStdString()));
        return status.section("Cpus_allowed_list:", 1).section('\n', 0, 0);
    }

private Q_SLOTS:
    void openMpBindingLeavesEveryThreadAllCores() {
        if (wholeCpu().units < 2) QSKIP("there is only one core");
        for (const char* variables : {"OMP_PLACES=cores", "OMP_PROC_BIND=true", "GOMP_CPU_AFFINITY=0",
                                      "OMP_PLACES=threads OMP_PROC_BIND=master"}) {
            QProcess process;
            process.setReadChannel(QProcess::StandardError);
            startWith(process, variables, "solve uniform100 --devices cpu --time 1000 --json");
            for (QByteArray said; !said.contains("iteration") && process.waitForReadyRead();)
                said += process.readAll();
            const QDir tasks(QString("/proc/%1/task").arg(process.processId()));
            QVERIFY(tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot).size() > 2);
            for (const QString& task : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
                QCOMPARE(coresOf(tasks.filePath(task)), coresOf("/proc/self"));
            process.terminate();
            QCOMPARE(finish(process).json()["devices"][0].get<std::string>(), wholeCpu().id());
        }
    }

    void tasksThatMpiHasNotJoinedAreRefused_data() {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<bool>("refused");
        const QString job = "SLURM_JOB_ID=7 SLURM_NTASKS=4 ";
        QTest::addRow("srun") << job + "SLURM_STEP_ID=0 SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=0" << true;
        QTest::addRow("srun, a later task") << job + "SLURM_PROCID=2" << true;
        QTest::addRow("a batch script") << job + "SLURM_PROCID=0" << false;
        QTest::addRow("a step of one task") << job + "SLURM_STEP_ID=3 SLURM_STEP_NUM_TASKS=1" << false;
        QTest::addRow("salloc's shell") << job + "SLURM_STEP_ID=4294967290 SLURM_PROCID=0" << false;
        QTest::addRow("srun --pty") << job + "SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=1" << false;
        QTest::addRow("mpirun -n 1") << job + "SLURM_STEP_NUM_TASKS=4 OMPI_COMM_WORLD_SIZE=1" << false;
    }
    void tasksThatMpiHasNotJoinedAreRefused() {
        QFETCH(const QString, variables);
        QFETCH(const bool, refused);
        const Reply reply = cliWith(variables, "solve ring20 --iterations 2");
        QCOMPARE(reply.status, refused ? 2 : 0);
        QCOMPARE(reply.errors.contains("4 tasks were started that MPI has not joined"), refused);
        QCOMPARE(cliWith(variables, "list functions").status, 0);
    }

    void aLargeStateCrossesTheLinkBothWays() {
        if (!SshServer::isInstalled()) QSKIP("there is no sshd; install openssh-server");
        if (kSanitized) QSKIP("it takes too long under a sanitizer");
        const SshServer server;
        qputenv("XDG_CONFIG_HOME", folder_.path().toUtf8());
        rememberHost({"lab", "loop", {}, HEURISCOPE_CLI});
        const QString run = "solve rastrigin:1000 --set population=5000 --json ";
        QCOMPARE(cli(run + "--iterations 1 --devices lab/cpu:1 --record large.hsrun").status, 0);
        QVERIFY(RunFile(pathOf("large.hsrun")).checkpoint(1));
        QCOMPARE(outcome(cli("resume large.hsrun --iterations 2 --json").json()),
                 outcome(cli(run + "--iterations 2").json()));
    }

    void aJumpHostThatWouldAskEndsTheLink() {
        if (!SshServer::isInstalled()) QSKIP("there is no sshd; install openssh-server");
        if (QStandardPaths::findExecutable("script").isEmpty())
            QSKIP("there is no script, to make a terminal");
        const SshServer server;
        qputenv("XDG_CONFIG_HOME", folder_.path().toUtf8());
        rememberHost({"far", "behind-unknown", {}, HEURISCOPE_CLI});
        rememberHost({"near", "behind-loop", {}, HEURISCOPE_CLI});
        const QString dialog = server.script("askpass", "touch '" + folder_.filePath("asked") + "'");
        const auto inTerminal = [&](const QString& engine) {
            const QString command =
                server.script("command", "DISPLAY=:none SSH_ASKPASS='" + dialog +
                                             "' '" HEURISCOPE_CLI "' solve ring20 --iterations 2 --devices " +
                                             engine + "/cpu:1");
            QProcess process;
            start(process, "--quiet --return --command " + command + " /dev/null", "script");
            return finish(process);
        };
        QCOMPARE(inTerminal("near").status, 0);
        const Reply reply = inTerminal("far");
        QCOMPARE(reply.status, 1);
        VERIFY_CONTAINS(reply.out, "Host key verification failed");
        QVERIFY(!QFile::exists(folder_.filePath("asked")));
    }
};

SUITE(EnvironmentTest)
#include "environment_test.moc"
