// What is recorded of each island after each generation: a row for the curves, and its best individual so
// far.
#pragma once

#include "engine/population/kernel/diversity.hpp"

namespace heuriscope {

/// Totals over some members of an island. Those with no value count in none, and infeasible ones only for
/// the lowest.
struct Tally {
    Cost lowest = kInfiniteCost;
    Cost highest = -kInfiniteCost;
    double sum = 0;
    int valued = 0;
    int leader = 0x7FFF'FFFF;  ///< The first member with the lowest cost.

    HS_PORTABLE Tally operator+(const Tally& other) const {
        const bool leads = lowest < other.lowest || (lowest == other.lowest && leader < other.leader);
        return {lesser(lowest, other.lowest), greater(highest, other.highest), sum + other.sum,
                valued + other.valued, leads ? leader : other.leader};
    }
};

struct IslandRow {
    Tally tally;
    int evaluations = 0;
    float diversity = 0;
};

struct IslandRecord {
    Cost best = kInfiniteCost;
    std::int64_t bestAt = 0;
    Cost bestSinceStart = kInfiniteCost;
    std::int64_t improvedAt = 0;  ///< When `bestSinceStart` last fell.
};

struct IslandStatistics {
    IslandRecord* records = nullptr;
    std::byte* bestGenes = nullptr;  ///< Each island's best genes so far.
    IslandRow* log = nullptr;        ///< An entry for each island, row by row.
    /// A record that meets it stays, so that the result does not depend on where a slice ended.
    Cost target = -kInfiniteCost;

    /// This team member's share of the totals over a range of members of one island.
    template <class Team>
    HS_PORTABLE static Tally count(Team team, const Population& population, int island,
                                   OffspringRange range) {
        constexpr int kAtOnce = 4;  // So that a GPU's loads overlap.
        const Cost* costs = population.costs + population.slot(range.generation, island);
        Tally tally;
        for (int first = range.first + team.rank(); first < range.end; first += kAtOnce * team.size()) {
            Cost held[kAtOnce];
            HS_UNROLL
            for (int at = 0; at < kAtOnce; ++at)
                held[at] = costs[lesser(first + at * team.size(), range.end - 1)];
            HS_UNROLL
            for (int at = 0; at < kAtOnce; ++at) {
                const int member = first + at * team.size();
                if (member >= range.end || held[at] == kInfiniteCost) continue;
                tally = tally + (held[at] < population.scale.infeasible
                                     ? Tally{held[at], held[at], population.scale(held[at]), 1, member}
                                     : Tally{held[at], -kInfiniteCost, 0, 0, member});
            }
        }
        tally.leader = tally.lowest != kInfiniteCost ? tally.leader : range.first;
        return tally;
    }

    /// `share()` gives this team member's share of the island's totals. Returns their sum.
    template <class Team, class Share>
    [[nodiscard]] HS_PORTABLE Tally recordCosts(Team team, const Population& population, int island,
                                                std::int64_t generation, int row, Share share) const {
        IslandRecord record = records[island];
        const bool isStart = population.startedAt[island] == generation;
        const Tally tally = team.sum(share());
        if (tally.lowest < record.best && record.best > target) {
            record.best = tally.lowest;
            record.bestAt = generation;
            copyWords(team, bestGenes + std::ptrdiff_t{island} * population.rowBytes,
                      population.row(population.slot(generation, island, tally.leader)), population.rowBytes);
        }
        if (isStart || tally.lowest < record.bestSinceStart)
            record = {record.best, record.bestAt, tally.lowest, generation};
        if (team.isLeader()) {
            records[island] = record;
            IslandRow& entry = log[row * population.islands + island];
            entry.tally = tally;
            entry.evaluations = population.size - (isStart ? 0 : population.policy.elite);
        }
        return tally;
    }

    template <class Team>
    [[nodiscard]] HS_PORTABLE Tally recordCosts(Team team, const Population& population, int island,
                                                std::int64_t generation, int row) const {
        return recordCosts(team, population, island, generation, row, [&] {
            return count(team, population, island, {generation, 0, population.size});
        });
    }

    template <class Team>
    HS_PORTABLE void recordDiversity(Team team, const Population& population, int island,
                                     std::int64_t generation, int row) const {
        const float diversity = diversityOf(team, population, island, generation);
        if (team.isLeader()) log[row * population.islands + island].diversity = diversity;
    }
};

}  // namespace heuriscope
