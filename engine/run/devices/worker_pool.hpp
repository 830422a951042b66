#pragma once

#include <functional>

#include "engine/run/devices/worker.hpp"

namespace heuriscope {

/// Gives requests to all of a run's workers at once, and accounts for their devices' time.
class WorkerPool {
public:
    WorkerPool(std::vector<Worker> workers, std::stop_token cancel);

    [[nodiscard]] int size() const { return static_cast<int>(workers_.size()); }
    [[nodiscard]] std::vector<DeviceInfo> devices() const;

    /// Returns a reply for each worker that `requestFor` gives a request. Once all have replied, throws the
    /// first failure with its device's name, or Cancelled.
    std::vector<std::optional<WorkerReply>> ask(
        const std::function<std::optional<WorkerRequest>(int)>& requestFor);

    /// What each worker's devices have done since the last call, with exchange and waiting.
    std::vector<std::vector<DeviceReport>> takeReports();

private:
    void account(std::vector<std::optional<WorkerReply>>& replies, Clock::time_point began);
    [[noreturn]] void raise(int worker, Failure failure) const;

    std::vector<Worker> workers_;
    std::stop_token cancel_;
    std::vector<std::vector<DeviceReport>> reports_;
};

}  // namespace heuriscope
