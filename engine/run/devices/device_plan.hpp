#pragma once

#include "engine/algorithms/registry.hpp"
#include "engine/run/devices/worker_pool.hpp"
#include "engine/run/state/split.hpp"

namespace heuriscope {

/// Turns a whole run's settings into each island's.
class DevicePlan {
public:
    /// Settles the split, by a short trial on the pool where it goes by speed. Throws what a run's set-up
    /// does.
    DevicePlan(const RunSpec& spec, const SearchSetup& setup, WorkerPool& pool);

    /// Of the whole run, with the devices, the split and the interval settled.
    [[nodiscard]] const RunSpec& spec() const { return spec_; }
    [[nodiscard]] const Split& split() const { return split_; }
    [[nodiscard]] const Division& division() const { return algorithm_.division; }
    [[nodiscard]] Scheduler& scheduler() const { return *scheduler_; }

    /// One for each island. Throws InputError if there is too little to divide.
    [[nodiscard]] std::vector<ParameterValues> sharesOf(const ParameterValues& whole) const;

    /// Gives every island a new solver.
    std::vector<std::optional<Answer>> open(WorkerPool& pool) const;

private:
    [[nodiscard]] int totalIn(const ParameterValues& whole) const;
    /// Evaluations a second. Empty if an island had nothing to do.
    std::vector<double> measure(WorkerPool& pool, const std::stop_token& cancel) const;
    void balance(WorkerPool& pool, const std::stop_token& cancel);

    const Algorithm& algorithm_;
    RunSpec spec_;
    std::function<void(double)> progress_;
    Split split_;
    std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace heuriscope
