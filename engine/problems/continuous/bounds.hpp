#pragma once

#include <string_view>
#include <vector>

namespace heuriscope {

/// The values that one variable may take. Equal ends fix it.
struct Interval {
    double lower = 0;
    double upper = 1;
};

/// `LOWER:UPPER` for each variable in turn, between commas; the last holds for all that remain.
/// Each end is a formula without x, such as `-2*pi`. Throws InputError, naming the variable.
std::vector<Interval> parseBounds(std::string_view text, int dimension);

}  // namespace heuriscope
