#include "engine/run/islands/fleet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace heuriscope {

Fleet::Fleet(std::vector<Berth> berths, std::stop_token cancel)
    : berths_(std::move(berths)), cancel_(std::move(cancel)), reports_(berths_.size()) {}

std::vector<DeviceInfo> Fleet::devices() const {
    std::vector<DeviceInfo> devices(berths_.size());
    std::ranges::transform(berths_, devices.begin(), &Berth::device);
    return devices;
}

std::vector<std::optional<Answer>> Fleet::ask(const std::function<std::optional<Order>(int)>& orderFor) {
    const auto began = Clock::now();
    std::vector<std::optional<Order>> orders(size());
    for (int island = 0; island < size(); ++island) orders[island] = orderFor(island);
    if (orders.front()) orders.front()->followSwarm = followSwarm_;
    for (int island = 0; island < size(); ++island) {
        if (orders[island]) berths_[island].link->send(std::move(*orders[island]));
    }
    std::vector<std::optional<Answer>> answers(size());
    for (int island = 0; island < size(); ++island) {
        if (orders[island]) answers[island] = berths_[island].link->receive();
    }
    for (int island = 0; island < size(); ++island) {
        if (!answers[island] || !answers[island]->failure) continue;
        if (cancel_.stop_requested()) throw Cancelled();
        raise(island, *answers[island]->failure);
    }
    account(answers, began);
    return answers;
}

void Fleet::raise(int island, Failure failure) const {
    const DeviceInfo& device = berths_[island].device;
    failure.message = fmt::format("island {} of {}, on {}{}: {}", island + 1, size(), device.id(),
                                  device.host.empty() ? "" : " of " + device.host, failure.message);
    failure.raise();
}

/// Each waits for the slowest. Whatever time is left over went to the messages, and holds all of them up.
void Fleet::account(std::vector<std::optional<Answer>>& answers, Clock::time_point began) {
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
        addToFirst("migrant", Activity::Kind::exchange, 0, answer.welcomeSeconds);
        for (std::size_t at = 0; const DeviceReport& fresh : answer.devices) {
            DeviceReport& report = reports[at];
            report = {at++ == 0 ? berths_[island].device : fresh.info, fresh.streams, fresh.bytesAllocated,
                      std::move(report.activities)};
            report.info.host = berths_[island].device.host;
            report.activities.insert(report.activities.end(), fresh.activities.begin(),
                                     fresh.activities.end());
        }
        addToFirst("waiting", Activity::Kind::waiting, answer.seconds, slowest - answer.seconds);
        addToFirst("messages", Activity::Kind::exchange, slowest, messages);
    }
}

bool Fleet::followSwarm(bool follow) {
    return std::exchange(followSwarm_, follow) != follow;
}

std::vector<std::vector<DeviceReport>> Fleet::takeReports() {
    auto taken = reports_;
    for (auto& reports : reports_) {
        for (DeviceReport& report : reports) report.activities.clear();
    }
    return taken;
}

}  // namespace heuriscope
