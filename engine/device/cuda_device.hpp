#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <optional>

#include "engine/device/device.hpp"

namespace heuriscope {

/// Throws DeviceError unless `status` is success. `action` says what was being done. An error that CUDA
/// cannot recover from takes the card, by default the thread's current one, out of `surveyGpus`.
void checkCuda(cudaError_t status, std::string_view action, std::optional<int> ordinal = {});

class CudaDevice final : public Device {
public:
    explicit CudaDevice(const DeviceInfo& info);

    /// Queues whatever `enqueue` puts on the stream, between two timing events.
    void run(std::string_view name, const std::function<void(cudaStream_t)>& enqueue);

    [[nodiscard]] int attribute(cudaDeviceAttr which) const;

    /// Lets a kernel have `bytes` of dynamic shared memory, if the card has that much.
    template <class Kernel>
    [[nodiscard]] bool allowSharedMemory(Kernel* kernel, std::size_t bytes) const {
        const int room = mostSharedBytes();
        if (bytes > static_cast<std::size_t>(room)) return false;
        checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, room),
                  "reserving shared memory");
        return true;
    }

    void select() override;
    void wait() override;
    std::vector<Activity> takeActivities() override;

private:
    template <auto release>
    struct Release {
        template <class Handle>
        void operator()(Handle handle) const {
            release(handle);
        }
    };
    using Stream = std::unique_ptr<CUstream_st, Release<cudaStreamDestroy>>;
    using Event = std::unique_ptr<CUevent_st, Release<cudaEventDestroy>>;
    using Memory = std::unique_ptr<void, Release<cudaFree>>;

    [[nodiscard]] int mostSharedBytes() const;
    void* allocateBytes(std::size_t bytes) override;
    void releaseBytes(const void* memory) noexcept override;
    void copyBytes(std::string_view name, void* to, const void* from, std::size_t bytes) override;
    void gatherBytes(std::string_view name, void* to, const void* from, Rows rows) override;
    void timed(std::string_view name, Activity::Kind kind, const std::function<void(cudaStream_t)>& enqueue);
    void record(std::size_t event);
    Stream stream_;
    std::vector<Memory> allocations_;
    std::vector<Event> events_;  ///< Two for each pending activity, used again after each reading.
    std::vector<Activity> pending_;
};

}  // namespace heuriscope
