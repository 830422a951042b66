#pragma once

#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// A TSPLIB file that reads back to the same distances. Where TSPLIB has no name for the instance's rounding,
/// the comment says which to ask for.
std::string formatInstance(const Instance& instance);

}  // namespace heuriscope
