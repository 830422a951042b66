#pragma once

#include <string_view>

#include "engine/problems/formula/data_table.hpp"

namespace heuriscope {

/// A table with a row of headings, for a formula. `options` are as --columns takes them; only a decimal mark
/// counts. Throws InputError, but not for a fault of one column, which may never be used.
DataTable readDataTable(std::string_view text, const std::string& file, std::string_view options = {});

}  // namespace heuriscope
