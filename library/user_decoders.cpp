#include "library/user_decoders.hpp"

#include "engine/device/launch.hpp"
#include "engine/population/backends/population_ops.hpp"
#include "engine/support/system.hpp"
#if HEURISCOPE_HAS_CUDA
#include "engine/device/cuda_device.hpp"
#endif

namespace heuriscope {
namespace {

std::span<const float> keysAt(const Population& population, const std::byte* row) {
    return {reinterpret_cast<const float*>(row), static_cast<std::size_t>(population.genes)};
}

/// `fill(population, first slot, values)` puts a whole generation's values in the GPU's memory.
template <class Fill>
Evaluator importing(Device& device, int individuals, const Fill& fill) {
    auto* values = device.allocate<double>(individuals);
    return {.onGpu = [=, &device](const Population& population, OffspringRange brood) {
        fill(population, population.slot(brood.generation, 0), values);
        launch(device, PopulationOp(ImportCosts{population, brood.generation, values}));
    }};
}

}  // namespace

Evaluator pricingBy(CpuDecoder decoder, Device& device, int individuals) {
    if (device.info().backend == Backend::cpu) {
        return {.onCpu = [decoder = std::move(decoder)](const Population& population, std::byte* row) {
            return costOfReal(decoder(keysAt(population, row)));
        }};
    }
    return importing(
        device, individuals,
        [decoder = std::move(decoder), &device](const Population& population, int first, double* values) {
            const std::size_t rowBytes = population.rowBytes;
            const auto rows =
                device.download("copy population", population.row(first), population.count() * rowBytes);
            const auto tags = device.download("copy population", population.tags + first, population.count());
            std::vector<double> costs(population.count());
            parallelFor(usableCores(), population.count(), [&](int at) {
                if (tags[at].role != Role::elite)
                    costs[at] = decoder(keysAt(population, &rows[at * rowBytes]));
            });
            device.overwrite("upload costs", values, costs);
        });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): only a build with CUDA keeps it.
Evaluator pricingBy([[maybe_unused]] GpuDecoder decoder, Device& device, [[maybe_unused]] int individuals) {
#if HEURISCOPE_HAS_CUDA
    if (auto* gpu = dynamic_cast<CudaDevice*>(&device)) {
        return importing(
            device, individuals,
            [decoder = std::move(decoder), gpu](const Population& population, int first, double* values) {
                gpu->run("decode", [&](cudaStream_t stream) {
                    decoder({keysAt(population, population.row(first)).data(),
                             population.rowBytes / sizeof(float), population.count(), values, stream});
                });
            });
    }
#endif
    throw InputError("a decoder on the GPU cannot run on " + device.info().id());
}

}  // namespace heuriscope
