#include "library/user_decoders.hpp"

#include <algorithm>

#include "engine/population/backends/population_ops.hpp"
#include "engine/support/errors.hpp"
#if HEURISCOPE_HAS_CUDA
#include "engine/device/cuda_device.hpp"
#endif

namespace heuriscope {
namespace {

class CpuDecoderEvaluator final : public RowEvaluator {
public:
    explicit CpuDecoderEvaluator(CpuDecoder decoder) : decoder_(std::move(decoder)) {}

    Cost evaluateRow(const GeneFormat& format, std::byte* keys) const override {
        return costOfReal(
            decoder_({reinterpret_cast<const float*>(keys), static_cast<std::size_t>(format.genes)}));
    }

private:
    CpuDecoder decoder_;
};

class WritingDecoderEvaluator final : public RowEvaluator {
public:
    explicit WritingDecoderEvaluator(WritingDecoder decoder) : decoder_(std::move(decoder)) {}

    [[nodiscard]] bool writesGenes() const override { return true; }

    Cost evaluateRow(const GeneFormat& format, std::byte* row) const override {
        const std::span keys(reinterpret_cast<float*>(row), format.genes);
        const double cost = decoder_.decode(keys);
        for (float& key : keys) key = key > 0 ? std::min(key, 1 - 0x1p-24F) : 0;
        return costOfReal(cost);
    }

private:
    WritingDecoder decoder_;
};

#if HEURISCOPE_HAS_CUDA
static_assert(kUnevaluated == -INT64_MAX, "GpuBatch::needsCost counts on it");

class GpuDecoderEvaluator final : public Evaluator {
public:
    GpuDecoderEvaluator(GpuDecoder decoder, CudaDevice& gpu, int individuals)
        : decoder_(std::move(decoder)), gpu_(gpu), values_(gpu.allocate<double>(individuals)) {}

    [[nodiscard]] bool runsOnGpu() const override { return true; }

    void evaluate(const GeneBatch& batch) override {
        gpu_.run("decode", [&](cudaStream_t stream) {
            decoder_({reinterpret_cast<float*>(batch.rows), batch.rowBytes / sizeof(float), batch.count,
                      values_, stream, batch.costs});
        });
        runOnCuda(gpu_, ImportCosts{batch, values_});
    }

private:
    GpuDecoder decoder_;
    CudaDevice& gpu_;
    double* values_;
};
#endif

}  // namespace

std::unique_ptr<Evaluator> evaluatorOf(CpuDecoder decoder, Device& /*device*/, int /*individuals*/) {
    return std::make_unique<CpuDecoderEvaluator>(std::move(decoder));
}

std::unique_ptr<Evaluator> evaluatorOf(WritingDecoder decoder, Device& /*device*/, int /*individuals*/) {
    return std::make_unique<WritingDecoderEvaluator>(std::move(decoder));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): only a build with CUDA keeps it.
std::unique_ptr<Evaluator> evaluatorOf([[maybe_unused]] GpuDecoder decoder, Device& device,
                                       [[maybe_unused]] int individuals) {
#if HEURISCOPE_HAS_CUDA
    if (auto* gpu = dynamic_cast<CudaDevice*>(&device))
        return std::make_unique<GpuDecoderEvaluator>(std::move(decoder), *gpu, individuals);
#endif
    throw InputError("a decoder on the GPU cannot run on " + device.info().id());
}

}  // namespace heuriscope
