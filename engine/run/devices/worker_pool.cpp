#include "engine/run/devices/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace heuriscope {

WorkerPool::WorkerPool(std::vector<Worker> workers, std::stop_token cancel)
    : workers_(std::move(workers)), cancel_(std::move(cancel)), reports_(workers_.size()) {}

std::vector<DeviceInfo> WorkerPool::devices() const {
    std::vector<DeviceInfo> devices(workers_.size());
    std::ranges::transform(workers_, devices.begin(), &Worker::device);
    return devices;
}

std::vector<std::optional<Answer>> WorkerPool::ask(const std::function<std::optional<Order>(int)>& orderFor) {
    const auto began = Clock::now();
    std::vector<std::optional<Order>> orders(size());
    for (int island = 0; island < size(); ++island) orders[island] = orderFor(island);
    for (int island = 0; island < size(); ++island) {
        if (orders[island]) workers_[island].link->send(std::move(*orders[island]));
    }
    std::vector<std::optional<Answer>> answers(size());
    for (int island = 0; island < size(); ++island) {
        if (orders[island]) answers[island] = workers_[island].link->receive();
    }
    for (int island = 0; island < size(); ++island) {
        if (!answers[island] || !answers[island]->failure) continue;
        if (cancel_.stop_requested()) throw Cancelled();
        raise(island, *answers[island]->failure);
    }
    account(answers, began);
    return answers;
}

void WorkerPool::raise(int island, Failure failure) const {
    const DeviceInfo& device = workers_[island].device;
    failure.message = fmt::format("island {} of {}, on {}{}: {}", island + 1, size(), device.id(),
                                  device.host.empty() ? "" : " of " + device.host, failure.message);
    failure.raise();
}

/// Each waits for the slowest. Whatever time is left over went to the messages, and holds all of them up.
void WorkerPool::account(std::vector<std::optional<Answer>>& answers, Clock::time_point began) {
    double slowest = 0;
    for (const auto& answer : answers) slowest = std::max(slowest, answer ? answer->seconds : 0);
    const double messages = std::max(secondsSince(began) - slowest, 0.0);
    const Answer idle{.began = began};
    for (int island = 0; island < size(); ++island) {
        const Answer& answer = answers[island] ? *answers[island] : idle;
        std::vector<DeviceReport>& reports = reports_[island];
        if (answers[island]) reports.resize(answer.devices.size());
        const auto addToFirst = [&](std::string_view name, Activity::Kind kind, double from, double seconds) {
            for (int stream = 0; seconds > 0 && !reports.empty() && stream < reports.front().streams;
                 ++stream)
                reports.front().activities.push_back(
                    {name, kind, answer.began + asDuration(from), seconds, stream});
        };
        addToFirst("migrant", Activity::Kind::exchange, 0, answer.migrationSeconds);
        for (std::size_t at = 0; const DeviceReport& fresh : answer.devices) {
            DeviceReport& report = reports[at];
            report = {at++ == 0 ? workers_[island].device : fresh.info, fresh.streams, fresh.bytesAllocated,
                      std::move(report.activities)};
            report.info.host = workers_[island].device.host;
            report.activities.insert(report.activities.end(), fresh.activities.begin(),
                                     fresh.activities.end());
        }
        addToFirst("waiting", Activity::Kind::waiting, answer.seconds, slowest - answer.seconds);
        addToFirst("messages", Activity::Kind::exchange, slowest, messages);
    }
}

std::vector<std::vector<DeviceReport>> WorkerPool::takeReports() {
    auto taken = reports_;
    for (auto& reports : reports_) {
        for (DeviceReport& report : reports) report.activities.clear();
    }
    return taken;
}

}  // namespace heuriscope
