// The tours of edge assembly's population, as the CPU and the GPU both see them. Cities are numbered along
// a space-filling curve here, so that near cities are near in memory.
#pragma once

#include <atomic>

#include "engine/routing/moves/cost_model.hpp"

namespace heuriscope::eax {

/// The length of each city's list of neighbours. A shorter one is padded with the city itself.
inline constexpr int kListed = 16;

/// Distances for choosing among many moves, in float, since consumer GPUs are slow in double. Every device
/// gets the same values. What a chosen move gains is always worked out with `exact`.
struct Distances {
    struct alignas(16) Site {
        float x = 0;
        float y = 0;
        float z = 0;
    };

    CostModel exact;
    /// In units of Cost. Null where straight lines are no guide, and NaN for a dummy.
    const Site* sites = nullptr;
    float bias = 0;  ///< Added before rounding to the nearest.

    [[nodiscard]] HS_PORTABLE float estimate(City from, City to) const {
        if (sites != nullptr) {
            const Site a = sites[from];
            const Site b = sites[to];
            const float dx = a.x - b.x;
            const float dy = a.y - b.y;
            const float dz = a.z - b.z;
            const float square = dx * dx + dy * dy + dz * dz;
            // Adding 1.5 × 2^23 rounds to a whole number, which std::floor does slowly without SSE4.
            if (square >= 0) return std::sqrt(square) + bias + 0x1.8p23F - 0x1.8p23F;
        }
        return static_cast<float>(exact(from, to));
    }
};

/// A city's two neighbours in a tour.
struct alignas(8) Link {
    City lower = 0;
    City higher = 0;

    HS_PORTABLE static Link of(City one, City other) {
        return one < other ? Link{one, other} : Link{other, one};
    }
    [[nodiscard]] HS_PORTABLE bool has(City city) const { return lower == city || higher == city; }
    [[nodiscard]] HS_PORTABLE City operator[](int side) const { return side == 0 ? lower : higher; }
};

struct TourView {
    int size = 0;
    City* order = nullptr;
    int* positions = nullptr;
    Link* links = nullptr;

    /// For a position that is less than a lap out of range.
    [[nodiscard]] HS_PORTABLE int wrap(int position) const {
        return position < 0 ? position + size : (position >= size ? position - size : position);
    }
    [[nodiscard]] HS_PORTABLE City at(int position) const { return order[wrap(position)]; }
    HS_PORTABLE void put(int position, City city) const {
        order[wrap(position)] = city;
        positions[city] = wrap(position);
    }
    HS_PORTABLE void relink(City city) const {
        links[city] = Link::of(at(positions[city] - 1), at(positions[city] + 1));
    }
};

HS_PORTABLE void addAtomically(int& total, int amount) {
#ifdef __CUDA_ARCH__
    atomicAdd(&total, amount);
#else
    std::atomic_ref(total).fetch_add(amount, std::memory_order_relaxed);
#endif
}

/// F(e), the number of tours that hold each edge. Edges between cities that are far apart in number are
/// hashed, and about one in a hundred of those shares its count with another. That bounds the memory, and
/// leaves the counts independent of the order of their updates.
struct EdgeFrequencies {
    static constexpr int kNearInNumber = 32;
    static constexpr int kCountsPerCity = 3 * kNearInNumber;
    static constexpr int kEntropyUnit = 1 << 16;

    int size = 0;
    int tours = 0;
    int* counts = nullptr;
    /// (F + 1) ln(F + 1) − F ln F in kEntropyUnit, for F from 0 to `tours`: N times the entropy that is lost
    /// when F rises by 1, but for a constant.
    const int* steps = nullptr;

    [[nodiscard]] HS_PORTABLE int& count(City one, City other) const {
        const Link ends = Link::of(one, other);
        const int apart = ends.higher - ends.lower;
        if (apart <= kNearInNumber) return counts[ends.lower * kNearInNumber + apart - 1];
        const std::uint64_t key =
            std::uint64_t{0x9E37'79B9'7F4A'7C15} * (ends.lower + (std::uint64_t(apart) << 20));
        const std::uint64_t hash = (key ^ (key >> 29)) * 0xBF58'476D'1CE4'E5B9 >> 32;
        const int hashed = size * (kCountsPerCity - kNearInNumber);
        return counts[size * kNearInNumber + static_cast<int>(hash * hashed >> 32)];
    }
    [[nodiscard]] HS_PORTABLE int lossByAdding(City one, City other) const {
        return steps[std::min(count(one, other), tours)];
    }
    [[nodiscard]] HS_PORTABLE int lossByRemoving(City one, City other) const {
        return -steps[std::min(count(one, other), tours) - 1];
    }
};

struct PopulationView {
    int size = 0;  ///< Cities.
    int tours = 0;
    Distances distances;
    const City* neighbours = nullptr;  ///< kListed for each city, the likeliest first.
    EdgeFrequencies frequencies;
    City* orders = nullptr;
    int* positions = nullptr;
    Link* links = nullptr;
    int* scratch = nullptr;  ///< A number for each city of each tour.
    Cost* costs = nullptr;

    [[nodiscard]] HS_PORTABLE std::ptrdiff_t row(int index) const { return std::ptrdiff_t{index} * size; }
    [[nodiscard]] HS_PORTABLE TourView tour(int index) const {
        return {size, orders + row(index), positions + row(index), links + row(index)};
    }
    [[nodiscard]] HS_PORTABLE const City* neighboursOf(City city) const {
        return neighbours + std::ptrdiff_t{city} * kListed;
    }
};

}  // namespace heuriscope::eax
