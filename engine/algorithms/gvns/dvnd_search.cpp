#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/algorithms/gvns/dvnd.hpp"
#include "engine/algorithms/gvns/search.hpp"
#include "engine/device/cpu_device.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/routing/sweeps/sweep_stream.hpp"

namespace heuriscope {
namespace {

// A sweep that is not over by then carries on in the next slice.
constexpr double kLongestSliceSeconds = 0.02;

/// One neighbourhood's sweep. Any stream may take it up.
struct Job {
    Neighbourhood neighbourhood = Neighbourhood::swap;
    Dvnd::SharedRoute route;  ///< Null between sweeps.
    std::vector<Candidate> bests;
    int nextRow = 0;
    bool taken = false;
};

/// An iteration is five finished sweeps, of whichever neighbourhoods.
class DvndSearch final : public Search, public Tunable, public Migratable, public Observable {
public:
    DvndSearch(const SearchSetup& setup, Device& device)
        : parameters_(setup.parameters),
          size_(setup.problem.get<RoutingProblem>().size()),
          settings_(gvnsSettings(parameters_, setup.seed, size_)),
          streams_(openSweepStreams(setup.problem.get<RoutingProblem>(), device)),
          dvnd_(setup.problem.get<RoutingProblem>(), settings_, constructRoutes(setup)),
          target_(setup.target.value_or(-1)) {
        for (int index = 0; index < kNeighbourhoods; ++index)
            jobs_[index] = {static_cast<Neighbourhood>(index), {}, std::vector<Candidate>(size_ - 1)};
    }

    /// Algorithm 4: a host thread for each stream, all on one history.
    Slice advance(int iterations) override {
        sweepsLeft_ = std::int64_t{iterations} * kNeighbourhoods - sweepsDone_ % kNeighbourhoods;
        deadline_ = Clock::now() + asDuration(kLongestSliceSeconds);
        const auto count = static_cast<int>(streams_.size());
        parallelFor(count, count, [this](int index) { work(streams_[index]); });
        if (hasEnded() && evaluations_ > 0) closeIteration();
        return {std::exchange(rows_, {}),
                dvnd_.best().cost(),
                {dvnd_.best().tour()},
                dvnd_.current()->tour(),
                hasEnded()};
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

    void retune(const ParameterValues& parameters) override {
        dvnd_.retune(gvnsSettings(parameters, settings_.seed, size_));
    }
    void acceptMigrant(const Migrant& migrant) override { dvnd_.acceptMigrant(migrant.tour); }
    void save(StateArchive& checkpoint) override { dvnd_.save(checkpoint); }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        dvnd_.restore(checkpoint);
        sweepsDone_ = iterations * kNeighbourhoods;
    }

    [[nodiscard]] bool isBetweenIterations() const override { return true; }
    [[nodiscard]] std::size_t checkpointBytes() const override { return 3 * sizeof(City) * size_; }

    std::optional<Probe> observe(const ProbeType& type) override {
        if (&type != &probeType<MoveReport>()) return std::nullopt;
        return makeProbe(dvnd_.report(sweepsDone_ / kNeighbourhoods));
    }

private:
    [[nodiscard]] bool hasEnded() const { return dvnd_.finished() || dvnd_.best().cost() <= target_; }

    /// Algorithm 5, lines 3 to 11. Neighbourhoods are not tied to a stream, so that none idles.
    void work(SweepStream& stream) {
        stream.device->select();
        std::unique_lock lock(mutex_);
        while (sweepsLeft_ > 0 && !hasEnded() && Clock::now() < deadline_) {
            Job* job = nextJob();
            if (job == nullptr) {
                changed_.wait_until(lock, deadline_);
                continue;
            }
            job->taken = true;
            if (!job->route) job->route = dvnd_.current();
            const bool finishes = job->nextRow + stream.rowsPerLaunch >= size_ - 1;
            if (finishes) --sweepsLeft_;
            lock.unlock();
            sweepSomeRows(stream, *job);
            const auto result = finishes ? std::optional(applySelectedMoves(*job)) : std::nullopt;
            lock.lock();
            job->taken = false;
            if (result) finishSweep(*result);
            changed_.notify_all();
        }
    }

    /// They take turns, so that with fewer streams than neighbourhoods none starves.
    Job* nextJob() {
        for (int tried = 0; tried < kNeighbourhoods; ++tried) {
            Job& job = jobs_[turn_];
            turn_ = (turn_ + 1) % kNeighbourhoods;
            if (!job.taken && dvnd_.neighbourhoods.remaining().has(job.neighbourhood)) return &job;
        }
        return nullptr;
    }

    void sweepSomeRows(SweepStream& stream, Job& job) const {
        const RowRange rows{job.nextRow, std::min(job.nextRow + stream.rowsPerLaunch, size_ - 1)};
        stream.sweep(job.route, job.neighbourhood, rows, job.bests.data());
        job.nextRow = rows.end % (size_ - 1);
    }

    Dvnd::Result applySelectedMoves(Job& job) const {
        Dvnd::Result result{job.neighbourhood, std::exchange(job.route, {})};
        if (settings_.selector.selection == Selection::multi) {
            multiImprovement(SoloTeam{}, job.bests.data(), size_ - 1,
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

    void finishSweep(const Dvnd::Result& result) {
        dvnd_.step(result);
        evaluations_ += movesIn(result.neighbourhood, size_);
        lowest_ = std::min({lowest_, dvnd_.cost(), dvnd_.keptCost()});
        if (++sweepsDone_ % kNeighbourhoods == 0) closeIteration();
    }

    void closeIteration() {
        const Cost cost = std::exchange(lowest_, kInfiniteCost);
        rows_.push_back({cost, cost, static_cast<double>(cost), std::exchange(evaluations_, 0)});
    }

    ParameterValues parameters_;
    int size_;
    GvnsSettings settings_;  ///< The first, of which only what is not live is read.
    std::vector<SweepStream> streams_;
    Dvnd dvnd_;
    std::array<Job, kNeighbourhoods> jobs_;
    Cost target_;

    std::mutex mutex_;  ///< Guards `dvnd_`, the jobs that are not taken, and all below.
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

std::unique_ptr<Search> makeDvndSearch(const SearchSetup& setup, Device& device) {
    return std::make_unique<DvndSearch>(setup, device);
}

}  // namespace heuriscope
