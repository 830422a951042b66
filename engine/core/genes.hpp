// Individuals as rows of genes in a device's memory. NVRTC compiles this header too.
#pragma once

#include <cstddef>

#include "engine/core/cost.hpp"

namespace heuriscope {

struct GeneFormat {
    int genes = 0;
    int rowBytes = 0;       ///< From one row to the next: a multiple of 16.
    bool inDouble = false;  ///< Otherwise a gene is a float.

    /// For work that is too light to be compiled for each precision.
    [[nodiscard]] HS_PORTABLE double gene(const std::byte* row, int index) const {
        return inDouble ? reinterpret_cast<const double*>(row)[index]
                        : reinterpret_cast<const float*>(row)[index];
    }
    HS_PORTABLE void setGene(std::byte* row, int index, double value) const {
        if (inDouble) {
            reinterpret_cast<double*>(row)[index] = value;
        } else {
            reinterpret_cast<float*>(row)[index] = static_cast<float>(value);
        }
    }
};

/// Stands for a cost that is still to come. It is lower than any real one, so selection keeps its individual.
inline constexpr Cost kUnevaluated = -kInfiniteCost;

struct GeneBatch : GeneFormat {
    int count = 0;
    std::byte* rows = nullptr;
    Cost* costs = nullptr;

    [[nodiscard]] HS_PORTABLE std::byte* row(int index) const {
        return rows + std::ptrdiff_t{index} * rowBytes;
    }
    /// The others, such as the elite, have their cost already.
    [[nodiscard]] HS_PORTABLE bool needsCost(int index) const { return costs[index] == kUnevaluated; }
};

}  // namespace heuriscope
