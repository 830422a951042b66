#include "engine/storage/instances/point_file.hpp"

#include <fmt/core.h>

namespace heuriscope {

std::string formatPoint(std::span<const double> x) {
    std::string text = "variable,value\n";
    for (std::size_t at = 0; at < x.size(); ++at) text += fmt::format("{},{}\n", at, x[at]);
    return text;
}

}  // namespace heuriscope
