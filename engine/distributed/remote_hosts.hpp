// The other computers that a user has added as engines.
#pragma once

#include "engine/device/device_info.hpp"

namespace heuriscope {

struct RemoteHost {
    std::string name;                      ///< Its devices are asked for as `NAME/cuda:0`.
    std::string address;                   ///< As ssh takes it.
    std::vector<std::string> prefix = {};  ///< Such as mpirun and its arguments.
    std::string program = "heuriscope-cli";
    // As it last said.
    std::vector<DeviceInfo> devices = {};
    int ranks = 1;
};

/// Throws InputError unless its texts are safe to pass on.
void validate(const RemoteHost& host);

// These keep a file among the user's settings, and throw InputError.
std::vector<RemoteHost> knownHosts();
/// In place of any of that name.
void rememberHost(const RemoteHost& host);
void forgetHost(const std::string& name);

/// A request for devices, such as `lab/cuda:0,cuda:1`, in its two parts.
struct DeviceRequest {
    std::string engine;  ///< Empty for this computer.
    std::string devices;

    static DeviceRequest parse(const std::string& text);
    [[nodiscard]] std::string text() const { return engine.empty() ? devices : engine + "/" + devices; }
};

/// Only a user adds hosts, so a run file cannot name one that this would connect to. Throws InputError.
RemoteHost findHost(const std::string& name);

}  // namespace heuriscope
