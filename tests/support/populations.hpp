// Set-ups of the population algorithms that the CPU's tests and the GPU's share.
#pragma once

#include "tests/support/problems.hpp"

namespace heuriscope::test {

/// From an algorithm's name and its settings, such as "de population=7 f=0.9".
RunSpec populationSpec(const std::string& setUp, const std::string& instance, std::int64_t generations);

/// Adds a data row "setUp" for each algorithm, and enough more to reach every option.
void addSetUpRows();

/// Whole-numbered, so that ties are common and every device rounds alike; NaN for some points.
inline constexpr const char* kSteppedFormula = "sum(floor(x[i])^2) + 0*sqrt(x[0] + 4)";

}  // namespace heuriscope::test
