// The window's state, with no widget at all.
#include "ui/session/workspace.hpp"

#include "tests/support/populations.hpp"
#include "tests/ui/window_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::ui;

class WorkspaceTest : public QObject {
    Q_OBJECT

    static bool hasEndedAt(const Workspace& workspace, std::int64_t iterations) {
        const auto& run = workspace.controller.frame().snapshot;
        return run && run->iterations == iterations && workspace.controller.phase() == Phase::ended;
    }

private Q_SLOTS:
    void aRunStartsAndResumesFromTheSetupAlone() {
        Workspace workspace({});
        workspace.launch(test::populationSpec("de population=20", "sphere:4", 10));
        AWAIT(hasEndedAt(workspace, 10));
        const QString path = workspace.controller.path();
        QVERIFY(!workspace.setup.differsFromRun());

        workspace.launcher.resume();
        VERIFY_CONTAINS(workspace.messages.current(), "would end at once");
        workspace.setup.edit(Setup::Part::stop, [](RunSpec& spec) { spec.stop.iterations = 25; });
        QVERIFY(workspace.setup.differsFromRun());
        workspace.launcher.resume();
        AWAIT(hasEndedAt(workspace, 25));
        QCOMPARE(workspace.controller.path(), path);
        QCOMPARE(workspace.messages.current(), "");
    }

    void aWrongPartStopsAStartUntilItIsEditedAgain() {
        Workspace workspace({});
        workspace.setup.setLoaded(loadForDisplay("sphere:4"));
        QCOMPARE(workspace.setup.spec().algorithm, "de");
        workspace.setup.edit(Setup::Part::stop, [](RunSpec&) { throw InputError("not a number"); });
        workspace.setup.edit(Setup::Part::devices, [](RunSpec& spec) { spec.devices = "cpu:1"; });
        workspace.launcher.start();
        QCOMPARE(workspace.messages.current(), "not a number");
        QVERIFY(!workspace.controller.frame().scene);

        workspace.setup.edit(Setup::Part::stop, [](RunSpec& spec) { spec.stop.iterations = 3; });
        workspace.launcher.start();
        AWAIT(hasEndedAt(workspace, 3));
    }
};

SUITE_WITH(WorkspaceTest, QApplication)
#include "workspace_test.moc"
