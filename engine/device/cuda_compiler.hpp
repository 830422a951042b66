// Kernels compiled at run time, by NVRTC. It is loaded on first use, so all else works without it.
#pragma once

#include <memory>
#include <string>

namespace heuriscope {

struct KernelSource {
    std::string text;      ///< It may include the headers of embeddedKernelHeaders().
    std::string kernel;    ///< As C++ names it, with its template arguments.
    int architecture = 0;  ///< Such as 86.

    bool operator==(const KernelSource&) const = default;
};

struct KernelImage {
    std::string machineCode;
    std::string symbol;
};

/// Needs no GPU. Remembers the last result, so that a restart is quick. Throws DeviceError.
KernelImage compileKernel(const KernelSource& source);

/// A handle for CUDA's launch functions, valid while a copy of the pointer lives. Throws DeviceError.
std::shared_ptr<const void> loadKernel(const KernelImage& image);

}  // namespace heuriscope
