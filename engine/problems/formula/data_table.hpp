#pragma once

#include <string>
#include <vector>

namespace heuriscope {

/// Columns of numbers that a formula can name, such as the measurements to fit.
struct DataTable {
    static constexpr int kMostRows = 1'000'000;

    struct Column {
        std::string name;
        std::vector<double> values = {};
        std::string fault = {};  ///< Why a formula cannot use it, with the file and the line; or empty.
    };

    int rows = 0;
    std::vector<Column> columns = {};
};

}  // namespace heuriscope
