#pragma once

#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// The city with that id, or else that name, in any letter case if need be. Without ids of the file's own,
/// cities count from 1; `#N` is always the Nth. Throws InputError, which calls the city `role`.
City findCity(const Instance& instance, std::string_view text, std::string_view role);

/// A text by which findCity finds it: its name or its id, if no other city would be found.
std::string keyOfCity(const Instance& instance, City city);

/// For a message: its name in quotes, or "city 12".
std::string cityInWords(const Instance& instance, City city);

}  // namespace heuriscope
