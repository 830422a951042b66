// How each kind of individual is drawn. Shapes differ as well as colours.
#pragma once

#include "engine/population/population_sample.hpp"
#include "ui/watch/populations/landscape_overlay.hpp"

namespace heuriscope::ui {

LegendEntry legendOf(Role role);

/// The entries for the roles that occur, the most notable first.
std::vector<LegendEntry> legendOf(const PopulationSample& sample);

/// Draws each member at its place, the elite on top. Those outside `visible` are left out.
void drawMembers(QPainter& painter, const PopulationSample& sample, const QPolygonF& places,
                 const QRectF& visible);

LandscapeOverlay::Legend drawPopulation(const PopulationSample& sample, const LandscapeCanvas& canvas);

}  // namespace heuriscope::ui
