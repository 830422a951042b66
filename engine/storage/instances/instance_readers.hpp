// One reader for each file format. They throw InputError with the file, line and cause.
#pragma once

#include "engine/problems/routing/instance.hpp"
#include "engine/storage/instances/scanner.hpp"

namespace heuriscope {

/// TSPLIB's TSP and ATSP types.
Instance readTsplib(Scanner& scanner);

/// Salehipour's original layout: a title, `Number-of-machines`, then `id x y` rows from the depot, id 0.
Instance readSalehipour(Scanner& scanner);

/// Salehipour's instances as reused for profits: a count of customers, then `x y profit` rows.
Instance readSalehipourWithProfits(Scanner& scanner);

/// The points of a GeoJSON document, or of one on each line.
Instance readGeoJson(std::string_view text, const std::string& file);

/// GPX's waypoints or route points, or KML's points.
Instance readXmlMap(std::string_view text, const std::string& file);

}  // namespace heuriscope
