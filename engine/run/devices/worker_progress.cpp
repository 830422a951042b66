#include "engine/run/devices/worker_progress.hpp"

#include <algorithm>
#include <utility>

namespace heuriscope {

WorkerProgress::WorkerProgress(const Split& split, const SearchSetup& setup)
    : target_(setup.target), scale_(setup.problem->costScale()) {
    for (const Share& share : split) workers_.push_back({share});
}

std::int64_t WorkerProgress::owed(int worker, std::int64_t goal) const {
    const WorkerState& state = workers_[worker];
    return state.slice.finished ? 0 : goal / state.share.lag - state.done;
}

void WorkerProgress::take(int worker, Slice slice) {
    WorkerState& state = workers_[worker];
    state.done += std::ssize(slice.iterations);
    state.slice.append(std::move(slice));
}

bool WorkerProgress::hasReachedTarget(const WorkerState& worker) const {
    return target_ && worker.slice.bestCost <= *target_;
}

/// Reaching the target first beats all, since how far the others got depends on where the slice ended.
const WorkerProgress::WorkerState& WorkerProgress::leader() const {
    return *std::ranges::min_element(workers_, {}, [this](const WorkerState& worker) {
        return std::pair(hasReachedTarget(worker) ? worker.done * worker.share.lag : INT64_MAX,
                         worker.slice.bestCost);
    });
}

Slice WorkerProgress::conclude(std::int64_t goal) {
    const WorkerState& best = leader();
    Slice whole{{}, best.slice.bestCost, best.slice.best, workers_.front().slice.current};
    if (hasReachedTarget(best)) {
        whole.finished = true;
        goal = best.done * best.share.lag;
    } else if (std::ranges::all_of(workers_,
                                   [](const WorkerState& worker) { return worker.slice.finished; })) {
        whole.finished = true;
        goal = 0;
        for (const WorkerState& worker : workers_) goal = std::max(goal, worker.done * worker.share.lag);
    }
    while (iterations_ < goal) addRow(whole);
    for (WorkerState& worker : workers_) {
        worker.slice.iterations.clear();
        worker.slice.population.clear();
    }
    return whole;
}

void WorkerProgress::addRow(Slice& whole) {
    ++iterations_;
    IterationStats row{kInfiniteCost, -kInfiniteCost};
    PopulationStats stats;
    double weights = 0;
    double diversity = 0;
    for (WorkerState& worker : workers_) {
        const auto& [weight, lag] = worker.share;
        const std::int64_t at = std::ssize(worker.slice.iterations) - 1 - (worker.done - iterations_ / lag);
        if (iterations_ % lag == 0 && at >= 0 && at < std::ssize(worker.slice.iterations)) {
            const IterationStats& own = worker.slice.iterations[at];
            worker.lowest = own.lowest;
            worker.highest = own.highest;
            worker.mean = own.mean;
            worker.diversity = worker.slice.population.empty() ? 0 : worker.slice.population[at].diversity;
            row.evaluations += own.evaluations;
        }
        const bool valued = worker.lowest != kInfiniteCost;
        if (stats.islands < kMostIslandCurves)
            stats.islandLowest[stats.islands] = valued ? static_cast<float>(scale_(worker.lowest)) : NAN;
        ++stats.islands;
        if (!valued) continue;
        row.lowest = std::min(row.lowest, worker.lowest);
        if (worker.lowest >= scale_.infeasible) continue;
        row.highest = std::max(row.highest, worker.highest);
        row.mean += weight * worker.mean;
        diversity += weight * double{worker.diversity};
        weights += weight;
    }
    row.mean /= std::max(weights, 1.0);
    stats.diversity = static_cast<float>(diversity / std::max(weights, 1.0));
    whole.iterations.push_back(row);
    whole.population.push_back(stats);
}

std::optional<Migrant> WorkerProgress::migrantFor(int worker) const {
    const Slice& best = leader().slice;
    const Slice& own = workers_[worker].slice;
    if (own.finished || own.bestCost <= best.bestCost) return std::nullopt;
    return Migrant{best.bestCost, best.best.tour, best.genes};
}

void WorkerProgress::save(StateArchive& checkpoint) const {
    checkpoint.put("islands done", workers_, &WorkerState::done);
    checkpoint.put("islands lowest", workers_, &WorkerState::lowest);
    checkpoint.put("islands highest", workers_, &WorkerState::highest);
    checkpoint.put("islands mean", workers_, &WorkerState::mean);
    checkpoint.put("islands diversity", workers_, &WorkerState::diversity);
}

void WorkerProgress::restore(const StateArchive& checkpoint, std::int64_t iterations) {
    iterations_ = iterations;
    checkpoint.fill("islands done", workers_, &WorkerState::done);
    checkpoint.fill("islands lowest", workers_, &WorkerState::lowest);
    checkpoint.fill("islands highest", workers_, &WorkerState::highest);
    checkpoint.fill("islands mean", workers_, &WorkerState::mean);
    checkpoint.fill("islands diversity", workers_, &WorkerState::diversity);
    for (const WorkerState& worker : workers_) {
        if (worker.done < 0 || worker.done > iterations / worker.share.lag) throw Damaged("islands done");
    }
}

}  // namespace heuriscope
