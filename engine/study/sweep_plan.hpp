#pragma once

#include "engine/study/study.hpp"
#include "engine/study/trial.hpp"

namespace heuriscope {

/// A sweep's set-ups are the first factor's levels, for each of the second's in turn.
struct SweepPlan {
    explicit SweepPlan(const Study& swept);

    [[nodiscard]] int setUps() const { return static_cast<int>(across.levels.size() * down.levels.size()); }
    [[nodiscard]] int columnOf(int setUp) const { return setUp % static_cast<int>(across.levels.size()); }
    [[nodiscard]] int rowOf(int setUp) const { return setUp / static_cast<int>(across.levels.size()); }
    [[nodiscard]] std::string nameOf(int setUp) const;
    [[nodiscard]] RunSpec specOf(int instance, int setUp) const;

    static std::string keyOf(int instance, int setUp, int seed);
    /// Of all seeds.
    [[nodiscard]] std::vector<std::string> keysOf(int instance, int setUp) const;

    const Study& study;
    std::vector<std::string> instances;
    // One that is not varied has one level, with no label.
    Factor across;
    Factor down;
};

/// All that show one instance. Several measures each get their own.
std::vector<Chart> sweepCharts(const SweepPlan& plan, int instance, const Outcomes& outcomes);

/// Whether all set-ups solve the same problem, so that their costs compare.
bool costsCompare(const SweepPlan& plan, int instance);

}  // namespace heuriscope
