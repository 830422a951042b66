// A distance matrix in a sheet: whole, or one triangle; with or without the cities' names along its edges.
#pragma once

#include <optional>

#include "engine/io/sheet.hpp"
#include "engine/problem/instance.hpp"

namespace heuriscope {

struct MatrixShape {
    int firstRow = 0;
    int firstColumn = 0;
    int size = 0;
    bool labelledRows = false;
    bool labelledColumns = false;
};

/// Unless the user has said that it is a matrix, its diagonal must also be the same all along.
std::optional<MatrixShape> findMatrix(const Sheet& sheet, bool declared);

/// Throws InputError.
Instance readMatrixTable(const Sheet& sheet, const MatrixShape& shape);

}  // namespace heuriscope
