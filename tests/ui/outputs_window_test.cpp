// What the window's saves and --screenshot may replace.
#include <sys/resource.h>

#include <QFileDialog>
#include <QProcess>
#include <QSignalSpy>

#include "tests/ui/window_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::ui;

class OutputsWindowTest : public WindowFixture {
    Q_OBJECT

    static constexpr const char* kCities =
        "DIMENSION: 5\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 9 1\n3 4 7\n4 8 8\n5 1 5\n";

    [[nodiscard]] std::string contentOf(const QString& name) const {
        return readOwnFile(folder_->filePath(name).toStdString());
    }

    /// As if the user had agreed to replace it.
    void saveOver(const char* action, const QString& path) const {
        QTimer::singleShot(0, window_.get(), [] {
            qobject_cast<QFileDialog*>(QApplication::activeModalWidget())
                ->setOption(QFileDialog::DontConfirmOverwrite);
        });
        answerDialog(action, path);
    }

    /// The exit status, and stderr.
    [[nodiscard]] std::pair<int, QString> program(const QString& arguments,
                                                  rlim_t fileBytes = RLIM_INFINITY) const {
        QProcess process;
        process.setWorkingDirectory(folder_->path());
        process.setChildProcessModifier([fileBytes] {
            const rlimit limit{fileBytes, fileBytes};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        process.start(HEURISCOPE_PROGRAM, QProcess::splitCommand(arguments));
        const bool exited = process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardError()};
    }

private Q_SLOTS:
    void init() { openFreshWindow(); }
    void cleanup() { window_.reset(); }

    void noSaveReplacesTheInstanceOrTheRun() {
        RunSpec spec = test::specFor("annealed-ils", "cpu:1", {{}, 5, {}, {}});
        spec.instance = file("five.tsp", kCities).toStdString();
        std::filesystem::create_hard_link(spec.instance, folder_->filePath("five.gif").toStdString());
        workspace().launch(spec);
        AWAIT(isSolving("five") && phase() == Phase::ended);
        QSignalSpy failures(&workspace().messages, &Messages::failed);
        for (const char* action : {"save", "saveInstance", "saveRun", "saveCurves"}) {
            saveOver(action, folder_->filePath("five.gif"));
            QCOMPARE(failures.size(), 1);
            VERIFY_CONTAINS(failures.takeLast().front().toString(), "would replace the input");
        }
        VERIFY_CONTAINS(answerExport("saveAnimation", folder_->filePath("five.gif")),
                        "would replace the input");
        saveOver("save", workspace().controller.path());
        QCOMPARE(failures.size(), 1);
        QCOMPARE(contentOf("five.gif"), kCities);

        for (const char* action : {"save", "saveRun", "saveRun"})
            saveOver(action, file("earlier.out", "old"));
        QCOMPARE(failures.size(), 1);
        QVERIFY(contentOf("earlier.out").starts_with("SQLite"));
    }

    void aScreenshotReplacesNoInputOrRecording() {
        makeFolder(folder_->filePath("heuriscope/benchmarks").toStdString());
        const QString collected = file("heuriscope/benchmarks/five.tsp", kCities);
        for (const QString& arguments : {collected + " --record new.hsrun --screenshot " + collected,
                                         "five --record new.hsrun --screenshot " + collected,
                                         QString("five --record new.hsrun --screenshot ./new.hsrun")}) {
            const auto [status, errors] = program(arguments + " --time 1000");
            VERIFY_CONTAINS(errors, "would replace");
            QCOMPARE(status, 2);
        }
        QCOMPARE(readOwnFile(collected.toStdString()), kCities);
        QVERIFY(!QFile::exists(folder_->filePath("new.hsrun")));
    }

    void aScreenshotOnAFullDiskIsAFailure() {
        const auto [status, errors] =
            program("ring20 --iterations 2 --record a.hsrun --screenshot a.png", 1000);
        VERIFY_CONTAINS(errors, "a.hsrun: cannot write it");
        QCOMPARE(status, 1);
    }

    void aScreenshotShowsAStudyOrSaysWhyNot() {
        QVERIFY(QFile::copy(HEURISCOPE_FIXTURES "/v1-study/results.hsstudy",
                            folder_->filePath("results.hsstudy")));
        QCOMPARE(program("results.hsstudy --screenshot results.png").first, 0);
        QCOMPARE(program(". --screenshot folder.png").first, 0);
        const QString study = file("plan.json", R"({"kind": "speedup", "spec": {"instance": "ring20"}})");
        const auto [status, errors] = program(study + " --screenshot plan.png");
        QVERIFY2(status == 0, qPrintable(errors));
        const QImage results(folder_->filePath("results.png"));
        QVERIFY(!results.isNull() && results != QImage(folder_->filePath("plan.png")));
        QCOMPARE(program(study + " --screenshot plan.json").first, 2);
        QCOMPARE(program(file("broken.json", "{") + " --screenshot broken.png").first, 2);
    }
};

SUITE_WITH(OutputsWindowTest, QApplication)
#include "outputs_window_test.moc"
