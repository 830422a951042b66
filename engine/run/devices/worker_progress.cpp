#include "engine/run/devices/worker_progress.hpp"

#include <algorithm>
#include <utility>

namespace heuriscope {

WorkerProgress::WorkerProgress(const Split& split, const SearchSetup& setup)
    : target_(setup.target), scale_(setup.problem->costScale()) {
    for (const Share& share : split) islands_.push_back({share});
}

std::int64_t WorkerProgress::owed(int island, std::int64_t goal) const {
    const Standing& standing = islands_[island];
    return standing.slice.finished ? 0 : goal / standing.share.lag - standing.done;
}

void WorkerProgress::take(int island, Slice slice) {
    Standing& standing = islands_[island];
    standing.done += std::ssize(slice.iterations);
    standing.slice.append(std::move(slice));
}

bool WorkerProgress::hasReachedTarget(const Standing& island) const {
    return target_ && island.slice.bestCost <= *target_;
}

/// Reaching the target first beats all, since how far the others got depends on where the slice ended.
const WorkerProgress::Standing& WorkerProgress::leader() const {
    return *std::ranges::min_element(islands_, {}, [this](const Standing& island) {
        return std::pair(hasReachedTarget(island) ? island.done * island.share.lag : INT64_MAX,
                         island.slice.bestCost);
    });
}

Slice WorkerProgress::conclude(std::int64_t goal) {
    const Standing& best = leader();
    Slice whole{{}, best.slice.bestCost, best.slice.best, islands_.front().slice.current};
    if (hasReachedTarget(best)) {
        whole.finished = true;
        goal = best.done * best.share.lag;
    } else if (std::ranges::all_of(islands_, [](const Standing& island) { return island.slice.finished; })) {
        whole.finished = true;
        goal = 0;
        for (const Standing& island : islands_) goal = std::max(goal, island.done * island.share.lag);
    }
    while (iterations_ < goal) addRow(whole);
    for (Standing& island : islands_) {
        island.slice.iterations.clear();
        island.slice.population.clear();
    }
    return whole;
}

void WorkerProgress::addRow(Slice& whole) {
    ++iterations_;
    IterationStats row{kInfiniteCost, -kInfiniteCost};
    PopulationStats stats;
    double weights = 0;
    double diversity = 0;
    for (Standing& island : islands_) {
        const auto& [weight, lag] = island.share;
        const std::int64_t at = std::ssize(island.slice.iterations) - 1 - (island.done - iterations_ / lag);
        if (iterations_ % lag == 0 && at >= 0 && at < std::ssize(island.slice.iterations)) {
            const IterationStats& own = island.slice.iterations[at];
            island.lowest = own.lowest;
            island.highest = own.highest;
            island.mean = own.mean;
            island.diversity = island.slice.population.empty() ? 0 : island.slice.population[at].diversity;
            row.evaluations += own.evaluations;
        }
        const bool valued = island.lowest != kInfiniteCost;
        if (stats.islands < kMostIslandCurves)
            stats.islandLowest[stats.islands] = valued ? static_cast<float>(scale_(island.lowest)) : NAN;
        ++stats.islands;
        if (!valued) continue;
        row.lowest = std::min(row.lowest, island.lowest);
        row.highest = std::max(row.highest, island.highest);
        row.mean += weight * island.mean;
        diversity += weight * double{island.diversity};
        weights += weight;
    }
    row.mean /= std::max(weights, 1.0);
    stats.diversity = static_cast<float>(diversity / std::max(weights, 1.0));
    whole.iterations.push_back(row);
    whole.population.push_back(stats);
}

std::optional<Migrant> WorkerProgress::migrantFor(int island) const {
    const Slice& best = leader().slice;
    const Slice& own = islands_[island].slice;
    if (own.finished || own.bestCost <= best.bestCost) return std::nullopt;
    return Migrant{best.bestCost, best.best.tour, best.genes};
}

void WorkerProgress::save(StateArchive& checkpoint) const {
    checkpoint.put("islands done", islands_, &Standing::done);
    checkpoint.put("islands lowest", islands_, &Standing::lowest);
    checkpoint.put("islands highest", islands_, &Standing::highest);
    checkpoint.put("islands mean", islands_, &Standing::mean);
    checkpoint.put("islands diversity", islands_, &Standing::diversity);
}

void WorkerProgress::restore(const StateArchive& checkpoint, std::int64_t iterations) {
    iterations_ = iterations;
    checkpoint.fill("islands done", islands_, &Standing::done);
    checkpoint.fill("islands lowest", islands_, &Standing::lowest);
    checkpoint.fill("islands highest", islands_, &Standing::highest);
    checkpoint.fill("islands mean", islands_, &Standing::mean);
    checkpoint.fill("islands diversity", islands_, &Standing::diversity);
    for (const Standing& island : islands_) {
        if (island.done < 0 || island.done > iterations / island.share.lag) throw Damaged("islands done");
    }
}

}  // namespace heuriscope
