#include "engine/algorithms/gvns/placement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/device/launch.hpp"

namespace heuriscope {
namespace {

using Side = Placement::Side;

// A restart's table takes 64 MB here.
constexpr int kMostPlacedCities = 2'000;

}  // namespace

PlacedSweeps::PlacedSweeps(const RoutingProblem& problem, Placement placement, int restarts, Device& cpu,
                           Device& gpu)
    : placement_(placement),
      objective_(problem.objective()),
      size_(problem.size()),
      cpu_{cpu},
      gpu_{gpu},
      known_(restarts, Tour(size_ + 1, -1)) {
    if (size_ > kMostPlacedCities || !canUse(MetricKind::table, problem)) {
        throw InputError(
            fmt::format("the thesis's placements keep n² tables, for up to {} cities and distances below "
                        "2^31; {} does not fit. "
                        "Use placement=resident",
                        kMostPlacedCities, problem.instance().name));
    }
    for (const Side side : {Side::cpu, Side::gpu}) {
        if (placement.update == side || placement.evaluation == side) equip(side, problem);
    }
}

void PlacedSweeps::equip(Side side, const RoutingProblem& problem) {
    Station& at = station(side);
    at.distance = uploadCostModel(problem, MetricKind::table, at.device).table;
    at.bests = at.device.allocate<Candidate>(size_);
    at.restarts.resize(known_.size());
    for (Copy& copy : at.restarts) {
        copy = {at.device.allocate<City>(size_ + 1), {nullptr, size_}};
        if (placement_.update != Side::nowhere)
            copy.table.entries = at.device.allocate<Subsequence>(copy.table.count());
    }
}

int PlacedSweeps::slowdown() const {
    return placement_.update == Side::nowhere ? 1 + size_ / 4 : 2;
}

void PlacedSweeps::run(const Sweep& work) {
    // One restart after another, so that each finds its table still in the cache.
    for (int restart = 0; restart < work.pool.searches; ++restart) {
        const RowRange rows = work.rows.within(restart, work.rowsPerRestart());
        for (int step = 0; step < work.range.count && work.isRunning(restart); ++step) {
            if (rows.first < rows.end) evaluate(work, restart, rows, step);
            if (work.concludes()) concludeOnCpu(work, restart, step);
        }
    }
}

/// Brings the copies up to date. While sweeps find nothing, the route stays and nothing is copied or renewed.
void PlacedSweeps::follow(int restart, const City* cities) {
    Tour& known = known_[restart];
    Segment changed{0, size_};
    while (changed.first <= size_ && known[changed.first] == cities[changed.first]) ++changed.first;
    if (changed.first > size_) return;
    while (known[changed.last] == cities[changed.last]) --changed.last;
    std::copy_n(cities, known.size(), known.begin());
    for (Station* at : {&cpu_, &gpu_}) {
        if (!at->restarts.empty()) at->device.overwrite("upload route", at->restarts[restart].cities, known);
    }
    if (placement_.update == Side::nowhere) return;

    const Station& updater = station(placement_.update);
    const Copy& built = updater.restarts[restart];
    launch(updater.device, UpdateTable{{updater.distance, built.cities}, built.table, changed});
    if (placement_.update == placement_.evaluation) return;
    gpu_.device.copy(placement_.update == Side::gpu ? "download table" : "upload table",
                     station(placement_.evaluation).restarts[restart].table.entries, built.table.entries,
                     built.table.count());
}

void PlacedSweeps::evaluate(const Sweep& work, int restart, RowRange rows, int step) {
    std::byte* const workspace = work.pool.workspace(restart);
    follow(restart, routeCities(workspace));
    const Station& at = station(placement_.evaluation);
    const Copy& copy = at.restarts[restart];
    launch(at.device, EvaluateRows{{at.distance, copy.cities},
                                   copy.table,
                                   objective_,
                                   work.pool.state(workspace)->cost,
                                   work.neighbourhoodOf(restart, step),
                                   rows,
                                   at.bests});
    at.device.copy("copy moves", work.rowBests(restart) + rows.first, at.bests, rows.end - rows.first);
}

}  // namespace heuriscope
