#include "engine/run/devices/worker.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/core/algorithm.hpp"
#include "engine/core/slice_budget.hpp"

namespace heuriscope {
namespace {

class SameThreadLink final : public WorkerLink {
public:
    SameThreadLink(const Problem& problem, const std::stop_token& cancel) : endpoint_(problem, cancel) {}

    void send(WorkerRequest request) override { request_ = std::move(request); }
    WorkerReply receive() override { return endpoint_.handle(std::exchange(request_, {})); }

private:
    WorkerEndpoint endpoint_;
    WorkerRequest request_;
};

class ThreadLink final : public WorkerLink {
public:
    ThreadLink(const Problem& problem, const std::stop_token& cancel)
        : thread_([this, problem, cancel](const std::stop_token& stop) {
              serve(WorkerEndpoint(problem, cancel), stop);
          }) {}

    void send(WorkerRequest request) override { post(request_, std::move(request)); }
    WorkerReply receive() override { return take(reply_, {}).value(); }

private:
    void serve(WorkerEndpoint worker, const std::stop_token& stop) {
        while (const auto request = take(request_, stop)) post(reply_, worker.handle(*request));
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
    std::optional<WorkerRequest> request_;
    std::optional<WorkerReply> reply_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace

WorkerReply WorkerEndpoint::handle(const WorkerRequest& request) {
    WorkerReply reply{.began = Clock::now()};
    try {
        carryOut(request, reply);
        reply.checkpointBytes = deployment_->search().checkpointBytes();
        reply.devices = deployment_->takeReports();
    } catch (const std::exception& error) {
        reply.failure = Failure::of(error);
    }
    reply.seconds = secondsSince(reply.began);
    return reply;
}

void WorkerEndpoint::carryOut(const WorkerRequest& request, WorkerReply& reply) {
    if (request.kind == WorkerRequest::Kind::open) {
        deployment_.reset();
        SearchSetup setup = setupFor(request.spec, problem_, cancel_);
        algorithm_ = setup.algorithm;
        if (request.progress) setup.progress = request.progress;
        deployment_ = deployOne(setup, selectDevices(request.spec.devices));
    }
    Search& search = deployment_->search();
    const bool observes =
        request.kind == WorkerRequest::Kind::watch || request.kind == WorkerRequest::Kind::observe;
    if (observes && search.capability<Observable>() == nullptr) return;
    if (request.kind == WorkerRequest::Kind::open &&
        (search.capability<Tunable>() == nullptr || search.capability<Migratable>() == nullptr))
        throw InputError(request.spec.algorithm + " runs on one device only");
    switch (request.kind) {
        case WorkerRequest::Kind::open:
            reply.slice = search.best();
            reply.parameters = search.parameters();
            break;
        case WorkerRequest::Kind::restore:
            search.restore(request.checkpoint, request.iterations);
            reply.slice = search.best();
            break;
        case WorkerRequest::Kind::advance: advance(request, reply); break;
        case WorkerRequest::Kind::retune: search.capability<Tunable>()->retune(request.parameters); break;
        case WorkerRequest::Kind::save: search.save(reply.checkpoint); break;
        case WorkerRequest::Kind::watch: search.capability<Observable>()->watch(request.probes); break;
        case WorkerRequest::Kind::observe:
            for (const ProbeType* type : algorithm_->probes) {
                if (!request.probes.contains(type->name)) continue;
                if (const auto probe = search.capability<Observable>()->observe(*type))
                    reply.probes.put(*probe);
            }
            break;
    }
}

void WorkerEndpoint::advance(const WorkerRequest& request, WorkerReply& reply) {
    constexpr double kLongestSeconds = 2.5 * kSliceSeconds;
    Search& search = deployment_->search();
    if (request.migrant) {
        search.capability<Migratable>()->acceptMigrant(*request.migrant);
        deployment_->takeReports();  // Its copies count as exchange.
        reply.migrationSeconds = secondsSince(reply.began);
    }
    Slice& slice = reply.slice;
    do {
        slice.append(search.advance(static_cast<int>(request.iterations - std::ssize(slice.iterations))));
    } while (!slice.finished && std::ssize(slice.iterations) < request.iterations &&
             secondsSince(reply.began) < kLongestSeconds);
}

std::unique_ptr<WorkerLink> linkInThisThread(const Problem& problem, const std::stop_token& cancel) {
    return std::make_unique<SameThreadLink>(problem, cancel);
}

std::unique_ptr<WorkerLink> linkInNewThread(const Problem& problem, const std::stop_token& cancel) {
    return std::make_unique<ThreadLink>(problem, cancel);
}

}  // namespace heuriscope
