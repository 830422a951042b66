#pragma once

#include "engine/study/design/trials.hpp"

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
    [[nodiscard]] std::vector<const Outcome*> runsOf(int instance, int setUp, const Outcomes& outcomes) const;
    /// Whether all set-ups solve the same problem.
    [[nodiscard]] bool costsCompare(int instance) const;
    /// Seed by seed, so that all plots fill evenly and a drift in the machine's speed hits all alike.
    [[nodiscard]] std::vector<Trial> trials() const;

    const Study& study;
    std::vector<std::string> instances;
    // One that is not varied has one level, with no label.
    Factor across;
    Factor down;
};

/// The keys of a sweep's runs that lack a value which their set-up names. Files of format 1 may hold some.
std::vector<std::string> mislabelledRuns(const Study& study, const Outcomes& outcomes);

}  // namespace heuriscope
