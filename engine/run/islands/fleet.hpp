#pragma once

#include <functional>

#include "engine/run/islands/island.hpp"

namespace heuriscope {

/// Gives orders to all of a run's islands at once, and accounts for their devices' time.
class Fleet {
public:
    Fleet(std::vector<Berth> berths, std::stop_token cancel);

    [[nodiscard]] int size() const { return static_cast<int>(berths_.size()); }
    [[nodiscard]] std::vector<DeviceInfo> devices() const;

    /// Returns an answer for each island that `orderFor` gives an order. Once all have answered, throws the
    /// first failure with its device's name, or Cancelled.
    std::vector<std::optional<Answer>> ask(const std::function<std::optional<Order>(int)>& orderFor);

    /// For the first island alone. Returns whether that is a change.
    bool followSwarm(bool follow);

    /// What each island's devices have done since the last call, with exchange and waiting.
    std::vector<std::vector<DeviceReport>> takeReports();

private:
    void account(std::vector<std::optional<Answer>>& answers, Clock::time_point began);
    [[noreturn]] void raise(int island, Failure failure) const;

    std::vector<Berth> berths_;
    std::stop_token cancel_;
    std::vector<std::vector<DeviceReport>> reports_;
    bool followSwarm_ = false;
};

}  // namespace heuriscope
