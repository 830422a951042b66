#pragma once

#include <span>

#include "engine/core/algorithm.hpp"

namespace heuriscope {

/// The first is the default.
std::span<const Algorithm> algorithms();

/// Throws InputError if there is none of that name.
const Algorithm& findAlgorithm(std::string_view name);

/// Those of all algorithms, each once.
std::span<const ProbeType* const> probeTypes();

/// A search for a problem of any size. Throws InputError if the problem is of the wrong kind.
std::unique_ptr<Search> makeSearch(const Algorithm& algorithm, const SearchSetup& setup, Device& device);

}  // namespace heuriscope
