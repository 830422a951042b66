#pragma once

#include <optional>
#include <stop_token>

#include "engine/device/device.hpp"
#include "engine/population/backends/variation.hpp"
#include "engine/population/kernel/evolve_launch.hpp"
#include "engine/problems/continuous/function_problem.hpp"

namespace heuriscope {

/// Queues work on a GPU that gives each member of a brood its cost, except the elite.
using BroodPricer = std::function<void(const Population&, OffspringRange)>;

/// How genes get their cost: as a function's variables, or else from the decoder for the device's kind.
struct Evaluator {
    std::optional<FunctionProblem> function = {};
    RowPricer onCpu = {};
    BroodPricer onGpu = {};
    std::stop_token cancel = {};  ///< Once it is requested, the CPU skips a formula and gives no value.
};

/// Carries out one rule on one device.
class EvolutionBackend {
public:
    EvolutionBackend() = default;
    EvolutionBackend(const EvolutionBackend&) = delete;
    EvolutionBackend& operator=(const EvolutionBackend&) = delete;
    virtual ~EvolutionBackend() = default;

    /// Makes, prices and selects part of a generation.
    virtual void breed(OffspringRange brood) = 0;
    /// Once all of a generation is bred, ranks it as far as the policy asks and notes it in the statistics.
    virtual void conclude(std::int64_t generation, int logRow) = 0;
    /// Both of those for whole generations, in the fastest way.
    virtual void evolve(std::int64_t first, int generations, int firstLogRow) = 0;
    /// Puts every island in order.
    virtual void rank(std::int64_t generation) = 0;
    /// Goes on with other settings of the same rule, and perhaps another size of island.
    virtual void adopt(const Population& population, Variation breeding) = 0;
};

/// What a breeder works on. The device outlives it.
struct BackendConfig {
    Device& device;
    Population population;
    IslandStatistics statistics;
    Variation breeding;
    Evaluator pricing;
};

std::unique_ptr<EvolutionBackend> makeCpuBackend(BackendConfig stock);
std::unique_ptr<EvolutionBackend> makeCudaBackend(BackendConfig stock);

/// Queues a Variation's cohort kernel, for entrants that are on the GPU.
void launchBatch(Device& device, const void* kernel, std::span<const BatchItem> entrants, int sharedBytes);

}  // namespace heuriscope
