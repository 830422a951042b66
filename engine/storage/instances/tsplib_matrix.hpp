#pragma once

#include <vector>

#include "engine/storage/instances/scanner.hpp"
#include "engine/support/names.hpp"

namespace heuriscope {

/// Which cells of each row an EDGE_WEIGHT_SECTION lists.
struct MatrixFormat {
    bool below = false;
    bool diagonal = false;
    bool above = false;
};

// A triangle by columns lists the same numbers as the opposite triangle by rows.
inline constexpr NameTable<MatrixFormat, 9> kMatrixFormats{{{"FULL_MATRIX", {true, true, true}},
                                                            {"UPPER_ROW", {false, false, true}},
                                                            {"LOWER_ROW", {true, false, false}},
                                                            {"UPPER_DIAG_ROW", {false, true, true}},
                                                            {"LOWER_DIAG_ROW", {true, true, false}},
                                                            {"UPPER_COL", {true, false, false}},
                                                            {"LOWER_COL", {false, false, true}},
                                                            {"UPPER_DIAG_COL", {true, true, false}},
                                                            {"LOWER_DIAG_COL", {false, true, true}}}};

/// Returns the full matrix by rows. Its diagonal is zero, whatever the file has there.
std::vector<double> readMatrix(Scanner& scanner, MatrixFormat format, int size);

}  // namespace heuriscope
