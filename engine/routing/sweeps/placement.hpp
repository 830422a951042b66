#pragma once

#include "engine/routing/sweeps/subsequences.hpp"

namespace heuriscope {

/// Where, in chapter 3 of Rios's thesis, A (the table's update) and V (the evaluation) run. F, the control,
/// is on the CPU.
struct Placement {
    enum class Side { nowhere, cpu, gpu };

    Side update = Side::nowhere;
    Side evaluation = Side::cpu;
};

/// `resident` is none of them: everything stays on the device, with no table.
inline constexpr NameTable<std::optional<Placement>, 7> kPlacements{{
    {"resident", std::nullopt},
    {"CFV", Placement{Placement::Side::nowhere, Placement::Side::cpu}},
    {"CFAV", Placement{Placement::Side::cpu, Placement::Side::cpu}},
    {"CF/GV", Placement{Placement::Side::nowhere, Placement::Side::gpu}},
    {"CFA/GV", Placement{Placement::Side::cpu, Placement::Side::gpu}},
    {"CFV/GA", Placement{Placement::Side::gpu, Placement::Side::cpu}},
    {"CF/GAV", Placement{Placement::Side::gpu, Placement::Side::gpu}},
}};

/// Sweeps routes as a placement divides the work, launch by launch and copy by copy. It finds the same moves
/// as the resident kernel, so their times compare equal work.
class PlacedSweeps {
public:
    /// `cpu` is the one thread that holds the pool. Any device may play the GPU. Throws InputError.
    PlacedSweeps(const RoutingProblem& problem, Placement placement, int restarts, Device& cpu, Device& gpu);

    /// How many times more work a move is than on the resident path, roughly.
    [[nodiscard]] int slowdown() const;

    /// Sets `found[row]` to each of the rows' best improving move, in the restart's route of that cost.
    void sweep(int restart, const City* cities, Cost cost, Neighbourhood neighbourhood, RowRange rows,
               Candidate* found);

private:
    /// One side's copy of a restart's route and table, as far as it needs them.
    struct Copy {
        City* cities = nullptr;
        SubsequenceTable table;
    };

    struct SideMemory {
        Device& device;
        TableMetric distance = {};
        Candidate* bests = nullptr;
        std::vector<Copy> restarts = {};
    };

    void allocate(Placement::Side side, const RoutingProblem& problem);
    SideMemory& memoryOf(Placement::Side side) { return side == Placement::Side::gpu ? gpu_ : cpu_; }
    void updateCopies(int restart, const City* cities);

    Placement placement_;
    Objective objective_;
    int size_;
    SideMemory cpu_;
    SideMemory gpu_;
    std::vector<Tour> known_;  ///< The route that each restart's copies are of.
};

}  // namespace heuriscope
