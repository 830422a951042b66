#pragma once

#include "engine/problems/routing/instance.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// One after another.
std::vector<City> joined(const std::vector<Tour>& tours);
/// Undoes that, for tours of `size` cities.
std::vector<Tour> separated(const std::vector<City>& cities, int size);

/// Throws Damaged unless the part holds `count` tours.
std::vector<Tour> savedTours(const StateArchive& archive, const std::string& name, int size, int count = 1);
/// The same, from any first city.
std::vector<Tour> savedCycles(const StateArchive& archive, const std::string& name, int size, int count = 1);

}  // namespace heuriscope
