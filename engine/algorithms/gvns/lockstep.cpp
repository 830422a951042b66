#include "engine/algorithms/gvns/lockstep.hpp"

#include <algorithm>

#include "engine/algorithms/gvns/placement.hpp"
#include "engine/algorithms/gvns/settings.hpp"
#include "engine/device/launch.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/pool/search_pool.hpp"
#include "engine/routing/pool/search_replayer.hpp"

namespace heuriscope {
namespace {

class LockstepGvns final : public Search, public Tunable, public Migratable, public Observable {
public:
    LockstepGvns(const SearchSetup& setup, Device& device, std::optional<Placement> placement)
        : problem_(setup.problem.get<RoutingProblem>()),
          control_(placement ? device.openCompanion(selectDevice("cpu:1")) : device),
          parameters_(setup.parameters),
          pool_(control_,
                uploadCostModel(problem_, fastestMetric(problem_, control_.info().backend), control_),
                {parameters_.getInt("restarts"), RestartState::bytes(problem_.size()), setup.target}),
          sweep_(sweepFor(setup, parameters_)) {
        sweep_.pool = pool_.view();
        if (placement) placed_.emplace(problem_, *placement, sweep_.pool.searches, control_, device);
        const Device& evaluator =
            placement && placement->evaluation == Placement::Side::cpu ? control_ : device;
        std::int64_t moves = kMovesPerUnitAndSlice * evaluator.info().units;
        if (placed_) moves /= placed_->slowdown();
        if (sweep_.selection == Selection::multiExact) moves /= std::int64_t{2} * kNeighbourhoods;
        rowsPerSlice_ = std::max(1, static_cast<int>(moves / problem_.size()));
        pool_.start(firstRoutesOfRestarts(setup));
    }

    Slice advance(int iterations) override {
        if (iterations == 0) return pool_.collect(0);
        const int all = sweep_.allRows();
        sweep_.rows = {nextRow_, std::min(nextRow_ + rowsPerSlice_, all)};
        sweep_.range = {pool_.iterationsDone(), rowsPerSlice_ >= all ? pool_.fitToLog(iterations) : 1, 0};
        placed_ ? placed_->run(sweep_) : launch(control_, sweep_);
        nextRow_ = sweep_.concludes() ? 0 : sweep_.rows.end;
        return pool_.collect(sweep_.concludes() ? sweep_.range.count : 0);
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

    [[nodiscard]] bool isBetweenIterations() const override { return nextRow_ == 0; }

    void retune(const ParameterValues& parameters) override {
        heuriscope::retune(sweep_, parameters, problem_.size());
        if (replayer_) replayer_->forgetTrace();
    }

    void acceptMigrant(const Migrant& migrant) override {
        pool_.replaceWorst(problem_, migrant.tour, [](std::byte*) {});
        if (replayer_) replayer_->forgetTrace();
    }

    void save(StateArchive& checkpoint) override {
        pool_.save(checkpoint);
        const auto states = control_.downloadEvery("copy status", &sweep_.restartState(0),
                                                   sweep_.pool.workspaceBytes, sweep_.pool.searches);
        checkpoint.put("exhausted", states, &RestartState::exhausted);
        checkpoint.put("failed rounds", states, &RestartState::failedRounds);
    }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        std::vector<RestartState> states(sweep_.pool.searches);
        checkpoint.fill("exhausted", states, &RestartState::exhausted);
        checkpoint.fill("failed rounds", states, &RestartState::failedRounds);
        pool_.restore(problem_, checkpoint, iterations, [&](int restart, std::byte* extras) {
            *reinterpret_cast<RestartState*>(extras) = states[restart];
        });
    }

    [[nodiscard]] std::size_t checkpointBytes() const override { return pool_.checkpointBytes(); }

    std::optional<Probe> observe(const ProbeType& type) override {
        if (&type != &probeType<MoveReport>() || problem_.size() > kMostCitiesToTrace) return std::nullopt;
        if (!replayer_) {
            replayer_.emplace(
                problem_, control_, pool_.view(),
                [this](const PoolView& stage, int restart, std::int64_t iteration, MoveTracer& tracer) {
                    Sweep copy = sweep_;
                    copy.pool = stage;
                    copy.range = {iteration, 1, 0};
                    narrate(copy, restart, tracer);
                });
        }
        const auto moves = replayer_->report(pool_.firstRunning(), pool_.iterationsDone(), kStillRunning);
        return moves ? std::optional<Probe>(moves) : std::nullopt;
    }

private:
    RoutingProblem problem_;
    Device& control_;  ///< Holds the pool.
    ParameterValues parameters_;
    SearchPool pool_;
    Sweep sweep_;
    std::optional<PlacedSweeps> placed_;
    std::optional<SearchReplayer> replayer_;
    int rowsPerSlice_ = 1;
    int nextRow_ = 0;
};

}  // namespace

std::unique_ptr<Search> makeLockstepGvns(const SearchSetup& setup, Device& device) {
    return std::make_unique<LockstepGvns>(setup, device, setup.parameters.chosen("placement", kPlacements));
}

}  // namespace heuriscope
