#include <algorithm>

#include "engine/algorithms/gvns/restarts.hpp"
#include "engine/algorithms/gvns/search.hpp"
#include "engine/device/launch.hpp"
#include "engine/routing/pool/search_pool.hpp"
#include "engine/routing/pool/search_replayer.hpp"
#include "engine/routing/sweeps/placement.hpp"

namespace heuriscope {
namespace {

class VndSearch final : public Search, public Tunable, public Migratable, public Observable {
public:
    VndSearch(const SearchSetup& setup, Device& device, std::optional<Placement> placement)
        : problem_(setup.problem.get<RoutingProblem>()),
          control_(placement ? device.openCompanion(selectDevice("cpu:1")) : device),
          parameters_(setup.parameters),
          pool_(control_,
                uploadCostModel(problem_, fastestMetric(problem_, control_.info().backend), control_),
                {parameters_.getInt("restarts"), RestartState::bytes(problem_.size()), setup.target}),
          work_{pool_.view(), gvnsSettings(parameters_, setup.seed, problem_.size()), {}, {}},
          replayer_(problem_, control_, pool_.view()) {
        if (placement) placed_.emplace(problem_, *placement, work_.pool.searches, control_, device);
        const Device& evaluator =
            placement && placement->evaluation == Placement::Side::cpu ? control_ : device;
        std::int64_t moves = kMovesPerUnitAndSlice * evaluator.info().units;
        if (placed_) moves /= placed_->slowdown();
        if (work_.settings.selector.selection == Selection::multiExact)
            moves /= std::int64_t{2} * kNeighbourhoods;
        rowsPerSlice_ = std::max(1, static_cast<int>(moves / problem_.size()));
        pool_.start(constructRoutes(setup));
    }

    /// Algorithm 7: runs the restarts, and gives the best of all.
    Slice advance(int iterations) override {
        if (iterations == 0) return pool_.collect(0);
        const int all = work_.allRows();
        work_.rows = {nextRow_, std::min(nextRow_ + rowsPerSlice_, all)};
        work_.range = {pool_.iterationsDone(), rowsPerSlice_ >= all ? pool_.fitToLog(iterations) : 1, 0};
        placed_ ? runPlaced() : launch(control_, work_);
        nextRow_ = work_.completesSweep() ? 0 : work_.rows.end;
        return pool_.collect(work_.completesSweep() ? work_.range.count : 0);
    }

    [[nodiscard]] const ParameterValues& parameters() const override { return parameters_; }

    [[nodiscard]] bool isBetweenIterations() const override { return nextRow_ == 0; }

    void retune(const ParameterValues& parameters) override {
        work_.settings = gvnsSettings(parameters, work_.settings.seed, problem_.size());
        replayer_.forgetTrace();
    }

    void acceptMigrant(const Migrant& migrant) override {
        pool_.replaceWorst(problem_, migrant.tour, [](std::byte*) {});
        replayer_.forgetTrace();
    }

    void save(StateArchive& checkpoint) override {
        pool_.save(checkpoint);
        const auto states = control_.downloadEvery("copy status", &work_.stateOf(0),
                                                   work_.pool.workspaceBytes, work_.pool.searches);
        checkpoint.put("exhausted", states, &RestartState::exhausted);
        checkpoint.put("failed rounds", states, &RestartState::failedRounds);
    }

    void restore(const StateArchive& checkpoint, std::int64_t iterations) override {
        std::vector<RestartState> states(work_.pool.searches);
        checkpoint.fill("exhausted", states, &RestartState::exhausted);
        checkpoint.fill("failed rounds", states, &RestartState::failedRounds);
        pool_.restore(problem_, checkpoint, iterations, [&](int restart, std::byte* extras) {
            *reinterpret_cast<RestartState*>(extras) = states[restart];
        });
    }

    [[nodiscard]] std::size_t checkpointBytes() const override { return pool_.checkpointBytes(); }

    std::optional<Probe> observe(const ProbeType& type) override {
        if (&type != &probeType<MoveReport>() || problem_.size() > kMostCitiesToTrace) return std::nullopt;
        return Probe(replayer_.report(work_, pool_.firstRunning(), pool_.iterationsDone()));
    }

private:
    /// One restart after another, so that each finds its table still in the cache.
    void runPlaced() {
        for (int restart = 0; restart < work_.pool.searches; ++restart) {
            std::byte* const workspace = work_.pool.workspace(restart);
            const RowRange rows = work_.rows.within(restart, work_.rowsPerRestart());
            for (int step = 0; step < work_.range.count && work_.isRunning(restart); ++step) {
                if (rows.first < rows.end) {
                    placed_->sweep(restart, routeCities(workspace), work_.pool.state(workspace)->cost,
                                   work_.neighbourhoodOf(restart, step), rows, work_.movesOf(restart));
                }
                if (work_.completesSweep()) stepOnCpu(work_, restart, step);
            }
        }
    }

    RoutingProblem problem_;
    Device& control_;  ///< Holds the pool.
    ParameterValues parameters_;
    SearchPool pool_;
    GvnsIterations work_;
    std::optional<PlacedSweeps> placed_;
    SearchReplayer replayer_;
    int rowsPerSlice_ = 1;
    int nextRow_ = 0;
};

}  // namespace

std::unique_ptr<Search> makeVndSearch(const SearchSetup& setup, Device& device) {
    return std::make_unique<VndSearch>(setup, device, setup.parameters.chosen("placement", kPlacements));
}

}  // namespace heuriscope
