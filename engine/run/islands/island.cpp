#include "engine/run/islands/island.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace heuriscope {
namespace {

class SameThreadLink final : public IslandLink {
public:
    SameThreadLink(const Problem& problem, const std::stop_token& cancel) : island_(problem, cancel) {}

    void send(Order order) override { order_ = std::move(order); }
    Answer receive() override { return island_.answer(std::exchange(order_, {})); }

private:
    Island island_;
    Order order_;
};

class ThreadLink final : public IslandLink {
public:
    ThreadLink(const Problem& problem, const std::stop_token& cancel)
        : thread_([this, problem, cancel](const std::stop_token& stop) {
              serve(Island(problem, cancel), stop);
          }) {}

    void send(Order order) override { post(order_, std::move(order)); }
    Answer receive() override { return take(answer_, {}).value(); }

private:
    void serve(Island island, const std::stop_token& stop) {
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

Answer Island::answer(const Order& order) {
    Answer answer{.began = Clock::now()};
    try {
        carryOut(order, answer);
        answer.swarm = deployment_->solver().swarm();
        answer.checkpointBytes = deployment_->solver().checkpointBytes();
        answer.devices = deployment_->takeReports();
    } catch (const std::exception& error) {
        answer.failure = Failure::of(error);
    }
    answer.seconds = secondsSince(answer.began);
    return answer;
}

void Island::carryOut(const Order& order, Answer& answer) {
    if (order.kind == Order::Kind::open) {
        deployment_.reset();
        SolverSetup setup = setupFor(order.spec, problem_, cancel_);
        if (order.progress) setup.progress = order.progress;
        deployment_ = deployOne(order.spec.algorithm, setup, selectDevices(order.spec.devices));
    }
    Solver& solver = deployment_->solver();
    solver.followSwarm(order.followSwarm);
    switch (order.kind) {
        case Order::Kind::open:
            answer.slice = solver.advance(0);
            answer.parameters = solver.parameters();
            break;
        case Order::Kind::restore:
            solver.restore(order.checkpoint, order.iterations);
            answer.slice = solver.advance(0);
            break;
        case Order::Kind::advance: advance(order, answer); break;
        case Order::Kind::retune: solver.retune(order.parameters); break;
        case Order::Kind::save: solver.save(answer.checkpoint); break;
        case Order::Kind::portrait: answer.portrait = solver.portrait(); break;
        case Order::Kind::moves: answer.moves = solver.reportMoves(); break;
        case Order::Kind::look: break;
    }
}

void Island::advance(const Order& order, Answer& answer) {
    constexpr double kLongestSeconds = 0.025;
    Solver& solver = deployment_->solver();
    if (order.migrant) {
        solver.welcome(*order.migrant);
        deployment_->takeReports();  // Its copies count as exchange.
        answer.welcomeSeconds = secondsSince(answer.began);
    }
    Slice& slice = answer.slice;
    do {
        slice.append(solver.advance(static_cast<int>(order.iterations - std::ssize(slice.iterations))));
    } while (!slice.finished && std::ssize(slice.iterations) < order.iterations &&
             secondsSince(answer.began) < kLongestSeconds);
}

std::unique_ptr<IslandLink> linkInThisThread(const Problem& problem, const std::stop_token& cancel) {
    return std::make_unique<SameThreadLink>(problem, cancel);
}

std::unique_ptr<IslandLink> linkInNewThread(const Problem& problem, const std::stop_token& cancel) {
    return std::make_unique<ThreadLink>(problem, cancel);
}

}  // namespace heuriscope
