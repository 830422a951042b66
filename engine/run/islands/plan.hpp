#pragma once

#include "engine/algorithms/registry.hpp"
#include "engine/run/islands/fleet.hpp"
#include "engine/run/islands/split.hpp"

namespace heuriscope {

/// Turns a whole run's settings into each island's.
class IslandPlan {
public:
    /// Settles the split, by a short trial on the fleet where it goes by speed. Throws what a run's set-up
    /// does.
    IslandPlan(const RunSpec& spec, const SolverSetup& setup, Fleet& fleet);

    /// Of the whole run, with the devices, the split and the interval settled.
    [[nodiscard]] const RunSpec& spec() const { return spec_; }
    [[nodiscard]] const Split& split() const { return split_; }
    [[nodiscard]] const Division& division() const { return algorithm_.division; }
    [[nodiscard]] Scheduler& scheduler() const { return *scheduler_; }

    /// One for each island. Throws InputError if there is too little to divide.
    [[nodiscard]] std::vector<ParameterValues> sharesOf(const ParameterValues& whole) const;

    /// Gives every island a new solver.
    std::vector<std::optional<Answer>> open(Fleet& fleet) const;

private:
    [[nodiscard]] int totalIn(const ParameterValues& whole) const;
    /// Evaluations a second. Empty if an island had nothing to do.
    std::vector<double> measure(Fleet& fleet, const std::stop_token& cancel) const;
    void balance(Fleet& fleet, const std::stop_token& cancel);

    const Algorithm& algorithm_;
    RunSpec spec_;
    std::function<void(double)> progress_;
    Split split_;
    std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace heuriscope
