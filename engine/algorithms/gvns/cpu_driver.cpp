#include "engine/algorithms/gvns/work.hpp"
#include "engine/device/solo_team.hpp"

namespace heuriscope {
namespace {

// Below this a sweep is over too soon for threads to meet after each one.
constexpr int kFewestCitiesToShareSweeps = 300;
constexpr int kMovesPerTask = 1 << 14;

template <class Costs>
void runRestartsApart(CpuDevice& device, const Sweep& work, const Costs& costs) {
    device.run("sweep", work.pool.searches, [&](int restart) {
        for (int step = 0; step < work.range.count; ++step) {
            work.sweep(SoloTeam{}, costs, restart, {0, work.rowsPerRestart()}, step);
            work.conclude(SoloTeam{}, costs, restart, step);
        }
    });
}

/// All threads work on whichever restarts still run, so none idles when others have finished.
template <class Costs>
void shareRows(CpuDevice& device, const Sweep& work, const Costs& costs) {
    const int rowsEach = work.rowsPerRestart();
    const int taskRows = std::max(1, kMovesPerTask / costs.size);
    const int tasks = (work.rows.end - work.rows.first + taskRows - 1) / taskRows;
    for (int step = 0; step < work.range.count; ++step) {
        device.run("sweep", tasks, [&](int task) {
            const int first = work.rows.first + task * taskRows;
            const int end = std::min(first + taskRows, work.rows.end);
            for (int restart = first / rowsEach; restart * rowsEach < end; ++restart) {
                const int base = restart * rowsEach;
                work.sweep(SoloTeam{}, costs, restart,
                           {std::max(first - base, 0), std::min(end - base, rowsEach)}, step);
            }
        });
        if (!work.concludes()) return;
        device.run("apply", work.pool.searches,
                   [&](int restart) { work.conclude(SoloTeam{}, costs, restart, step); });
    }
}

}  // namespace

void runOnCpu(CpuDevice& device, const Sweep& work) {
    work.pool.model.visit([&](const auto& costs) {
        const bool whole = work.rows.first == 0 && work.concludes();
        if (whole && costs.size < kFewestCitiesToShareSweeps) return runRestartsApart(device, work, costs);
        shareRows(device, work, costs);
    });
}

}  // namespace heuriscope
