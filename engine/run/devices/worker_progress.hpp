#pragma once

#include "engine/core/search.hpp"
#include "engine/run/state/split.hpp"

namespace heuriscope {

/// How far each island has got, and what that comes to for the whole run. None of it depends on how the
/// islands' work was cut into slices.
class WorkerProgress {
public:
    WorkerProgress(const Split& split, const SearchSetup& setup);

    /// Of the run.
    [[nodiscard]] std::int64_t iterations() const { return iterations_; }
    /// How many of its own iterations an island lacks for the run to reach `goal`.
    [[nodiscard]] std::int64_t owed(int island, std::int64_t goal) const;
    [[nodiscard]] std::int64_t done(int island) const { return islands_[island].done; }

    void take(int island, Slice slice);
    /// Once none owes anything: the run's iterations up to `goal`, or to its end if that came first.
    Slice conclude(std::int64_t goal);

    /// The best of all, for a running island that has none as good.
    [[nodiscard]] std::optional<Migrant> migrantFor(int island) const;

    void save(StateArchive& checkpoint) const;
    /// Each island's slice must then be taken again. Throws Damaged.
    void restore(const StateArchive& checkpoint, std::int64_t iterations);

private:
    struct Standing {
        Share share;
        std::int64_t done = 0;
        Slice slice = {};  ///< With all rows since the last conclusion.
        // Of its latest concluded iteration, which stands while it lags or once it has finished.
        Cost lowest = kInfiniteCost;
        Cost highest = 0;
        double mean = 0;
        float diversity = 0;
    };

    [[nodiscard]] bool hasReachedTarget(const Standing& island) const;
    [[nodiscard]] const Standing& leader() const;
    void addRow(Slice& whole);

    std::vector<Standing> islands_;
    std::optional<Cost> target_;
    CostScale scale_;
    std::int64_t iterations_ = 0;
};

}  // namespace heuriscope
