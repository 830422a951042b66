// The biased random-key genetic algorithm, for a problem of your own: you write only the decoder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#define HEURISCOPE_API __attribute__((visibility("default")))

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

/// All individuals of a generation, in the GPU's memory.
struct GpuBatch {
    const float* keys = nullptr;  ///< Individual i's begin at `keys + i * stride`.
    std::size_t stride = 0;
    int individuals = 0;
    double* costs = nullptr;  ///< To be filled, one for each.
    CUstream_st* stream = nullptr;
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
    /// These make and decode the first populations.
    Brkga(const BrkgaOptions& options, CpuDecoder decoder);
    Brkga(const BrkgaOptions& options, GpuDecoder decoder);
    Brkga(Brkga&& other) noexcept;
    Brkga& operator=(Brkga&& other) noexcept;
    ~Brkga();

    void evolve(int generations = 1);
    /// Starts every island again at random.
    void reset();
    /// Each island's worst give way to the `count` best of each other island, up to half of its population.
    void exchangeElite(int count);

    /// The best so far, from before a reset too.
    [[nodiscard]] Individual bestIndividual() const;
    /// Every island, best first. This copies them all.
    [[nodiscard]] std::vector<std::vector<Individual>> populations() const;
    /// Where it evolves, such as `cuda:0` or `cpu:8`.
    [[nodiscard]] std::string device() const;

    /// Whether this copy of the library can use a GPU here.
    static bool hasGpu();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace heuriscope
