#include "engine/run/devices/worker.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/algorithms/registry.hpp"

namespace heuriscope {
namespace {

class SameThreadLink final : public WorkerLink {
public:
    SameThreadLink(const Problem& problem, const std::stop_token& cancel) : island_(problem, cancel) {}

    void send(Order order) override { order_ = std::move(order); }
    Answer receive() override { return island_.answer(std::exchange(order_, {})); }

private:
    WorkerEndpoint island_;
    Order order_;
};

class ThreadLink final : public WorkerLink {
public:
    ThreadLink(const Problem& problem, const std::stop_token& cancel)
        : thread_([this, problem, cancel](const std::stop_token& stop) {
              serve(WorkerEndpoint(problem, cancel), stop);
          }) {}

    void send(Order order) override { post(order_, std::move(order)); }
    Answer receive() override { return take(answer_, {}).value(); }

private:
    void serve(WorkerEndpoint island, const std::stop_token& stop) {
        while (const auto order = take(order_, stop)) post(answer_, island.answer(*order));
    }

    template <class Message>
    void post(std::optional<Message>& box, Message message) {
        const std::scoped_lock lock(mutex_);
        box = std::move(message);
        posted_.notify_all();
    }

    template <class Message>
    std::optional<Message> take(std::optional<Message>& box, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, stop, [&box] { return box.has_value(); });
        return std::exchange(box, std::nullopt);
    }

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::optional<Order> order_;
    std::optional<Answer> answer_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace

Answer WorkerEndpoint::answer(const Order& order) {
    Answer answer{.began = Clock::now()};
    try {
        carryOut(order, answer);
        answer.checkpointBytes = deployment_->search().checkpointBytes();
        answer.devices = deployment_->takeReports();
    } catch (const std::exception& error) {
        answer.failure = Failure::of(error);
    }
    answer.seconds = secondsSince(answer.began);
    return answer;
}

void WorkerEndpoint::carryOut(const Order& order, Answer& answer) {
    if (order.kind == Order::Kind::open) {
        deployment_.reset();
        SearchSetup setup = setupFor(order.spec, problem_, cancel_);
        if (order.progress) setup.progress = order.progress;
        deployment_ = deployOne(order.spec.algorithm, setup, selectDevices(order.spec.devices));
    }
    Search& search = deployment_->search();
    const bool observes = order.kind == Order::Kind::watch || order.kind == Order::Kind::observe;
    if (observes && search.capability<Observable>() == nullptr) return;
    if (order.kind == Order::Kind::open &&
        (search.capability<Tunable>() == nullptr || search.capability<Migratable>() == nullptr))
        throw InputError(order.spec.algorithm + " runs on one device only");
    switch (order.kind) {
        case Order::Kind::open:
            answer.slice = search.best();
            answer.parameters = search.parameters();
            break;
        case Order::Kind::restore:
            search.restore(order.checkpoint, order.iterations);
            answer.slice = search.best();
            break;
        case Order::Kind::advance: advance(order, answer); break;
        case Order::Kind::retune: search.capability<Tunable>()->retune(order.parameters); break;
        case Order::Kind::save: search.save(answer.checkpoint); break;
        case Order::Kind::watch: search.capability<Observable>()->watch(order.probes); break;
        case Order::Kind::observe:
            for (const ProbeType* type : probeTypes()) {
                if (!order.probes.contains(type->name)) continue;
                if (const auto probe = search.capability<Observable>()->observe(*type))
                    answer.probes.put(*probe);
            }
            break;
    }
}

void WorkerEndpoint::advance(const Order& order, Answer& answer) {
    constexpr double kLongestSeconds = 0.025;
    Search& search = deployment_->search();
    if (order.migrant) {
        search.capability<Migratable>()->acceptMigrant(*order.migrant);
        deployment_->takeReports();  // Its copies count as exchange.
        answer.migrationSeconds = secondsSince(answer.began);
    }
    Slice& slice = answer.slice;
    do {
        slice.append(search.advance(static_cast<int>(order.iterations - std::ssize(slice.iterations))));
    } while (!slice.finished && std::ssize(slice.iterations) < order.iterations &&
             secondsSince(answer.began) < kLongestSeconds);
}

std::unique_ptr<WorkerLink> linkInThisThread(const Problem& problem, const std::stop_token& cancel) {
    return std::make_unique<SameThreadLink>(problem, cancel);
}

std::unique_ptr<WorkerLink> linkInNewThread(const Problem& problem, const std::stop_token& cancel) {
    return std::make_unique<ThreadLink>(problem, cancel);
}

}  // namespace heuriscope
