#pragma once

#include "engine/core/algorithm.hpp"
#include "engine/run/devices/worker_pool.hpp"
#include "engine/run/state/split.hpp"

namespace heuriscope {

/// Turns a whole run's settings into each worker's.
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

    /// One for each worker. Throws InputError if there is too little to divide.
    [[nodiscard]] std::vector<ParameterValues> sharesOf(const ParameterValues& whole) const;

    /// Gives every worker a new search.
    std::vector<std::optional<WorkerReply>> open(WorkerPool& pool) const;

private:
    [[nodiscard]] int totalIn(const ParameterValues& whole) const;
    /// Evaluations a second. Empty if a worker had nothing to do.
    std::vector<double> measure(WorkerPool& pool, const std::stop_token& cancel) const;
    void balance(WorkerPool& pool, const std::stop_token& cancel);

    const Algorithm& algorithm_;
    RunSpec spec_;
    std::function<void(double)> progress_;
    Split split_;
    std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace heuriscope
