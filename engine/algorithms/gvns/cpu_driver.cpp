#include "engine/algorithms/gvns/vector_sweep.hpp"
#include "engine/algorithms/gvns/work.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/routing/pool/move_tracer.hpp"

namespace heuriscope {
namespace {

// Below this a sweep is over too soon for threads to meet after each one.
constexpr int kFewestCitiesToShareSweeps = 300;
constexpr int kMovesPerTask = 1 << 17;

void sweep(const Sweep& work, int restart, RowRange own, int step) {
    if (!work.isRunning(restart)) return;
    if (work.sweepsForBests()) {
        return sweepWithVectors(work.pool.model, work.pool.workspace(restart),
                                work.neighbourhoodOf(restart, step), own,
                                work.selection == Selection::best ? Wanted::bestOfAll : Wanted::bestOfEachRow,
                                work.rowBests(restart));
    }
    work.pool.model.visit([&](const auto& costs) { work.sweep(SoloTeam{}, costs, restart, own, step); });
}

void runRestartsApart(CpuDevice& device, const Sweep& work) {
    device.run("sweep", work.pool.searches, [&](int restart) {
        for (int step = 0; step < work.range.count && work.isRunning(restart); ++step) {
            sweep(work, restart, {0, work.rowsPerRestart()}, step);
            concludeOnCpu(work, restart, step);
        }
    });
}

/// All threads work on whichever restarts still run, so none idles when others have finished.
void shareRows(CpuDevice& device, const Sweep& work) {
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
        if (!work.concludes()) return;
        device.run("apply", work.pool.searches, [&](int restart) { concludeOnCpu(work, restart, step); });
    }
}

}  // namespace

void concludeOnCpu(const Sweep& work, int restart, int step) {
    work.pool.model.visit([&](const auto& costs) { work.conclude(SoloTeam{}, costs, restart, step); });
}

void narrate(const Sweep& work, int restart, MoveTracer& tracer) {
    sweep(work, restart, {0, work.rowsPerRestart()}, 0);
    const auto swept = static_cast<MoveKind>(work.neighbourhoodOf(restart, 0));
    tracer.swept(work.selection == Selection::multiExact ? std::nullopt : std::optional(swept));
    work.pool.model.visitByRule(
        [&](const auto& costs) { work.conclude(SoloTeam{}, Traced(costs, tracer), restart, 0); });
}

void runOnCpu(CpuDevice& device, const Sweep& work) {
    const bool whole = work.rows.first == 0 && work.concludes();
    if (whole && work.pool.model.size < kFewestCitiesToShareSweeps) return runRestartsApart(device, work);
    shareRows(device, work);
}

}  // namespace heuriscope
