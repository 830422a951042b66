// One reader for each file format. They throw InputError with the file, line and cause.
#pragma once

#include "engine/io/scanner.hpp"
#include "engine/io/sheet.hpp"
#include "engine/problem/instance.hpp"

namespace heuriscope {

/// TSPLIB's TSP and ATSP types.
Instance readTsplib(Scanner& scanner);

/// Salehipour's original layout: a title, `Number-of-machines`, then `id x y` rows from the depot, id 0.
Instance readSalehipour(Scanner& scanner);

/// Salehipour's instances as reused for profits: a count of customers, then `x y profit` rows.
Instance readSalehipourWithProfits(Scanner& scanner);

inline constexpr std::string_view kMatrixColumns = "matrix";
inline constexpr std::string_view kNoCities =
    "this is not a TSPLIB file, and no row of it has the two numbers of a city";

/// Coordinates or a matrix, as people keep them. `columns` is a list of roles, kMatrixColumns, or empty to
/// find out.
Instance readTable(const Sheet& sheet, std::string_view columns);

}  // namespace heuriscope
