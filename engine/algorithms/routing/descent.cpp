#include "engine/algorithms/routing/descent.hpp"

#include <algorithm>
#include <numeric>

namespace heuriscope {

std::vector<std::byte> allCitiesWaiting(int size) {
    const DescentMemory header{{}, 0, size};
    std::vector<City> ring(DescentMemory::ringSize(size));
    std::iota(ring.begin(), ring.begin() + size, kDepot);
    std::vector<std::byte> memory(DescentMemory::bytes(size), std::byte{true});
    std::ranges::copy(std::as_bytes(std::span(ring)),
                      std::ranges::copy(std::as_bytes(std::span(&header, 1)), memory.begin()).out);
    return memory;
}

}  // namespace heuriscope
