#include "engine/algorithms/gvns/dvnd.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/algorithms/gvns/dvnd_history.hpp"
#include "engine/algorithms/gvns/route_sweep.hpp"
#include "engine/algorithms/gvns/settings.hpp"
#include "engine/device/launch.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {
namespace {

// A sweep that is not over by then carries on in the next slice.
constexpr double kLongestSliceSeconds = 0.02;

/// A queue of work on some device, with a host thread to itself during a slice.
struct Stream {
    Device* device;
    CostModel model;
    std::byte* route;
    Candidate* bests;
    int rowsPerLaunch;
    DvndHistory::Shared holds = {};
};

/// One neighbourhood's sweep. Any stream may take it up.
struct Job {
    Neighbourhood neighbourhood = Neighbourhood::swap;
    DvndHistory::Shared route;  ///< Null between sweeps.
    std::vector<Candidate> bests;
    int nextRow = 0;
    bool taken = false;
};

/// Five in all, dealt out over the devices in turn. A CPU takes no more than it has threads.
std::vector<Stream> openStreams(const RoutingProblem& problem, Device& first) {
    const std::vector<Device*> devices = first.withCompanions();
    std::vector<Stream> streams;
    std::vector<CostModel> models(devices.size());
    for (int round = 0; round < kNeighbourhoods; ++round) {
        for (std::size_t index = 0; index < devices.size() && streams.size() < kNeighbourhoods; ++index) {
            Device& device = *devices[index];
            const bool isCpu = device.info().backend == Backend::cpu;
            if (isCpu && round >= device.info().units) continue;
            device.select();
            if (round == 0)
                models[index] =
                    uploadCostModel(problem, fastestMetric(problem, device.info().backend), device);
            device.wait();  // The other streams read that model too.
            Device& queue = round == 0 ? device : device.openStream();
            const std::int64_t moves = kMovesPerUnitAndSlice * (isCpu ? 4 : device.info().units);
            streams.push_back({&queue, models[index],
                               queue.allocate<std::byte>(routeBytes(models[index].shape, problem.size())),
                               queue.allocate<Candidate>(problem.size()),
                               static_cast<int>(moves / problem.size())});
        }
    }
    return streams;
}

/// An iteration is five finished sweeps, of whichever neighbourhoods.
class DvndGvns final : public Search, public Tunable, public Migratable, public Observable {
public:
    DvndGvns(const SearchSetup& setup, Device& device)
        : parameters_(setup.parameters),
          settings_(sweepFor(setup, parameters_)),
          history_(setup.problem.get<RoutingProblem>(), settings_, firstRoutesOfRestarts(setup)),
          streams_(openStreams(setup.problem.get<RoutingProblem>(), device)),
          size_(setup.problem.get<RoutingProblem>().size()),
          target_(setup.target.value_or(-1)) {
        for (int index = 0; index < kNeighbourhoods; ++index)
            jobs_[index] = {static_cast<Neighbourhood>(index), {}, std::vector<Candidate>(size_ - 1)};
    }

    Slice advance(int iterations) override {
        sweepsLeft_ = std::int64_t{iterations} * kNeighbourhoods - sweepsDone_ % kNeighbourhoods;
        deadline_ = Clock::now() + asDuration(kLongestSliceSeconds);
        const auto count = static_cast<int>(streams_.size());
        parallelFor(count, count, [this](int index) { work(streams_[index]); });
        if (hasEnded() && evaluations_ > 0) closeIteration();
        return {std::exchange(rows_, {}),
                history_.best().cost(),
                {history_.best().tour()},
                history_.current()->tour(),
                hasEnded()};
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

    void retune(const ParameterValues& parameters) override { history_.retune(parameters); }
    void acceptMigrant(const Migrant& migrant) override { history_.acceptMigrant(migrant.tour); }
    void save(StateArchive& checkpoint) override { history_.save(checkpoint); }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        history_.restore(checkpoint);
        sweepsDone_ = iterations * kNeighbourhoods;
    }

    [[nodiscard]] bool isBetweenIterations() const override { return true; }
    [[nodiscard]] std::size_t checkpointBytes() const override { return 3 * sizeof(City) * size_; }

