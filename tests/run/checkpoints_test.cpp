// Which states a run file keeps.
#include <QTemporaryDir>

#include "tests/support/effort.hpp"
#include "tests/support/populations.hpp"
#include "tests/support/recordings.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class CheckpointsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    [[nodiscard]] std::string pathOf(const QString& name) const {
        return folder_.filePath(name).toStdString();
    }
    static std::int64_t numberIn(const std::string& path, std::string_view sql) {
        return Database(path, Database::Access::read).number(sql);
    }

private Q_SLOTS:
    void aStateAboveTheBudgetIsKeptAtTheEnd() {
        if (kSanitized) QSKIP("it takes too long under a sanitizer");
        RunSpec spec = populationSpec("de population=12000", "rastrigin:1000", 2);
        const Problem problem = loadProblem(spec);
        const std::string path = pathOf("large.hsrun");
        record(spec, problem, {path});
        QCOMPARE(numberIn(path, "SELECT max(iteration) FROM checkpoints"), 2);
        QVERIFY(numberIn(path, "SELECT max(length(state)) FROM checkpoints") >
                RunWriter::Budget().checkpointBytes);
        spec.stop.iterations = 3;
        QCOMPARE(outcome(record(spec, problem, {path, Recording::Start::resume})),
                 outcome(solve(spec, problem)));
        QCOMPARE(numberIn(path, "SELECT max(iteration) FROM checkpoints"), 3);
    }

    void aLargeStateIsKeptInPartsUntilAFrameFollowsTheNext() {
        const RunSpec spec = populationSpec("de population=50", "rastrigin:20", 10);
        const Problem problem = loadProblem(spec);
        const std::string path = pathOf("parts.hsrun");
        RunWriter writer(path, {.checkpointBytes = 1000, .partBytes = 700});
        writer.create(spec, problem);
        StateArchive before;
        for (Run run(spec, problem); !run.ended();) {
            if (run.advance(1) == 0) continue;
            const StateArchive state = run.checkpoint();
            writer.write(run.iterations(), state);
            // A kill at this point resumes from the frame before.
            if (run.iterations() > 1)
                QVERIFY(RunFile(path).checkpoint(run.iterations() - 1).value().parts == before.parts);
            writer.write(run.snapshot(), true);
            before = state;
        }
        QCOMPARE(numberIn(path, "SELECT count(*) FROM checkpoints"), 2);
        QCOMPARE(numberIn(path, "SELECT count(DISTINCT iteration) FROM checkpoint_parts"), 2);
        copyRunFile(path, pathOf("copy.hsrun"));
        QVERIFY(RunFile(pathOf("copy.hsrun")).checkpoint(10).value().parts == before.parts);
    }

    void aRunThatMetItsTargetResumesExactly() {
        RunSpec spec = populationSpec("de population=30", "sphere:8", 400);
        const Problem problem = loadProblem(spec);
        const Snapshot whole = solve(spec, problem);
        RunSpec early = spec;
        early.stop.target = 1e-2;
        QVERIFY(record(early, problem, {pathOf("target.hsrun")}).stopReason == StopReason::target);
        const Snapshot resumed = record(spec, problem, {pathOf("target.hsrun"), Recording::Start::resume});
        QCOMPARE(outcome(resumed), outcome(whole));
    }
};

SUITE(CheckpointsTest)
#include "checkpoints_test.moc"
