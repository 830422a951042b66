#include "engine/algorithms/gvns/restarts.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/routing/pool/move_tracer.hpp"
#include "engine/routing/sweeps/vector_sweep.hpp"

namespace heuriscope {
namespace {

// Below this a sweep is over too soon for threads to meet after each one.
constexpr int kFewestCitiesToShareSweeps = 300;
constexpr int kMovesPerTask = 1 << 17;

void sweep(const GvnsIterations& work, int restart, RowRange own, int step) {
    if (!work.isRunning(restart)) return;
    if (work.settings.selector.wantsRowBests()) {
        return sweepWithVectors(
            work.pool.model, work.pool.workspace(restart), work.neighbourhoodOf(restart, step), own,
            work.settings.selector.selection == Selection::best ? Wanted::bestOfAll : Wanted::bestOfEachRow,
            work.movesOf(restart));
    }
    work.pool.model.visit([&](const auto& costs) { work.sweep(SoloTeam{}, costs, restart, own, step); });
}

void runRestartsApart(CpuDevice& device, const GvnsIterations& work) {
    device.run("sweep", work.pool.searches, [&](int restart) {
        for (int step = 0; step < work.range.count && work.isRunning(restart); ++step) {
            sweep(work, restart, {0, work.rowsPerRestart()}, step);
            stepOnCpu(work, restart, step);
        }
    });
}

/// All threads work on whichever restarts still run, so none idles when others have finished.
void shareRows(CpuDevice& device, const GvnsIterations& work) {
    const int rowsEach = work.rowsPerRestart();
    const int taskRows = std::max(1, kMovesPerTask / rowsEach);
    const int tasks = (work.rows.end - work.rows.first + taskRows - 1) / taskRows;
    for (int step = 0; step < work.range.count; ++step) {
        device.run("sweep", tasks, [&](int task) {
            const int first = work.rows.first + task * taskRows;
            const RowRange rows{first, std::min(first + taskRows, work.rows.end)};
            for (int restart = first / rowsEach; restart * rowsEach < rows.end; ++restart)
                sweep(work, restart, rows.within(restart, rowsEach), step);
        });
        if (!work.completesSweep()) return;
        device.run("apply", work.pool.searches, [&](int restart) { stepOnCpu(work, restart, step); });
    }
}

}  // namespace

void stepOnCpu(const GvnsIterations& work, int restart, int step) {
    work.pool.model.visit([&](const auto& costs) { stepRestart(SoloTeam{}, costs, work, restart, step); });
}

void traceOnCpu(const GvnsIterations& work, int restart, MoveTracer& tracer) {
    sweep(work, restart, {0, work.rowsPerRestart()}, 0);
    const auto swept = static_cast<MoveKind>(work.neighbourhoodOf(restart, 0));
    tracer.swept(work.settings.selector.selection == Selection::multiExact ? std::nullopt
                                                                           : std::optional(swept));
    stepRestart(SoloTeam{}, TracedCosts(work.pool.model, tracer), work, restart, 0);
}

void runOnCpu(CpuDevice& device, const GvnsIterations& work) {
    const bool whole = work.rows.first == 0 && work.completesSweep();
    if (whole && work.pool.model.size < kFewestCitiesToShareSweeps) return runRestartsApart(device, work);
    shareRows(device, work);
}

}  // namespace heuriscope