    std::optional<Probe> observe(const ProbeType& type) override {
        if (&type != &probeType<MoveReport>()) return std::nullopt;
        return makeProbe(history_.report(sweepsDone_ / kNeighbourhoods));
    }

private:
    [[nodiscard]] bool hasEnded() const { return history_.finished() || history_.best().cost() <= target_; }

    void work(Stream& stream) {
        stream.device->select();
        std::unique_lock lock(mutex_);
        while (sweepsLeft_ > 0 && !hasEnded() && Clock::now() < deadline_) {
            Job* job = nextJob();
            if (job == nullptr) {
                changed_.wait_until(lock, deadline_);
                continue;
            }
            job->taken = true;
            if (!job->route) job->route = history_.current();
            const bool finishes = job->nextRow + stream.rowsPerLaunch >= size_ - 1;
            if (finishes) --sweepsLeft_;
            lock.unlock();
            sweepSomeRows(stream, *job);
            const auto result = finishes ? std::optional(applyMoves(*job)) : std::nullopt;
            lock.lock();
            job->taken = false;
            if (result) count(*result);
            changed_.notify_all();
        }
    }

    /// They take turns, so that with fewer streams than neighbourhoods none starves.
    Job* nextJob() {
        for (int tried = 0; tried < kNeighbourhoods; ++tried) {
            Job& job = jobs_[turn_];
            turn_ = (turn_ + 1) % kNeighbourhoods;
            if (!job.taken && !history_.waits(job.neighbourhood)) return &job;
        }
        return nullptr;
    }

    void sweepSomeRows(Stream& stream, Job& job) const {
        if (std::exchange(stream.holds, job.route) != job.route)
            stream.device->overwrite("upload route", stream.route, job.route->bytes());
        const RowRange rows{job.nextRow, std::min(job.nextRow + stream.rowsPerLaunch, size_ - 1)};
        launch(*stream.device, SweepRoute{stream.model, stream.route, job.neighbourhood, rows, stream.bests});
        stream.device->copy("copy moves", &job.bests[rows.first], stream.bests + rows.first,
                            rows.end - rows.first);
        job.nextRow = rows.end % (size_ - 1);
    }

    DvndHistory::Result applyMoves(Job& job) const {
        DvndHistory::Result result{job.neighbourhood, std::exchange(job.route, {})};
        if (settings_.selection == Selection::multi) {
            takeGreedily(SoloTeam{}, job.bests.data(), size_ - 1,
                         [&](const Candidate& move) { result.moves.push_back(move); });
        } else if (const Candidate best = *std::min_element(job.bests.begin(), job.bests.end());
                   best.improves()) {
            result.moves = {best};
        }
        if (result.moves.empty()) return result;
        auto improved = std::make_shared<HostRoute>(*result.from);
        for (const Candidate& move : result.moves) improved->apply(move.move.splice());
        result.to = std::move(improved);
        return result;
    }

    void count(const DvndHistory::Result& result) {
        history_.take(result);
        evaluations_ += movesIn(result.neighbourhood, size_);
        lowest_ = std::min(lowest_, history_.lowerCost());
        if (++sweepsDone_ % kNeighbourhoods == 0) closeIteration();
    }

    void closeIteration() {
        const Cost cost = std::exchange(lowest_, kInfiniteCost);
        rows_.push_back({cost, cost, static_cast<double>(cost), std::exchange(evaluations_, 0)});
    }

    ParameterValues parameters_;
    Sweep settings_;
    DvndHistory history_;
    std::vector<Stream> streams_;
    std::array<Job, kNeighbourhoods> jobs_;
    int size_;
    Cost target_;

    std::mutex mutex_;  ///< Guards the history, the jobs that are not taken, and all below.
    std::condition_variable changed_;
    Clock::time_point deadline_;
    int turn_ = 0;
    std::int64_t sweepsLeft_ = 0;
    std::int64_t sweepsDone_ = 0;
    std::int64_t evaluations_ = 0;
    Cost lowest_ = kInfiniteCost;
    std::vector<IterationStats> rows_;
};

}  // namespace

std::unique_ptr<Search> makeDvndGvns(const SearchSetup& setup, Device& device) {
    return std::make_unique<DvndGvns>(setup, device);
}

}  // namespace heuriscope
