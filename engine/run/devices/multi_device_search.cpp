#include "engine/run/devices/multi_device_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/run/devices/device_plan.hpp"
#include "engine/run/devices/worker_progress.hpp"

namespace heuriscope {
namespace {

std::string prefixOf(int island) {
    return fmt::format("island {}: ", island);
}

class MultiDeviceSearch final : public Deployment,
                                public Search,
                                public Tunable,
                                public Migratable,
                                public Observable {
public:
    MultiDeviceSearch(const RunSpec& spec, const SearchSetup& setup, std::vector<Worker> workers)
        : pool_(std::move(workers), setup.cancel),
          plan_(spec, setup, pool_),
          progress_(plan_.split(), setup) {
        auto answers = plan_.open(pool_);
        const std::string& divided = plan_.division().parameter;
        parameters_ = answers.front()->parameters;
        parameters_.set(divided, plan_.spec().parameters.all().at(divided));
        plan_.scheduler().settle(parameters_, 1);
        tuned_ = parameters_;
        shares_ = plan_.sharesOf(tuned_);
        take(std::move(answers));
        standing_ = progress_.conclude(0);
    }

    Search& search() override { return *this; }

    std::vector<DeviceReport> takeReports() override {
        std::vector<DeviceReport> all;
        for (int island = 0; std::vector<DeviceReport> & reports : pool_.takeReports()) {
            const int lag = plan_.split()[island].lag;
            reports.front().share =
                fmt::format("{} {}{}", shares_[island++].getInt(plan_.division().parameter),
                            plan_.division().unit, lag > 1 ? fmt::format(" at 1/{} pace", lag) : "");
            std::ranges::move(reports, std::back_inserter(all));
        }
        return all;
    }

    void describe(RunSpec& spec) const override {
        spec.devices = plan_.spec().devices;
        spec.split = plan_.spec().split;
        spec.sync = plan_.spec().sync;
    }

    /// A round takes every island to one goal. It is reported only when all are there.
    Slice advance(int iterations) override {
        if (iterations == 0) return standing_;
        const auto began = Clock::now();
        const bool exchanges = isBetweenIterations() && goal_ > 0 && sync() > 0 && goal_ % sync() == 0;
        if (isBetweenIterations()) beginRound(iterations);
        take(pool_.ask([&](int island) -> std::optional<Order> {
            Order order{.kind = Order::Kind::advance, .iterations = progress_.owed(island, goal_)};
            if (exchanges) order.migrant = progress_.migrantFor(island);
            return order.iterations > 0 || order.migrant ? std::optional(std::move(order)) : std::nullopt;
        }));
        roundSeconds_ += secondsSince(began);
        for (int island = 0; island < pool_.size(); ++island) {
            if (progress_.owed(island, goal_) > 0) return standing_;
        }
        return endRound();
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }
    [[nodiscard]] bool isBetweenIterations() const override { return goal_ == progress_.iterations(); }

    void retune(const ParameterValues& parameters) override {
        std::vector<ParameterValues> shares = plan_.sharesOf(parameters);
        const auto send = [this](const std::vector<ParameterValues>& each) {
            pool_.ask(
                [&](int island) { return Order{.kind = Order::Kind::retune, .parameters = each[island]}; });
        };
        try {
            send(shares);
        } catch (const InputError&) {
            send(shares_);  // Some may have taken theirs.
            throw;
        }
        shares_ = std::move(shares);
        tuned_ = parameters;
    }

    void acceptMigrant(const Migrant& migrant) override {
        take(pool_.ask([&](int) { return Order{.kind = Order::Kind::advance, .migrant = migrant}; }));
        standing_ = progress_.conclude(goal_);
    }

    void save(StateArchive& checkpoint) override {
        progress_.save(checkpoint);
        for (int island = 0; auto& answer : pool_.ask([](int) { return Order{Order::Kind::save}; }))
            checkpoint.nest(prefixOf(island++), std::move(answer->checkpoint));
    }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        progress_.restore(checkpoint, iterations);
        take(pool_.ask([&](int island) {
            return Order{.kind = Order::Kind::restore,
                         .iterations = progress_.done(island),
                         .checkpoint = checkpoint.nested(prefixOf(island))};
        }));
        goal_ = iterations;
        standing_ = progress_.conclude(goal_);
    }

