#pragma once

#include "engine/device/cpu_device.hpp"

namespace heuriscope {

/// Hands a piece of work to its driver for this device. Each kind of work declares two drivers:
/// `runOnCpu(CpuDevice&, const Work&)` and `runOnCuda(Device&, const Work&)`.
template <class Work>
void launch(Device& device, const Work& work) {
#if HEURISCOPE_HAS_CUDA
    if (device.info().backend == Backend::cuda) return runOnCuda(device, work);
#endif
    runOnCpu(dynamic_cast<CpuDevice&>(device), work);
}

}  // namespace heuriscope
