#pragma once

#include "engine/core/search.hpp"
#include "engine/run/state/split.hpp"

namespace heuriscope {

/// How far each worker has got, and what that comes to for the whole run. None of it depends on how the
/// workers' work was cut into slices.
class WorkerProgress {
public:
    WorkerProgress(const Split& split, const SearchSetup& setup);

    /// Of the run.
    [[nodiscard]] std::int64_t iterations() const { return iterations_; }
    /// How many of its own iterations a worker lacks for the run to reach `goal`.
    [[nodiscard]] std::int64_t owed(int worker, std::int64_t goal) const;
    [[nodiscard]] std::int64_t done(int worker) const { return workers_[worker].done; }

    void take(int worker, Slice slice);
    /// Once none owes anything: the run's iterations up to `goal`, or to its end if that came first.
    Slice conclude(std::int64_t goal);

    /// The best of all, for a running worker that has none as good.
    [[nodiscard]] std::optional<Migrant> migrantFor(int worker) const;

    void save(StateArchive& checkpoint) const;
    /// Each worker's slice must then be taken again. Throws Damaged.
    void restore(const StateArchive& checkpoint, std::int64_t iterations);

private:
    struct WorkerState {
        Share share;
        std::int64_t done = 0;
        Slice slice = {};  ///< With all rows since the last conclusion.
        // Of its latest concluded iteration, which stands while it lags or once it has finished.
        Cost lowest = kInfiniteCost;
        Cost highest = 0;
        double mean = 0;
        float diversity = 0;
    };

    [[nodiscard]] bool hasReachedTarget(const WorkerState& worker) const;
    [[nodiscard]] const WorkerState& leader() const;
    void addRow(Slice& whole);

    std::vector<WorkerState> workers_;
    std::optional<Cost> target_;
    CostScale scale_;
    std::int64_t iterations_ = 0;
};

}  // namespace heuriscope
