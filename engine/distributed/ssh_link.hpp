#pragma once

#include "engine/distributed/protocol.hpp"
#include "engine/distributed/remote_hosts.hpp"
#include "engine/support/child_process.hpp"

namespace heuriscope {

/// `heuriscope-cli serve` on another computer. Failures throw DeviceError, with what to do about them.
class SshLink {
public:
    /// Neither side waits longer than this for a sign of life.
    static constexpr double kPatienceSeconds = 20;

    /// Returns once it has said hello, which in a batch queue can take long. Throws Cancelled and InputError
    /// too.
    SshLink(RemoteHost host, const std::stop_token& cancel);

    /// With the devices and ranks that it has now.
    [[nodiscard]] const RemoteHost& host() const { return host_; }

    /// A failure shows in `receive`, after whatever is still to be read.
    void send(const Json& command, const std::stop_token& cancel = {});
    /// None if no event comes in that time.
    std::optional<Json> receive(double seconds);
    [[nodiscard]] double silentSeconds() { return process_->channel().silentSeconds(); }

    /// For an event that is not as the protocol says.
    [[noreturn]] void refuse(const std::exception& cause) const;

private:
    void takeHello(const JsonField& hello);
    [[noreturn]] void explainSilence();

    RemoteHost host_;
    std::optional<ChildProcess> process_;
};

}  // namespace heuriscope
