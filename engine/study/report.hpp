// What a study has found, as plain values that the window, the terminal and files each show in their way.
#pragma once

#include <cmath>
#include <optional>

#include "engine/core/parameter.hpp"

namespace heuriscope {

struct Chart {
    enum class Kind {
        lines,   ///< With a marker and an interval at each point.
        curves,  ///< In a band.
        steps,
        boxes,  ///< One series. From `low` to `high`, with quartiles.
        heat,   ///< A series for each row.
        stacks,
    };

    struct Scale {
        std::string title;
        bool logarithmic = false;
        std::vector<std::string> categories = {};  ///< If there are any, values are their places.
    };

    struct Point {
        double x = 0;
        double y = 0;
        double low = NAN;
        double high = NAN;
        double lowerQuartile = NAN;
        double upperQuartile = NAN;
        std::string trial = {};  ///< The key of a typical run behind it.
    };

    struct Series {
        std::string name;
        std::vector<Point> points = {};
        bool isGuide = false;  ///< An ideal, a fit or a paper's values, rather than a measurement.
    };

    struct Mark {
        double x = 0;
        std::string text;
    };

    std::string id;  ///< Plain letters, for files' names.
    std::string title;
    std::string caption;  ///< The method and the hardware.
    Kind kind = Kind::lines;
    Scale x = {};
    Scale y = {};
    std::vector<Series> series = {};
    std::optional<Mark> mark = {};
};

struct Table {
    struct Cell {
        Cell(std::string words) : text(std::move(words)) {}
        Cell(const char* words) : text(words) {}
        /// Empty for NaN.
        Cell(double number, int digits = 4);

        std::string text;
        bool isNumber = false;
    };

    std::string id;
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows = {};
};

struct Report {
    std::vector<Chart> charts = {};
    std::vector<Table> tables = {};
    std::vector<std::string> conclusions = {};
    std::optional<ParameterValues> winner = {};  ///< Of tuning, once it has beaten the defaults.
    double shareDone = 0;
};

/// To that many digits, but never with an exponent where a whole number of ordinary size has none.
std::string shortNumber(double number, int digits = 3);

}  // namespace heuriscope
