// Many small runs of one population algorithm at once. A GPU gives each a block of one launch.
#pragma once

#include "engine/core/algorithm.hpp"

namespace heuriscope {

/// What the search would have found alone, to the last bit.
struct BatchResult {
    struct Gain {
        std::int64_t iteration = 0;
        std::int64_t evaluations = 0;
        double seconds = 0;
        Cost best = 0;
    };

    ParameterValues parameters;
    std::vector<Gain> gains = {};  ///< Its first iteration, each with a new best, and its last.
    bool reachedTarget = false;    ///< By the search's own cost. Alone it would go on if `x` falls short.
    std::vector<double> x = {};
};

/// How many runs like this one a batch needs, to be quicker than a whole GPU for each in turn. Nothing if it
/// can join none: that takes one small island on a test function, and a limit on its iterations alone or with
/// a target. Throws InputError.
std::optional<int> minBatchSize(const SearchSetup& setup, VariationFor variationFor);

/// Each must have a minBatchSize, and the same precision and iterations. Throws DeviceError and Cancelled.
std::vector<BatchResult> evolveTogether(std::span<const SearchSetup> setups, VariationFor variationFor,
                                        Device& device);

}  // namespace heuriscope
