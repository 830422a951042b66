#include "ui/watch/routes/route_ends_menu.hpp"

#include <QMenu>

#include "engine/problems/routing/city_names.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

City cityNearestTo(QPointF pixel, const MapView& map) {
    std::pair<double, City> nearest{HUGE_VAL, kDepot};
    for (City city = 0; city < map.frame().scene->routing().size(); ++city)
        nearest = std::min(nearest, {QLineF(pixel, map.pixelOf(city)).length(), city});
    return nearest.second;
}

void showRouteEndsMenu(MapView& map, Workspace& workspace, QPoint pixel) {
    const std::shared_ptr<const Scene> scene = map.frame().scene;
    if (!scene || !scene->loaded->instance || scene->loaded != workspace.setup.loaded()) return;
    // The fields may have changed since the run began, or be wrong.
    const Problem problem = workspace.setup.problem().value_or(scene->problem);
    const auto& now = problem.get<RoutingProblem>();
    const City city = cityNearestTo(pixel, map);

    auto* menu = named(new QMenu(&map), "routeEnds", "Depot and end");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString& id, const QString& text, bool isNew, RouteEnds ends, bool isOpen) {
        QAction* action = menu->addAction(menuText(text), &map, [&workspace, scene, ends, isOpen] {
            if (scene->loaded != workspace.setup.loaded()) return;
            workspace.setup.setRouteEnds(ends, isOpen);
            workspace.launcher.start();
        });
        action->setObjectName(id);
        action->setEnabled(isNew);
    };
    const QString name = toQString(cityInWords(now.instance(), city));
    // Starting at the end turns the route round.
    const std::optional<City> end = now.end() == city ? now.depot() : now.end();
    add("startHere", "Start at " + name, city != now.depot(), {city, end}, now.isOpen());
    add("endHere", "End at " + name, city != now.depot() && city != now.end(), {now.depot(), city}, true);
    menu->addSeparator();
    add("endAnywhere", "End anywhere", !now.isOpen() || now.end(), {now.depot()}, true);
    add("returnToDepot", "Return to the depot", now.isOpen(), {now.depot()}, false);
    menu->popup(map.mapToGlobal(pixel));
}

}  // namespace

void addRouteEndsMenu(MapView& map, Workspace& workspace) {
    map.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&map, &QWidget::customContextMenuRequested, &map,
                     [&map, &workspace](QPoint pixel) { showRouteEndsMenu(map, workspace, pixel); });
}

}  // namespace heuriscope::ui
