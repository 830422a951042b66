#pragma once

#include <span>
#include <string>

namespace heuriscope {

/// CSV with the columns `variable` and `value`, in digits that read back exactly.
std::string formatPoint(std::span<const double> x);

}  // namespace heuriscope
