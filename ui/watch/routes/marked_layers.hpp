#pragma once

#include "engine/probes/marked_edges.hpp"
#include "ui/plots/annotations.hpp"
#include "ui/plots/maps/route_painter.hpp"

namespace heuriscope::ui {

void drawLayers(RoutePainter& route, const MarkedEdges& marked);
std::vector<LegendEntry> legendOf(const MarkedEdges& marked);

}  // namespace heuriscope::ui
