#include <QMenu>

#include "engine/problems/routing/drawing.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/routes/tour_view.hpp"

using namespace heuriscope;
using namespace heuriscope::ui;

class RouteEndsWindowTest : public WindowFixture {
    Q_OBJECT

    [[nodiscard]] const RoutingProblem& routes() const { return frame().scene->routing(); }

    void pickOnMap(City city, const char* action) const {
        auto* map = find<TourView>("tour");
        AWAIT(map->frame().scene == frame().scene);
        const QPoint pixel = map->pixelOf(city).toPoint();
        QContextMenuEvent event(QContextMenuEvent::Mouse, pixel, map->mapToGlobal(pixel));
        QApplication::sendEvent(map, &event);
        auto* menu = find<QMenu>("routeEnds");
        QVERIFY(menu->findChild<QAction*>(action)->isEnabled());
        menu->findChild<QAction*>(action)->trigger();
        menu->close();
        AWAIT(frame().snapshot);
    }

    [[nodiscard]] QColor colourAt(QPointF pixel) const {
        auto* map = find<TourView>("tour");
        return map->grab().toImage().pixelColor((pixel * map->devicePixelRatio()).toPoint());
    }

private Q_SLOTS:
    void init() {
        openFreshWindow();
        RunSpec spec = test::specFor("annealed-ils", "cpu:1", {{}, 200, {}, {}});
        spec.instance = file("bend.csv", "A,0,0\nB,40,5\nC,80,0\nD,80,60\nE,40,55\nF,0,60\n").toStdString();
        spec.columns = "name,x,y";
        workspace().launch(spec);
        AWAIT(isSolving("bend"));
    }
    void cleanup() { window_.reset(); }

    void theMapChoosesTheEndsAndShowsAnOpenRoute() {
        auto* map = find<TourView>("tour");
        pickOnMap(5, "startHere");
        pickOnMap(0, "endHere");
        QCOMPARE(find<QComboBox>("objective")->currentData().toString(), "tsp-path");
        VERIFY_CONTAINS(text("reference"), "From 'F' to 'A'");
        AWAIT(frame().snapshot->best.tour == Tour({5, 4, 3, 2, 1, 0}));
        AWAIT(map->frame().snapshot && map->frame().snapshot->stopReason);
        for (const City city : {5, 0}) QCOMPARE(colourAt(map->pixelOf(city)), theme().contrast);
        const QPointF wayBack = (map->pixelOf(5) + map->pixelOf(0)) / 2;
        QCOMPARE(colourAt(wayBack), colourAt(wayBack + QPointF(20, 0)));

        pickOnMap(0, "startHere");
        QVERIFY(routes().depot() == 0 && routes().end() == 5);
        pickOnMap(0, "returnToDepot");
        QVERIFY(routes().objective() == Objective::tsp && !routes().end());
    }

    void theEndsFollowTheirCitiesUntilAnotherInstanceOpens() {
        pickOnMap(2, "startHere");
        pickOnMap(4, "endHere");
        workspace().drawings.draw(withCityDeleted(routes().instance(), 1));
        AWAIT(routes().size() == 5);
        QVERIFY(routes().depot() == 1 && routes().end() == 3);

        auto* objective = find<QComboBox>("objective");
        choose("objective", objective->itemText(objective->findData("mlp-tour")));
        workspace().launcher.start();
        AWAIT(routes().objective() == Objective::mlpTour);
        QVERIFY(routes().depot() == 1 && !routes().end());
        choose("instance", "uniform100");
        AWAIT(isSolving("uniform100"));
        QVERIFY(routes().isPlain());
    }
};

SUITE_WITH(RouteEndsWindowTest, QApplication)
#include "route_ends_window_test.moc"
