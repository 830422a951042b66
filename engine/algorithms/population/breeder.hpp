#pragma once

#include <optional>
#include <stop_token>

#include "engine/algorithms/population/breeding.hpp"
#include "engine/algorithms/population/kernel/shift.hpp"
#include "engine/device/device.hpp"
#include "engine/problem/function_problem.hpp"

namespace heuriscope {

/// Queues work on a GPU that gives each member of a brood its cost, except the elite.
using BroodPricer = std::function<void(const Population&, Brood)>;

/// How genes get their cost: as a function's variables, or else from the decoder for the device's kind.
struct Pricing {
    std::optional<FunctionProblem> function = {};
    RowPricer onCpu = {};
    BroodPricer onGpu = {};
    std::stop_token cancel = {};  ///< Once it is requested, the CPU skips a formula and gives no value.
};

/// Carries out one rule on one device.
class Breeder {
public:
    Breeder() = default;
    Breeder(const Breeder&) = delete;
    Breeder& operator=(const Breeder&) = delete;
    virtual ~Breeder() = default;

    /// Makes, prices and selects part of a generation.
    virtual void breed(Brood brood) = 0;
    /// Once all of a generation is bred, ranks it as far as the regime asks and notes it in the ledger.
    virtual void conclude(std::int64_t generation, int logRow) = 0;
    /// Both of those for whole generations, in the fastest way.
    virtual void evolve(std::int64_t first, int generations, int firstLogRow) = 0;
    /// Puts every island in order.
    virtual void rank(std::int64_t generation) = 0;
    /// Goes on with other settings of the same rule, and perhaps another size of island.
    virtual void adopt(const Population& population, Breeding breeding) = 0;
};

/// What a breeder works on. The device outlives it.
struct Stock {
    Device& device;
    Population population;
    Ledger ledger;
    Breeding breeding;
    Pricing pricing;
};

std::unique_ptr<Breeder> makeCpuBreeder(Stock stock);
std::unique_ptr<Breeder> makeCudaBreeder(Stock stock);

/// Queues a Breeding's cohort kernel, for entrants that are on the GPU.
void launchCohort(Device& device, const void* kernel, std::span<const Entrant> entrants, int sharedBytes);

}  // namespace heuriscope
