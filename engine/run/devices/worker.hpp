// An island is one solver with a share of a run. It takes orders and answers them, in a thread or a process
// of its own.
#pragma once

#include "engine/run/devices/deployment.hpp"

namespace heuriscope {

struct Order {
    enum class Kind { open, advance, retune, save, restore, watch, observe };

    Kind kind = Kind::advance;
    RunSpec spec = {};                    ///< To open: the island's own. Any earlier solver goes.
    ParameterValues parameters = {};      ///< To retune.
    std::int64_t iterations = 0;          ///< To advance by, as far as some 25 ms allow; or done, to restore.
    std::optional<Migrant> migrant = {};  ///< To welcome before advancing.
    StateArchive checkpoint = {};
    ProbeNames probes = {};                     ///< To watch, or the one to observe.
    std::function<void(double)> progress = {};  ///< To open the first island, which is in the run's process.
};

struct Answer {
    std::optional<Failure> failure = {};  ///< With one, the rest means nothing.
    Slice slice = {};                     ///< After open, advance and restore.
    ParameterValues parameters = {};      ///< After open.
    std::size_t checkpointBytes = 0;
    StateArchive checkpoint = {};
    Probes probes = {};
    std::vector<DeviceReport> devices = {};
    Clock::time_point began = {};
    double seconds = 0;
    double migrationSeconds = 0;  ///< The first part of `seconds`.
};

/// The island's own side.
class WorkerEndpoint {
public:
    WorkerEndpoint(Problem problem, std::stop_token cancel)
        : problem_(std::move(problem)), cancel_(std::move(cancel)) {}

    /// Whatever goes wrong is in the answer.
    Answer answer(const Order& order);

private:
    void carryOut(const Order& order, Answer& answer);
    void advance(const Order& order, Answer& answer);

    Problem problem_;
    std::stop_token cancel_;
    std::unique_ptr<Deployment> deployment_;
};

/// The run's side. Each order is followed by taking its answer, and islands work in between.
class WorkerLink {
public:
    WorkerLink() = default;
    WorkerLink(const WorkerLink&) = delete;
    WorkerLink& operator=(const WorkerLink&) = delete;
    virtual ~WorkerLink() = default;

    virtual void send(Order order) = 0;
    virtual Answer receive() = 0;
};

/// It works while its answer is being taken, so it suits the first island, and saves a thread.
std::unique_ptr<WorkerLink> linkInThisThread(const Problem& problem, const std::stop_token& cancel);
std::unique_ptr<WorkerLink> linkInNewThread(const Problem& problem, const std::stop_token& cancel);

/// A device, and the way to an island on it.
struct Worker {
    DeviceInfo device;
    std::unique_ptr<WorkerLink> link;
};

/// Other processes that each lend a device to one run at a time.
class Cluster {
public:
    Cluster() = default;
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;
    virtual ~Cluster() = default;

    [[nodiscard]] virtual int size() const = 0;
    /// This process's first. Each resolves the spec's devices for itself. Throws InputError and DeviceError.
    virtual std::vector<Worker> connect(const RunSpec& spec, const Problem& problem,
                                        const std::stop_token& cancel) = 0;
};

}  // namespace heuriscope
