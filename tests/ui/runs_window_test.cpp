// Live parameters, the timeline, Compare, drawing, and what they export.
#include <QClipboard>
#include <QImageReader>
#include <QListView>
#include <QMenu>
#include <QProgressDialog>
#include <QSlider>
#include <QTabBar>
#include <QTableWidget>
#include <QToolButton>
#include <set>

#include "engine/storage/instances/instance_loader.hpp"
#include "tests/support/populations.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/compare/difference_view.hpp"
#include "ui/export/movie_writer.hpp"
#include "ui/setup/presets.hpp"
#include "ui/watch/routes/draw_view.hpp"

using namespace heuriscope;
using namespace heuriscope::test;
using namespace heuriscope::ui;

class RunsWindowTest : public WindowFixture {
    Q_OBJECT

    void launch(const RunSpec& spec) {
        const auto before = frame().scene;
        workspace().launch(spec);
        AWAIT(frame().scene != before && iterations() > 0);
    }

    void runToEnd(const RunSpec& spec) {
        launch(spec);
        AWAIT(phase() == Phase::ended);
    }

    static RunSpec endless(const char* setUp, const char* instance) {
        RunSpec spec = populationSpec(setUp, instance, 0);
        spec.stop = {1000, {}, {}, {}};
        return spec;
    }

    void trigger(const char* action) const { find<QAction>(action)->trigger(); }
    [[nodiscard]] const std::vector<ListedRun>& runs() const { return workspace().runs.runs(); }
    [[nodiscard]] const Instance& cities() const { return *frame().scene->loaded->instance; }

    void clickTab(const char* bar, int tab) const {
        QTest::mouseClick(find<QTabBar>(bar), Qt::LeftButton, {}, find<QTabBar>(bar)->tabRect(tab).center());
    }

    void pickRun(int row, Qt::KeyboardModifiers modifiers = {}) const {
        auto* list = find<QListView>("runs");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, modifiers,
                          list->visualRect(list->model()->index(row, 0)).center());
    }

    void scrubTo(double share) const {
        auto* slider = find<QSlider>("timeline");
        QTest::mouseClick(slider, Qt::LeftButton, {},
                          {static_cast<int>(share * slider->width()), slider->height() / 2});
    }

    void compareTwoRuns() {
        runToEnd(populationSpec("brkga population=30 bias=0.6", "europe58", 60));
        runToEnd(populationSpec("brkga population=30 bias=0.8", "europe58", 60));
        clickTab("pages", 1);
        pickRun(0);
        pickRun(1, Qt::ControlModifier);
    }

