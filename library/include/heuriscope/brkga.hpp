// The biased random-key genetic algorithm, for a problem of your own: you write only the decoder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#define HEURISCOPE_API __attribute__((visibility("default")))
#ifdef __CUDACC__
#define HEURISCOPE_ANY_DEVICE __host__ __device__
#else
#define HEURISCOPE_ANY_DEVICE
#endif

struct CUstream_st;  // NOLINT(readability-identifier-naming): what cudaStream_t points to.

namespace heuriscope {

struct BrkgaOptions {
    int keys = 0;  ///< Of each individual. Each is from 0 up to 1.
    int population = 256;
    int islands = 1;  ///< How many populations evolve side by side.
    double elite = 0.15625;
    double mutants = 0.15625;
    double bias = 0.7;
    std::uint64_t seed = 1;
    /// `cpu`, `cpu:THREADS`, `cuda:N`, or `auto` for where the decoder runs.
    std::string device = "auto";
};

/// Gives the cost of one individual. Lower is better, and NaN or an infinity is worst. Many threads call it
/// at once.
using CpuDecoder = std::function<double(std::span<const float> keys)>;

/// A decoder that may also change the keys, as after a local search, and gives the cost of the changed ones.
/// They are then held to [0, 1).
struct WritingDecoder {
    std::function<double(std::span<float> keys)> decode;
};

/// All individuals of a generation, in the GPU's memory.
struct GpuBatch {
    /// Individual i's begin at `keys + i * stride`. Those that need a cost may be changed, within [0, 1).
    float* keys = nullptr;
    std::size_t stride = 0;
    int individuals = 0;
    double* costs = nullptr;  ///< To be filled, one for each.
    CUstream_st* stream = nullptr;
    const std::int64_t* known = nullptr;  ///< For `needsCost`.

    /// On the GPU. The others, such as the elite, keep the cost that they have.
    [[nodiscard]] HEURISCOPE_ANY_DEVICE bool needsCost(int individual) const {
        return known[individual] == -INT64_MAX;
    }
};

/// Queues your kernels on the batch's stream. gpu_decoder.cuh makes one from a function of one individual.
using GpuDecoder = std::function<void(const GpuBatch&)>;

struct Individual {
    double cost = 0;  ///< NaN if the decoder gave no finite value.
    std::vector<float> keys;
};

/// Use one from one thread at a time. Bad options throw std::invalid_argument, and a failed device
/// std::runtime_error. What a decoder throws passes through, and leaves the last generation whole.
class HEURISCOPE_API Brkga {
public:
    /// The first that is met ends `run`. They count from its call, and are looked at after each generation.
    struct StopRules {
        std::optional<double> seconds = {};
        std::optional<std::int64_t> generations = {};
        std::optional<std::int64_t> evaluations = {};  ///< The generation that reaches this many is the last.
        std::optional<double> target = {};             ///< A cost this low or lower.
        std::optional<std::int64_t> stall = {};        ///< Generations in a row without a new best.
    };
    enum class StopReason { seconds, generations, evaluations, target, stall };

    /// These make and decode the first populations.
    Brkga(const BrkgaOptions& options, CpuDecoder decoder);
    Brkga(const BrkgaOptions& options, WritingDecoder decoder);
    Brkga(const BrkgaOptions& options, GpuDecoder decoder);
    Brkga(Brkga&& other) noexcept;
    Brkga& operator=(Brkga&& other) noexcept;
    ~Brkga();

    /// Decodes known solutions, and puts each in the place of the worst of every island.
    void warmStart(const std::vector<std::vector<float>>& individuals);
    /// From now on, writes a run file that the window opens, even meanwhile. It replaces no file. If a write
    /// fails, the call that made it throws, the recording ends, and the search may go on.
    void record(const std::string& path, const std::string& title = "decoder");

    void evolve(int generations = 1);
    /// Evolves until a rule is met. There must be one.
    StopReason run(const StopRules& rules);
    /// Starts every island again at random.
    void reset();
    /// Each island's worst give way to the `count` best of each other island, up to half of its population.
    void exchangeElite(int count);

    /// The best so far, from before a reset too.
    [[nodiscard]] Individual bestIndividual() const;
    /// Every island, best first. This copies them all.
    [[nodiscard]] std::vector<std::vector<Individual>> populations() const;
    /// Since the first populations. A reset counts as one.
    [[nodiscard]] std::int64_t generations() const;
    /// How many individuals have been given a cost.
    [[nodiscard]] std::int64_t evaluations() const;
    /// Where it evolves, such as `cuda:0` or `cpu:8`.
    [[nodiscard]] std::string device() const;

    /// Whether this copy of the library can use a GPU here.
    static bool hasGpu();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace heuriscope
