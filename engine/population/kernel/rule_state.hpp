// A rule's state, for an individual or for an island, is a plain struct of scalars. Its `kRows` asks for that
// many rows besides, each with a number for each gene; an `enum Row { velocity, kRows }` names them.
#pragma once

#include <cstddef>

#include "engine/support/portable.hpp"

namespace heuriscope {

struct NoState {
    enum Row { kRows };
};

/// Rows follow the scalars, and are aligned as genes are.
template <class State>
inline constexpr int kScalarBytes = __is_empty(State)   ? 0
                                    : State::kRows == 0 ? sizeof(State)
                                                        : (sizeof(State) + 15) / 16 * 16;

/// One state where it lies in memory.
template <class State, class Real>
struct StateView {
    std::byte* memory;
    int rowBytes;

    [[nodiscard]] HS_PORTABLE State load() const {
        if constexpr (__is_empty(State)) {
            return {};
        } else {
            return *reinterpret_cast<const State*>(memory);
        }
    }
    HS_PORTABLE void store(const State& scalars) const {
        if constexpr (!__is_empty(State)) *reinterpret_cast<State*>(memory) = scalars;
    }
    [[nodiscard]] HS_PORTABLE Real* row(typename State::Row which) const {
        return reinterpret_cast<Real*>(memory + kScalarBytes<State> + std::ptrdiff_t{which} * rowBytes);
    }
};

/// All that the code which moves a state about needs to know of it.
struct StateShape {
    int scalarBytes = 0;
    int rows = 0;

    [[nodiscard]] HS_PORTABLE int bytes(int rowBytes) const { return scalarBytes + rows * rowBytes; }
};

}  // namespace heuriscope
