// The kernels that the host controls: DVND's and the placements'. A block takes a row of moves.
#include "engine/device/team_launch.cuh"
#include "engine/routing/sweeps/subsequences.hpp"
#include "engine/routing/sweeps/sweep_stream.hpp"

namespace heuriscope {
namespace {

template <class Costs>
struct SweepRouteWith {
    SweepRoute work;
    Costs costs;

    template <class Team>
    __device__ void operator()(Team team, int task) const {
        const int row = work.rows.first + task;
        const Candidate best = sweepRow(team, Route(costs, work.route), work.neighbourhood, row + 1);
        if (team.isLeader()) work.bests[row] = best;
    }
};

}  // namespace

void runOnCuda(Device& device, const SweepRoute& work) {
    work.model.visit([&]<class Costs>(const Costs& costs) {
        runInTeams(device, work.name(), work.rows.end - work.rows.first, SweepRouteWith<Costs>{work, costs});
    });
}

void runOnCuda(Device& device, const UpdateTable& work) {
    runInTeams(device, "update table", work.tasks(), work);
}

void runOnCuda(Device& device, const EvaluateRows& work) {
    runInTeams(device, "evaluate", work.tasks(), work);
}

}  // namespace heuriscope
