// The views of moves, of the searches and of both objectives, and starting from a tour.
#include <QTabBar>

#include "engine/storage/instances/tour_file.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/plots/maps/ink_canvas.hpp"
#include "ui/watch/moves/chain_view.hpp"
#include "ui/watch/moves/crossover_view.hpp"
#include "ui/watch/moves/gain_view.hpp"
#include "ui/watch/moves/move_view.hpp"
#include "ui/watch/routes/pair_view.hpp"
#include "ui/watch/routes/population_layer.hpp"

using namespace heuriscope;
using namespace heuriscope::test;
using namespace heuriscope::ui;

class ViewsWindowTest : public WindowFixture {
    Q_OBJECT

    void launch(RunSpec spec, const char* instance = "uniform100") {
        spec.instance = instance;
        spec.objective = Objective::mlpTour;
        const auto before = frame().scene;
        workspace().launch(spec);
        AWAIT(frame().scene != before && frame().snapshot);
    }

    void look(int tab) const {
        auto* bar = find<QTabBar>("views");
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
    }

    /// After a run's end, Step starts a new one paused.
    void startPausedOnMoves(const RunSpec& spec) {
        launch(spec);
        find<QAction>("stop")->trigger();
        AWAIT(phase() == Phase::ended);
        look(1);
        find<QAction>("step")->trigger();
        AWAIT(phase() == Phase::paused && picture());
    }

    [[nodiscard]] const std::optional<StepPicture>& picture() const {
        return find<MoveView>("move")->picture();
    }

    void verifyExport(const char* figure, const char* words) const {
        const QString path = folder_->filePath("figure.svg");
        exportFigure(*find<Figure>(figure), path);
        VERIFY_CONTAINS(QString::fromStdString(readOwnFile(path.toStdString())), words);
    }

private Q_SLOTS:
    void init() { openFreshWindow(); }
    void cleanup() { window_.reset(); }

    void stepGoesMoveByMoveThroughIterations() {
        startPausedOnMoves(specFor("annealed-ils", "cpu:1", {}));
        const RoutingProblem& problem = frame().scene->routing();
        const int steps = static_cast<int>(frame().snapshot->probes.find<MoveReport>()->trace.steps.size());
        for (int step = 1; step <= steps; ++step) {
            const StepPicture shown = *picture();
            QVERIFY(shown.removed.size() >= 2 && shown.removed.size() == shown.added.size());
            VERIFY_CONTAINS(shown.effect, "gains");
            QCOMPARE(iterations(), 0);
            find<QAction>("step")->trigger();
            AWAIT(picture()->before != shown.before);
            QCOMPARE(walkedCost(problem, picture()->before) - walkedCost(problem, shown.before),
                     shown.change);
        }
        QCOMPARE(iterations(), 1);
        verifyExport("move", "Removed");
        verifyExport("tallies", "1 of 1");
    }

    void stepGoesEdgeByEdgeThroughAChain() {
        RunSpec spec = specFor("lk", "cpu:1", {});
        spec.instance = "uniform100";
        spec.objective = Objective::tsp;
        workspace().launch(spec);
        AWAIT(frame().snapshot && frame().snapshot->spec.algorithm == "lk");
        find<QAction>("stop")->trigger();
        AWAIT(phase() == Phase::ended);
        look(1);
        const auto* view = find<ChainView>("chain");
        find<QAction>("step")->trigger();
        AWAIT(phase() == Phase::paused && view->chain());
        QVERIFY(view->isVisible() && !find<MoveView>("move")->isVisible());
        const auto chain = view->chain();
        verifyExport("chain", "Remove (t1, t2)");
        for (int edges = 1; edges < std::ssize(chain->cities); ++edges) {
            QCOMPARE(view->step(), edges);
            find<QAction>("step")->trigger();
        }
        QCOMPARE(iterations(), 0);
        verifyExport("chain", "Close up");
        find<QAction>("step")->trigger();
        AWAIT(iterations() == 1 && view->chain() != chain);
    }