private Q_SLOTS:
    void init() { openFreshWindow(); }
    void cleanup() { window_.reset(); }

    void slidersAndSwitchesActOnTheRunWhichItsLogRepeats() {
        launch(endless("annealed-ils searches=4", "uniform100"));
        const auto scene = frame().scene;
        QTest::keyClick(find<QSlider>("temperatureSlider"), Qt::Key_End);
        AWAIT(frame().snapshot->spec.edits.size() == 1);
        click("swap");
        AWAIT(frame().snapshot->spec.edits.size() == 2 &&
              iterations() > frame().snapshot->spec.edits[1].iteration);
        trigger("stop");
        AWAIT(phase() == Phase::ended);
        QVERIFY(frame().scene == scene);

        RunSpec spec = frame().snapshot->spec;
        trigger("copyCommand");
        for (const Edit& edit : spec.edits)
            VERIFY_CONTAINS(QGuiApplication::clipboard()->text(),
                            QString::fromStdString("--at " + toText(edit)));
        QVERIFY(spec.edits[0].value == ParameterValue(4.0) && spec.edits[1].name == "swap");
        spec.stop = {{}, iterations(), {}, {}};
        const Snapshot again = solve(spec, scene->problem);
        QVERIFY(again.best.tour == frame().snapshot->best.tour &&
                again.evaluations == frame().snapshot->evaluations);
    }

    void theShippedGpuRecordingsReplayAndNameTheirCard() {
        const QList<QAction*> examples = find<QMenu>("examples")->actions();
        QCOMPARE(examples.size(), 2);
        for (QAction* example : examples) {
            const auto before = frame().scene;
            example->trigger();
            AWAIT(frame().scene != before && iterations() > 0);
            const auto saysSo = [](const QLabel* label) {
                return label->isVisible() && label->text().contains("NVIDIA H");
            };
            QVERIFY(std::ranges::any_of(window_->findChildren<QLabel*>(), saysSo));
            const auto shown = [this] { return workspace().timeline.frame().snapshot; };
            scrubTo(0.1);
            AWAIT(shown()->seconds < 1 && shown()->iterations > 0);
            QVERIFY(shown()->bestCost.real > frame().snapshot->bestCost.real);
            QCOMPARE(frame().scene->problem.as<RoutingProblem>()->evaluate(shown()->best.tour).real,
                     shown()->bestCost.real);
        }
    }

    void aForkOfAGpusRunOnTheCpuWarnsUntilItHasCaughtUp() {
        if (!surveyGpus().gpus.empty()) QSKIP("a GPU would take the fork");
        const auto before = frame().scene;
        find<QMenu>("examples")->actions().front()->trigger();
        AWAIT(frame().scene != before && iterations() > 0);
        scrubTo(0);
        AWAIT(workspace().timeline.frame().snapshot->iterations == 0);
        trigger("fork");
        VERIFY_CONTAINS(text("bannerText"), "must first repeat the GPU's search");
        QVERIFY(find<QLabel>("bannerText")->isVisible());
        AWAIT(frame().snapshot != nullptr);
        QVERIFY(!find<QLabel>("bannerText")->isVisible());
    }

    void aPresetActsOnTheRun() {
        ParameterValues values;
        values.set("f", 0.25);
        savePreset("de", "Mine & <b>", values);
        launch(endless("de", "rastrigin:20"));
        QMenu* menu = find<QToolButton>("presets")->menu();
        Q_EMIT menu->aboutToShow();
        QCOMPARE(menu->actions()[1]->text(), "Mine && <b>");
        menu->actions()[1]->trigger();
        AWAIT(frame().snapshot->parameters().get<double>("f") == 0.25);
    }

    void scrubbingShowsThePastAndForksGoOnFromIt() {
        RunSpec spec = populationSpec("de population=20", "rastrigin:6", 300);
        runToEnd(spec);
        const Frame whole = frame();
        scrubTo(0.5);
        const auto past = workspace().timeline.frame().snapshot;
        QVERIFY(past->iterations > 0 && past->iterations < 300 && past->probes.find<PopulationSample>());
        spec.stop.iterations = past->iterations;
        QCOMPARE(past->best.x, solve(spec, whole.scene->problem).best.x);

        trigger("fork");
        AWAIT(frame().scene != whole.scene && phase() == Phase::ended);
        QVERIFY(frame().snapshot->best.x == whole.snapshot->best.x &&
                frame().scene->parent == whole.snapshot);

        scrubTo(0.5);
        const std::int64_t at = workspace().timeline.frame().snapshot->iterations;
        type("f", "0.9");
        QCOMPARE(find<QAbstractButton>("apply")->text(), "Fork here with these settings");
        click("apply");
        AWAIT(runs().size() == 3 && phase() == Phase::ended);
        QVERIFY(frame().snapshot->spec.edits == std::vector<Edit>({{at, "f", 0.9}}));
        QVERIFY(frame().snapshot->best.x != whole.snapshot->best.x);
    }

    void runsComeBackAfterARestartAndResume() {
        RunSpec spec = populationSpec("ga population=20", "europe58", 40);
        runToEnd(spec);
        window_->close();
        openWindow();
        AWAIT(runs().size() == 1);
        clickTab("pages", 1);
        pickRun(0);
        trigger("watch");
        AWAIT(workspace().controller.showsRecording());
        VERIFY_CONTAINS(text("origin"), "Recording · " + QString::fromStdString(wholeCpu().name).left(6));
        AWAIT(!workspace().timeline.isRewound());
        type("iterations", "90");
        trigger("resume");
        AWAIT(iterations() == 90 && phase() == Phase::ended);
        spec.stop.iterations = 90;
        QCOMPARE(frame().snapshot->best.tour, solve(spec, frame().scene->problem).best.tour);
        QCOMPARE(runs().size(), 1U);
    }

    void compareShowsWhatDiffers() {
        compareTwoRuns();
        auto* table = find<QTableWidget>("differences");
        AWAIT(table->rowCount() == 1);
        QCOMPARE(table->item(0, 0)->text() + " " + table->item(0, 1)->text(), "0.8 0.6");
        std::set<std::pair<City, City>> edges;
        for (const ListedRun& run : runs()) {
            const Tour& tour = run.frame.snapshot->best.tour;
            for (std::size_t at = 0; at < tour.size(); ++at)
                edges.insert(std::minmax(tour[at], tour[(at + 1) % tour.size()]));
        }
        QCOMPARE(find<DifferenceView>("difference")->differingEdges(), static_cast<int>(edges.size()) - 58);

        answerDialog("saveCurves", folder_->filePath("curves.csv"));
        QCOMPARE(std::ranges::count(readFile(folder_->filePath("curves.csv").toStdString()), '\n'), 121);
    }

    void runsAreRenamedHiddenAndDeletedWithUndo() {
        compareTwoRuns();
        const QString kept = runs()[0].path;
        const QString deleted = runs()[1].path;
        pickRun(0);
        trigger("rename");
        QTest::keyClicks(QApplication::focusWidget(), "<b>mine, =1");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        AWAIT(runs()[0].title == "<b>mine, =1");
        trigger("hide");
        trigger("delete");
        QCOMPARE(runs().size(), 1U);
        trigger("undelete");
        pickRun(1);
        trigger("delete");
        QVERIFY(QFile::exists(deleted));
        openWindow();
        AWAIT(!runs().empty() && runs()[0].path == kept);
        QVERIFY(runs()[0].title == "<b>mine, =1" && runs()[0].hidden && !QFile::exists(deleted));
    }

    void thirtySeedsAreSavedWithTheRunAndARaceMakesTwoMore() {
        compareTwoRuns();
        click("race");
        AWAIT(runs().size() == 4 && !runs()[0].live && !runs()[1].live);
        QCOMPARE(runs()[0].summary.cost.value() + runs()[1].summary.cost.value(),
                 runs()[2].summary.cost.value() + runs()[3].summary.cost.value());
        pickRun(3);
        click("repeat");
        AWAIT(runs()[3].repeats.size() == 30 && find<QAbstractButton>("repeat")->text().startsWith("Repeat"));
        QCOMPARE(RunFile(runs()[3].path.toStdString()).repeats().size(), 30U);
        AWAIT(text("seedVerdict").contains("Repeat another run"));
        pickRun(2);
        click("repeat");
        AWAIT(runs()[2].repeats.size() == 30 && text("seedVerdict").contains("Wilcoxon"));
        VERIFY_CONTAINS(text("seedVerdict"), runs()[2].title);
    }

    void drawnCitiesJoinARunningSearchWithUndo() {
        launch(endless("annealed-ils searches=2", "ring20"));
        clickTab("views", 4);
        auto* map = find<DrawView>("draw");
        const QPoint middle = map->rect().center();
        const QPoint aside = middle + QPoint(30, 20);
        const auto awaitCities = [this](int count) { AWAIT(cities().size == count && iterations() > 0); };
        map->repaint();
        QTest::mouseClick(map, Qt::LeftButton, {}, middle);
        awaitCities(21);
        QVERIFY(isTour(frame().snapshot->spec.start, 21) && phase() == Phase::running);

        const Point added = cities().points.back();
        map->repaint();
        QTest::mousePress(map, Qt::LeftButton, {}, middle);
        moveMouse(map, aside, Qt::LeftButton);
        QTest::mouseRelease(map, Qt::LeftButton, {}, aside);
        const Point moved = cities().points.back();
        QVERIFY(moved.x > added.x && moved.y < added.y);
        map->repaint();
        QTest::mouseDClick(map, Qt::LeftButton, {}, aside);
        QCOMPARE(cities().points.front().x, moved.x);
        map->repaint();
        QTest::mouseClick(map, Qt::RightButton, {}, aside);
        awaitCities(20);
        trigger("undo");
        awaitCities(21);

        answerDialog("saveInstance", folder_->filePath("drawn.tsp"));
        QCOMPARE(fingerprint(*loadInstance(folder_->filePath("drawn.tsp").toStdString())),
                 fingerprint(cities()));
        AWAIT(runs().size() == 2);
    }

    void aRunIsFilmedUnlessThatIsCancelled() {
        runToEnd(populationSpec("de population=20", "rastrigin:2", 4));
        const QString gif = folder_->filePath("film.gif");
        answerExport("saveAnimation", gif, {{"pixels", "960 × 540"}});
        Q_EMIT find<QProgressDialog>("animationExport")->canceled();
        AWAIT(find<QProgressDialog>("animationExport") == nullptr);
        QVERIFY(!QFile::exists(gif));
        answerExport("saveAnimation", gif, {{"pixels", "960 × 540"}});
        AWAIT(QFile::exists(gif));
        QImageReader film(gif);
        QCOMPARE(film.size(), QSize(960, 540));
        const QImage first = film.read();
        const QImage second = film.read();
        QVERIFY(first != second && first.pixel(0, 0) == second.pixel(0, 0) &&
                qAlpha(second.pixel(0, 0)) == 255);

        if (!hasFfmpeg()) QSKIP("there is no ffmpeg");
        answerExport("saveAnimation", folder_->filePath("-film.mp4"));
        AWAIT(QFile::exists(folder_->filePath("-film.mp4")));
        QCOMPARE(readFile(folder_->filePath("-film.mp4").toStdString()).substr(4, 4), "ftyp");
    }

    void aSecondWindowShowsARunInProgressButCannotResumeIt() {
        launch(endless("de", "rastrigin:20"));
        AWAIT(workspace().timeline.moments().size() > 3);
        const std::unique_ptr<MainWindow> first = std::move(window_);
        openWindow();
        workspace().open(first->workspace().controller.path());
        AWAIT(workspace().controller.showsRecording());
        QString message;
        connect(&workspace().messages, &Messages::failed, [&](const QString& said) { message = said; });
        trigger("resume");
        AWAIT(message.contains("another Heuriscope is recording to it"));
        QVERIFY(first->workspace().controller.phase() == Phase::running);
        RunFile(first->workspace().controller.path().toStdString()).verify();
    }
};

SUITE_WITH(RunsWindowTest, QApplication)
#include "runs_window_test.moc"
