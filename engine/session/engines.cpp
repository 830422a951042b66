#include "engine/session/engines.hpp"

#include "engine/distributed/remote_engine.hpp"
#include "engine/distributed/remote_hosts.hpp"
#include "engine/run/engine_thread.hpp"

namespace heuriscope {

std::unique_ptr<Engine> startEngine(const RunSpec& spec, const Problem& problem,
                                    const EngineOptions& options) {
    if (isRemote(spec.devices)) return startRemoteEngine(spec, problem, options);
    return std::make_unique<EngineThread>(spec, problem, options);
}

bool isRemote(const std::string& devices) {
    return !DeviceRequest::parse(devices).engine.empty();
}

std::string devicesOrAuto(const std::string& devices) {
    try {
        if (isRemote(devices)) {
            findHost(DeviceRequest::parse(devices).engine);
        } else {
            selectDevices(devices);
        }
        return devices;
    } catch (const InputError&) {
        return "auto";
    }
}

}  // namespace heuriscope