    void edgeAssemblyShowsItsPopulationAndOneCrossover() {
        RunSpec spec = with(specFor("eax", "cpu:1", {{}, 9, {}, {}}), {{"population", "20"}});
        spec.instance = "uniform100";
        spec.objective = Objective::tsp;
        workspace().launch(spec);
        AWAIT(iterations() == 9 && phase() == Phase::ended);
        verifyExport("tour", ">Best<");
        workspace().timeline.seek(1);
        AWAIT(find<Figure>("tour")->frame().latest);
        const auto recorded = find<Figure>("tour")->frame().snapshot->probes.find<PopulationEdges>();
        QVERIFY(recorded && recorded->sampled == 20);
        verifyExport("tour",
                     qPrintable(QString("20 tours  ·  %1 distinct edges").arg(recorded->edges.size())));

        workspace().timeline.returnToPresent();
        look(1);
        const auto* view = find<CrossoverView>("crossing");
        find<QAction>("step")->trigger();
        AWAIT(phase() == Phase::paused && iterations() == 0);
        verifyExport("crossing", "starts once local search");
        for (int done = 1; !view->crossover(); ++done) {
            find<QAction>("step")->trigger();
            AWAIT(phase() == Phase::paused && iterations() == done);
        }
        QVERIFY(view->isVisible() && !find<MoveView>("move")->isVisible());
        const auto crossover = view->crossover();
        const std::int64_t before = iterations();
        QStringList headings{"Parent A", "Parent B over it", "An AB-cycle", "subtours"};
        for (int join = 1; join <= crossover->joins(); ++join) headings << QString("Join %1 of").arg(join);
        headings << QString("gains %1").arg(crossover->costOfA - crossover->exchanges.back().cost);
        for (const QString& heading : headings) {
            QCOMPARE(iterations(), before);
            verifyExport("crossing", qPrintable(heading));
            find<QAction>("step")->trigger();
        }
        AWAIT(iterations() == before + 1 && view->crossover() != crossover && view->step() == 1);
    }

    void aBundledTspStartsSlowlyEnoughToSeeItsPopulation() {
        RunSpec spec = specFor("eax", "cpu:1", {});
        spec.instance = "ring20";
        spec.objective = Objective::tsp;
        workspace().launch(spec);
        AWAIT(isSolving("ring20"));
        QVERIFY(!workspace().pacing.pace());
        workspace().open("uniform100");
        AWAIT(frame().scene->problem->name() == "uniform100");
        QVERIFY(workspace().pacing.pace());
    }

    void aPopulationIsHiddenWhileRestartsAreTooQuickToFollow() {
        PopulationLayer layer;
        const auto at = [began = Clock::now()](double seconds) { return began + asDuration(seconds); };
        const auto isVisibleAfter = [&](std::int64_t restarts, double seconds) {
            auto snapshot = std::make_shared<Snapshot>();
            snapshot->probes.put(makeProbe(PopulationEdges{4, 4, eax::Stage::single, restarts}));
            layer.follow({{}, snapshot}, at(seconds));
            return layer.isVisible(at(seconds));
        };
        QVERIFY(isVisibleAfter(0, 0) && isVisibleAfter(1, 5) && isVisibleAfter(2, 10));
        QVERIFY(!isVisibleAfter(3, 10.2) && !isVisibleAfter(3, 10.4));
        VERIFY_CONTAINS(layer.advice(at(10.4)).join(' '), "slow the pace");
        QVERIFY(layer.isVisible(at(12)) && layer.advice(at(12)).isEmpty());
        QVERIFY(!isVisibleAfter(9, 20));
    }

    void multiImprovementShowsItsMovesTogetherAndTheirGains() {
        startPausedOnMoves(with(specFor("gvns", "cpu:1", {}),
                                {{"select", "multi"}, {"search", "vnd"}, {"start", "random"}}));
        VERIFY_CONTAINS(picture()->name, " × Swap at once");
        QVERIFY(picture()->removed.size() > 8);
        const auto& map = find<GainView>("gains")->map();
        AWAIT(map && map->neighbourhood == Neighbourhood::swap);
        choose("gainsOf", "2-opt");
        AWAIT(map->neighbourhood == Neighbourhood::twoOpt);
        verifyExport("gains", "2-opt from position i");
    }

