// Where a sheet's cities begin, and what each of its columns means.
#pragma once

#include "engine/io/sheet.hpp"
#include "engine/support/names.hpp"

namespace heuriscope {

enum class ColumnRole { skip, id, name, x, y, z, latitude, longitude };

inline constexpr NameTable<ColumnRole, 8> kColumnRoleNames{{{"skip", ColumnRole::skip},
                                                            {"id", ColumnRole::id},
                                                            {"name", ColumnRole::name},
                                                            {"x", ColumnRole::x},
                                                            {"y", ColumnRole::y},
                                                            {"z", ColumnRole::z},
                                                            {"lat", ColumnRole::latitude},
                                                            {"lon", ColumnRole::longitude}}};

using ColumnRoles = std::vector<ColumnRole>;

struct TableLayout {
    explicit TableLayout(const Sheet& sheet);

    int firstRow = 0;  ///< The sheet's count of rows, if none has two numbers.
    int width = 0;
    std::vector<std::string> headings;  ///< For each column, or empty.
    /// By the headings, or else by what the columns hold. They may be unusable.
    ColumnRoles roles;
    bool namedByHeadings = false;  ///< Whether it is the headings that say which are coordinates.
};

/// Why these roles do not say where a city is; empty if they do.
std::string faultOf(const ColumnRoles& roles);

/// From a list such as `name,skip,lat,lon`. Throws InputError.
ColumnRoles parseRoles(std::string_view list);

}  // namespace heuriscope
