#pragma once

#include "ui/plots/maps/map_view.hpp"
#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

/// Gives a map the context menu by which the city nearest to the click becomes the depot or the end.
void addRouteEndsMenu(MapView& map, Workspace& workspace);

}  // namespace heuriscope::ui
