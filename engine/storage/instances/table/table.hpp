// Tables of coordinates or of distances, as people keep them. docs/problems.md states the rules.
#pragma once

#include <span>

#include "engine/problems/routing/instance.hpp"
#include "engine/storage/instances/table/sheet.hpp"

namespace heuriscope {

enum class ColumnRole { skip, id, name, hemisphere, x, y, z, latitude, longitude };
using ColumnRoles = std::vector<ColumnRole>;

inline constexpr NameTable<ColumnRole, 9> kColumnRoleNames{{{"skip", ColumnRole::skip},
                                                            {"id", ColumnRole::id},
                                                            {"name", ColumnRole::name},
                                                            {"x", ColumnRole::x},
                                                            {"y", ColumnRole::y},
                                                            {"z", ColumnRole::z},
                                                            {"lat", ColumnRole::latitude},
                                                            {"lon", ColumnRole::longitude},
                                                            {"hemisphere", ColumnRole::hemisphere}}};

/// As --columns takes them.
std::string listOf(const ColumnRoles& roles);

/// What the user says of a table, with --columns.
struct TableOptions {
    /// From a list such as `name,skip,lat,lon`. Throws InputError.
    explicit TableOptions(std::string_view list = {});

    ColumnRoles roles;
    bool matrix = false;
    bool triangle = false;  ///< A matrix, one of whose triangles is filled with zeros.
    bool header = false;    ///< The first row of numbers holds headings.
    char decimalMark = 0;
};

/// Where a table's cities are, and what its columns seem to be.
struct ColumnLayout {
    ColumnLayout(const Sheet& sheet, const TableOptions& options);

    int header = -1;
    int firstRow = 0;
    int width = 0;                      ///< That most rows of numbers fill.
    std::vector<std::string> headings;  ///< One for each column, perhaps empty.
    std::vector<bool> numeric;          ///< Likewise.
    ColumnRoles roles;
    bool namedByHeadings = false;
    std::string doubt;  ///< Why the roles cannot be trusted, unless the user gave them.
};

/// The square of distances within a sheet.
struct MatrixLayout {
    int firstRow = 0;
    int firstColumn = 0;  ///< Those before it hold labels.
    int size = 0;
    int header = -1;
    bool labelsAgree = false;  ///< Whether the rows and the columns bear the same ones.
};

std::optional<MatrixLayout> findMatrix(const Sheet& sheet, const TableOptions& options);

/// Whether a sheet that holds this matrix is to be read as one. Nothing if coordinates fit just as well.
std::optional<bool> matrixIsMeant(const Sheet& sheet, const MatrixLayout& matrix,
                                  const ColumnLayout& columns);

/// Throws InputError.
Instance readTable(const Sheet& sheet, const TableOptions& options);

// The parts of readTable.
Instance readMatrix(const Sheet& sheet, const MatrixLayout& layout, const TableOptions& options);
Instance readCoordinates(const Sheet& sheet, const ColumnLayout& layout, const TableOptions& options);
/// Why these roles do not say where a city is; empty if they do.
std::string faultOf(const ColumnRoles& roles);
/// Throws InputError if the last row sums up the others.
void refuseTotals(const Sheet& sheet);
/// Whether a row is a comment, a footnote or a ruled line, and holds no city.
bool isRemark(const Sheet& sheet, int row);
/// The decimal mark that all the cells of these columns allow. Throws InputError if none or both do.
char decimalMarkOf(const Sheet& sheet, int firstRow, int endRow, std::span<const int> columns,
                   Provenance& read, bool degrees = false);
/// Notes that a row was not read. Throws InputError if it is a count of cities, and not `size`.
void leaveOut(const Sheet& sheet, int row, int size, Provenance& read);

}  // namespace heuriscope