    [[nodiscard]] std::size_t checkpointBytes() const override { return checkpointBytes_; }

    std::optional<Probe> observe(const ProbeType& type) override {
        std::vector<Probe> parts;
        for (const auto& answer :
             ask({.kind = Order::Kind::observe, .probes = {type.name}}, type.merge != nullptr)) {
            if (answer && !answer->probes.byName.empty())
                parts.push_back(answer->probes.byName.at(type.name));
        }
        if (parts.empty()) return std::nullopt;
        return type.merge != nullptr ? type.merge(parts, parameters_) : parts.front();
    }

    void watch(const ProbeNames& names) override {
        ask({.kind = Order::Kind::watch, .probes = names}, false);
    }

private:
    [[nodiscard]] std::int64_t sync() const { return plan_.spec().sync.value(); }

    /// All workers, or only the first.
    std::vector<std::optional<Answer>> ask(const Order& order, bool all) {
        return pool_.ask(
            [&](int worker) { return all || worker == 0 ? std::optional(order) : std::nullopt; });
    }

    void take(std::vector<std::optional<Answer>> answers) {
        std::size_t bytes = 0;
        for (int island = 0; island < pool_.size(); ++island) {
            if (!answers[island]) continue;
            bytes += answers[island]->checkpointBytes;
            progress_.take(island, std::move(answers[island]->slice));
        }
        checkpointBytes_ = std::max(checkpointBytes_, bytes);
    }

    void beginRound(int wanted) {
        const std::int64_t done = progress_.iterations();
        goal_ = done + plan_.scheduler().allow(done, std::min(wanted, reach_));
        // A lagging island works alongside the others only in rounds that hold a whole iteration of its own.
        if (const int lag = std::ranges::max(plan_.split(), {}, &Share::lag).lag; goal_ - goal_ % lag > done)
            goal_ -= goal_ % lag;
        if (sync() > 0) goal_ = std::min(goal_, done + (sync() - done % sync()));
        roundSeconds_ = 0;
    }

    Slice endRound() {
        // The caller times only its last call, and so would let rounds of several calls grow without end.
        constexpr double kRoundSeconds = 0.015;
        constexpr double kLongestRound = 1 << 16;
        const auto length = static_cast<double>(goal_ - progress_.iterations());
        reach_ = static_cast<int>(std::clamp(length * kRoundSeconds / roundSeconds_, 1.0, kLongestRound));

        Slice slice = progress_.conclude(goal_);
        goal_ = progress_.iterations();
        standing_ = {{}, slice.bestCost, slice.best, slice.current, slice.finished};
        const ParameterValues before = parameters_;
        plan_.scheduler().observe(goal_, roundSeconds_);
        plan_.scheduler().settle(parameters_, 1);
        if (parameters_ != before) retune(tuned_);
        return slice;
    }

    WorkerPool pool_;
    DevicePlan plan_;
    WorkerProgress progress_;
    ParameterValues parameters_;
    ParameterValues tuned_;
    std::vector<ParameterValues> shares_;  ///< Of `tuned_`.
    Slice standing_;                       ///< At the end of the last round, without its rows.
    std::size_t checkpointBytes_ = 0;
    std::int64_t goal_ = 0;
    double roundSeconds_ = 0;
    int reach_ = 1;
};

}  // namespace

std::unique_ptr<Deployment> deployOnWorkers(const RunSpec& spec, const SearchSetup& setup,
                                            std::vector<Worker> workers) {
    return std::make_unique<MultiDeviceSearch>(spec, setup, std::move(workers));
}

}  // namespace heuriscope
