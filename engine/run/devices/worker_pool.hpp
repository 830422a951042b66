#pragma once

#include <functional>

#include "engine/run/devices/worker.hpp"

namespace heuriscope {

/// Gives orders to all of a run's islands at once, and accounts for their devices' time.
class WorkerPool {
public:
    WorkerPool(std::vector<Worker> workers, std::stop_token cancel);

    [[nodiscard]] int size() const { return static_cast<int>(workers_.size()); }
    [[nodiscard]] std::vector<DeviceInfo> devices() const;

    /// Returns an answer for each island that `orderFor` gives an order. Once all have answered, throws the
    /// first failure with its device's name, or Cancelled.
    std::vector<std::optional<Answer>> ask(const std::function<std::optional<Order>(int)>& orderFor);

    /// What each island's devices have done since the last call, with exchange and waiting.
    std::vector<std::vector<DeviceReport>> takeReports();

private:
    void account(std::vector<std::optional<Answer>>& answers, Clock::time_point began);
    [[noreturn]] void raise(int island, Failure failure) const;

    std::vector<Worker> workers_;
    std::stop_token cancel_;
    std::vector<std::vector<DeviceReport>> reports_;
};

}  // namespace heuriscope
