#pragma once

#include "engine/algorithms/aco/trails.hpp"
#include "engine/device/random.hpp"

namespace heuriscope::aco {

/// A task is one ant's tour. On a GPU an ant is a warp, whose lanes share the candidates.
struct BuildTours {
    static constexpr const char* kName = "build tours";
    static constexpr int kThreads = 32;

    Trails trails;
    TourBatch tours;
    std::uint64_t seed = 0;
    std::int64_t iteration = 0;

    [[nodiscard]] std::size_t bytes() const { return sizeof(ShortIndex) * tours.size(); }
    [[nodiscard]] double nanoseconds() const {
        return tours.size() * (20 + 2.0 * trails.candidates.length + 0.1 * tours.size());
    }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int ant, std::byte* scratch) const {
        const int size = tours.size();
        auto* const stepAt = reinterpret_cast<ShortIndex*>(scratch);  // Negative for an unvisited city.
        RandomStream random(seed, ant, iteration);
        // A tour's length is the same from any city. Latency counts from the depot.
        City city = tours.model.weights.slope == 0 ? random.below(size) : kDepot;
        team.forEach(0, size, [&](City other) { stepAt[other] = other == city ? 0 : -1; });
        team.sync();
        for (int step = 1; step < size; ++step) {
            city = chooseNext(team, city, stepAt, random.bits());
            if (team.isLeader()) stepAt[city] = static_cast<ShortIndex>(step);
            team.sync();
        }
        City* const tour = tours.tour(ant);
        team.forEach(0, size, [&](City other) {
            const int position = stepAt[other] - stepAt[kDepot];
            tour[position < 0 ? position + size : position] = other;
        });
        tours.evaluate(team, ant);
    }

    /// Roulette-wheel selection among the unvisited candidates, at `draw` / 2^32 of a turn.
    template <class Team>
    [[nodiscard]] HS_PORTABLE City chooseNext(Team team, City from, const ShortIndex* stepAt,
                                              std::uint32_t draw) const {
        const City* const candidates = trails.candidates[from];
        const Weight* const weights = trails.weights[from];
        // The sign makes a mask, since a CPU cannot predict which are visited.
        const auto weight = [&](int at) {
            return weights[at] & static_cast<Weight>(stepAt[candidates[at]] >> 15);
        };
        const MemberRange own(team, trails.candidates.length);
        Weight ownSum = 0;
        for (int at = own.first; at < own.end; ++at) ownSum += weight(at);
        const ScanResult<Weight> sums = team.scan(ownSum);
        if (sums.total == 0) return mostAttractive(team, from, stepAt);

        const Weight point = (sums.total >> 32) * draw + ((sums.total & 0xFFFF'FFFF) * draw >> 32);
        City chosen = kMostBatchCities;
        if (point >= sums.before && point < sums.before + ownSum) {
            int at = own.first;
            for (Weight passed = sums.before; at + 1 < own.end && (passed += weight(at)) <= point;) ++at;
            chosen = candidates[at];
        }
        return team.min(chosen);
    }

private:
    /// Of all unvisited cities; the first among equals.
    template <class Team>
    [[nodiscard]] HS_PORTABLE City mostAttractive(Team team, City from, const ShortIndex* stepAt) const {
        const float* const attraction = trails.attraction[from];
        std::uint64_t least = ~std::uint64_t{0};
        team.forEach(0, tours.size(), [&](City to) {
            // Positive floats have the order of their bits.
            const auto bits = series::sameBits<std::uint32_t>(attraction[to]);
            const std::uint64_t key = std::uint64_t{~bits} << 32 | static_cast<std::uint32_t>(to);
            if (stepAt[to] < 0) least = lesser(least, key);
        });
        return static_cast<City>(team.min(least) & 0xFFFF'FFFF);
    }
};

}  // namespace heuriscope::aco
