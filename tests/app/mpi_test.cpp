// heuriscope-cli under mpirun, on this machine.
#include <QStandardPaths>

#include "engine/session/command_line.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/workers.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class MpiTest : public CliFixture {
    Q_OBJECT

    void startRanks(QProcess& process, int ranks, const QString& arguments,
                    const QString& wrapper = {}) const {
        start(process,
              QString("--allow-run-as-root --oversubscribe -n %1 %2 \"" HEURISCOPE_CLI "\" ")
                      .arg(ranks)
                      .arg(wrapper) +
                  arguments,
              "mpirun");
    }

    [[nodiscard]] Reply onRanks(int ranks, const QString& arguments) const {
        QProcess process;
        startRanks(process, ranks, arguments);
        return finish(process);
    }

    void compareWithThreads(int ranks, const char* devices) const {
        RunSpec spec = islandSpec("cpu:1");
        for (int rank = 1; rank < ranks; ++rank) spec.devices += ",cpu:1";
        const Problem problem = loadProblem(spec);
        const Snapshot threads = solve(spec, problem);
        const QString command = QString::fromStdString(commandFor(threads, problem, "")).section(' ', 1);
        const Reply reply = onRanks(ranks, command + " --json --devices " + devices);
        QVERIFY2(reply.status == 0, qPrintable(reply.errors));
        const Json json = reply.json();
        QVERIFY(json["iterations"] == threads.iterations && json["evaluations"] == threads.evaluations);
        QVERIFY(threads.best.tour.empty() ? json["x"] == Json(threads.best.x)
                                          : json["tour"] == Json(threads.best.tour));
        QVERIFY(std::ssize(json["timing"]) >= ranks && json["timing"].back()["host"].is_string());
    }

private Q_SLOTS:
    void initTestCase() {
        if (!HEURISCOPE_HAS_MPI || QStandardPaths::findExecutable("mpirun").isEmpty())
            QSKIP("there is no MPI");
    }

    void ranksAgreeWithThreads_data() { addIslandRows(); }
    void ranksAgreeWithThreads() {
        for (const int ranks : {2, 4}) compareWithThreads(ranks, "cpu");
    }

    void ranksOnAGpuAgreeToo_data() { addIslandRows(); }
    void ranksOnAGpuAgreeToo() {
        if (surveyGpus().gpus.empty()) QSKIP("there is no GPU");
        compareWithThreads(2, "cuda");
    }

    void dvndDividesItsRestarts() {
        const Json json =
            onRanks(2, "solve europe58 --algorithm gvns --set search=dvnd --set restarts=4 --sync 9 --json")
                .json();
        QVERIFY(json["spec"]["split"] == "2,2" &&
                json["cost"] == cli("solve europe58 --iterations 300 --json").json()["cost"]);
    }

    void rankZeroRecordsAndTheRunResumesOnRanksOrThreads() {
        const QString run = "solve rastrigin:9 --set population=40 --at 20:population=64 --sync 6 --json ";
        QCOMPARE(onRanks(2, run + "--iterations 15 --record ranks.hsrun").status, 0);
        QCOMPARE(cli("resume ranks.hsrun --iterations 30 --devices cpu").status, 0);
        QCOMPARE(outcome(onRanks(2, "resume ranks.hsrun --iterations 50 --json").json()),
                 outcome(cli(run + "--iterations 50 --devices cpu,cpu").json()));
        const RunFile file(pathOf("ranks.hsrun"));
        QCOMPARE(file.latest(file.problem())->probes.find<PopulationSample>()->population, 64);
    }

    void badInputIsReportedOnceAndAllRanksLeave() {
        for (const auto& [arguments, cause] : {std::pair{"solve missing.tsp", "missing.tsp"},
                                               {"solve ring20 --devices cpu,cuda:77", "rank 1 on "},
                                               {"solve ring20 --split 1,1,1", "is for 3 workers"},
                                               {"solve --nonsense", "see --help"}}) {
            const Reply reply = onRanks(2, arguments);
            QCOMPARE(reply.status, 2);
            QVERIFY2(reply.errors.count("heuriscope-cli: ") == 1 && reply.errors.contains(cause),
                     qPrintable(reply.errors));
        }
    }

    void whenARankDiesTheRecordingStays() {
        QProcess process;
        // Each rank notes its process's number, and then becomes the program.
        startRanks(process, 2, "solve uniform100 --time 100 --record lost.hsrun",
                   "sh -c \"echo $$ >rank$OMPI_COMM_WORLD_RANK; exec $0 $*\"");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder_.filePath("lost.hsrun")) &&
                                     RunFile(pathOf("lost.hsrun")).moments().size() > 5,
                                 30'000);
        QProcess killer;
        start(killer, "-c \"kill -9 $(cat rank1)\"", "sh");
        QCOMPARE(finish(killer).status, 0);
        const Reply reply = finish(process);
        QVERIFY(reply.status > 0);
        VERIFY_CONTAINS(reply.errors, "rank 1");
        const std::int64_t reached = RunFile(pathOf("lost.hsrun")).moments().back().iteration;
        QCOMPARE(cli(QString("resume lost.hsrun --json --iterations %1").arg(reached + 5))
                     .json()["iterations"]
                     .get<std::int64_t>(),
                 reached + 5);
    }
};

SUITE(MpiTest)
#include "mpi_test.moc"