    void theGainMapEqualsTryingEachMove() {
        const RoutingProblem problem = randomProblem(Kind::asymmetricMatrix, 12, Objective::mlpPath);
        const Tour route{0, 5, 3, 11, 7, 1, 9, 2, 10, 4, 8, 6};
        for (const auto& [name, neighbourhood] : kNeighbourhoodNames) {
            std::int64_t moves = 0;
            for (const auto& [change, i, j] : mapGains(problem, route, neighbourhood).cells) {
                if (change == kInfiniteCost) continue;
                Tour moved = route;
                const auto first = moved.begin() + i;
                const auto after = moved.begin() + j + 1;
                if (neighbourhood == Neighbourhood::swap) {
                    std::swap(moved[i], moved[j]);
                } else if (neighbourhood == Neighbourhood::twoOpt) {
                    std::reverse(first, after);
                } else {
                    const auto end = first + relocatedCities(neighbourhood);
                    j < i ? std::rotate(after, first, end) : std::rotate(first, end, after);
                }
                QCOMPARE(change, walkedCost(problem, moved) - walkedCost(problem, route));
                ++moves;
            }
            QCOMPARE(moves, movesIn(neighbourhood, 12));
        }
    }

    void theSearchesViewIsOfferedOnlyWhereThereIsOne() {
        launch(with(specFor("annealed-ils", "cpu:1", {}), {{"searches", "8"}, {"cull", "20"}}));
        look(2);
        const auto history = [this] {
            return find<Figure>("searchCosts")->frame().snapshot->probes.find<SearchCostHistory>();
        };
        AWAIT(history() && history()->columns.size() > 30);
        verifyExport("searchCosts", "Culled");
        QVERIFY(!find<QLabel>("caveat")->isVisible());
        launch(with(specFor("gvns", "cpu:2", {}), {{"search", "dvnd"}}), "uniform1000");
        QVERIFY(find<Figure>("tour")->isVisible() && !find<QTabBar>("views")->isTabEnabled(2));
        VERIFY_CONTAINS(text("caveat"), "need not repeat");
        showPanel("devices");
        AWAIT(iterations() > 20 && find<Figure>("devices")->frame().snapshot->iterations > 10);
        verifyExport("devices", "cpu:2");
    }

    void eachAnswerOfThePairWinsOnItsOwnCost() {
        launch(specFor("annealed-ils", "cpu:1", {}), "europe58");
        look(3);
        const auto& answers = find<PairView>("pair")->answers();
        AWAIT(!answers.empty() && answers[0].length < answers[1].length &&
              answers[1].latency < answers[0].latency);
        const RoutingProblem& latency = frame().scene->routing();
        for (const PairView::Answer& answer : answers) {
            QCOMPARE(answer.latency, static_cast<double>(walkedCost(latency, answer.tour)));
            QCOMPARE(answer.length, static_cast<double>(walkedCost(
                                        {frame().scene->loaded->instance, Objective::tsp}, answer.tour)));
        }
        verifyExport("pair", "Total wait");
    }

    void aRunStartsFromAnothersBestOrFromAFile() {
        launch(specFor("annealed-ils", "cpu:1", {{}, 50, {}, {}}));
        AWAIT(phase() == Phase::ended);
        const Tour best = frame().snapshot->best.tour;
        choose("algorithm", "GVNS (Rios)");
        type("iterations", "0");
        find<QAction>("startFromBest")->trigger();
        AWAIT(phase() == Phase::ended && frame().snapshot->spec.algorithm == "gvns");
        QVERIFY(frame().snapshot->best.tour == best);

        Tour turned = best;
        std::reverse(turned.begin() + 1, turned.end());
        answerDialog("startFromFile",
                     file("turned.tour", formatTour(frame().scene->routing(), turned).c_str()));
        AWAIT(frame().snapshot && frame().snapshot->best.tour == turned);

        QString message;
        connect(&workspace().messages, &Messages::failed, this, [&](const QString& text) { message = text; });
        answerDialog("startFromFile", file("short.tour", "1 2 3"));
        VERIFY_CONTAINS(message, "short.tour");
        QVERIFY(frame().snapshot->best.tour == turned);
    }

    void inkDeepensWhereLinesCrowd() {
        InkCanvas canvas({10, 10, 4, 3}, 1, 0.4);
        for (const double y : {10.5, 11.5, 11.5, 99.0}) canvas.add({-5, y, 20, y}, qRgb(0, 0, 0));
        QImage page(20, 20, QImage::Format_RGB32);
        page.fill(Qt::white);
        QPainter painter(&page);
        canvas.paint(painter);
        QVERIFY(qRed(page.pixel(12, 11)) < qRed(page.pixel(12, 10)) && qRed(page.pixel(12, 10)) < 200);
        QVERIFY(qRed(page.pixel(12, 12)) == 255 && qRed(page.pixel(15, 10)) == 255);
    }
};

SUITE_WITH(ViewsWindowTest, QApplication)
#include "views_window_test.moc"
