#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace heuriscope {

enum class Backend { cpu, cuda };

struct DeviceInfo {
    Backend backend = Backend::cpu;
    int ordinal = 0;  ///< CUDA's number for the card.
    int units = 1;    ///< Threads of a CPU, multiprocessors of a GPU.
    std::string name;
    std::size_t memoryBytes = 0;
    std::string serial = {};  ///< Tells GPUs apart where two processes give them the same number.
    std::string host = {};    ///< Empty on this computer.
    bool shared = false;      ///< Whether another of the run's devices is the same card, or the same cores.

    /// As `--devices` spells it: `cpu:8` or `cuda:0`.
    [[nodiscard]] std::string id() const;
    /// Its name, which says so if it is shared. Whatever names a run's hardware uses this.
    [[nodiscard]] std::string title() const { return name + sharing(); }
    /// Such as " (shared card)", or empty.
    [[nodiscard]] std::string sharing() const;
};

struct GpuSurvey {
    std::vector<DeviceInfo> gpus;
    std::string whyNone;                     ///< A clause for the user, when `gpus` is empty.
    std::map<int, std::string> failed = {};  ///< A clause for each card that has left `gpus`, by its ordinal.

    /// Leaves a card out, since CUDA cannot use it again in this process.
    void retire(int ordinal, std::string_view cause);
    /// Throws InputError, which says why that card is not available.
    [[nodiscard]] const DeviceInfo& require(std::int64_t ordinal) const;
};

/// The GPUs that this process can use now. The first call starts the driver, which can take a second.
const GpuSurvey& surveyGpus();

/// All the cores that this process may use.
DeviceInfo wholeCpu();

/// Resolves `auto`, `cpu`, `cpu:THREADS`, `cuda` or `cuda:N`. Throws InputError.
DeviceInfo selectDevice(std::string_view request);
/// One or more of those, with commas between them, and again in turn until there are `atLeast`. Several plain
/// `cpu`s, and any that comes again, share out their threads.
std::vector<DeviceInfo> selectDevices(std::string_view request, int atLeast = 1);

/// Sets `shared` on cards that come more than once.
void markSharedCards(std::vector<DeviceInfo>& devices);

}  // namespace heuriscope
