#pragma once

#include <condition_variable>
#include <thread>

#include "engine/distributed/ssh_link.hpp"

namespace heuriscope {

/// An engine on the computer that the spec's devices name. The recording stays on this one.
class RemoteEngine final : public Engine {
public:
    RemoteEngine(RunSpec spec, Problem problem, EngineOptions options);

    void pause() override { post({{"command", "pause"}}); }
    void resume() override { post({{"command", "resume"}}); }
    void step() override { post({{"command", "step"}}); }
    void stop() override { stop_.request_stop(); }
    void setPace(Pace pace) override { post({{"command", "pace"}, {"pace", orNull(pace)}}); }
    void watch(ProbeNames probes) override {
        post({{"command", "interest"}, {"interest", interestJson(probes)}});
    }
    void tune(const ParameterValues& values) override {
        post({{"command", "tune"}, {"parameters", toJson(values)}});
    }

    [[nodiscard]] EngineStatus status() const override;
    bool waitForEnd(std::chrono::milliseconds timeout) const override;

private:
    void post(Json command);
    void work(const std::stop_token& leave);
    [[nodiscard]] Json startCommand() const;
    void converse(SshLink& link, const std::stop_token& leave);
    void takeStatus(const JsonField& event);
    void takeRecord(const JsonField& event);
    [[nodiscard]] Snapshot fromThere(Snapshot snapshot) const;
    template <class Write>
    void record(Write write);
    void conclude();
    void publish();

    RunSpec spec_;
    Problem problem_;
    EngineOptions options_;
    DeviceRequest request_;
    // The thread's own.
    std::shared_ptr<RecordingSink> sink_;
    bool journalFailed_ = false;
    FrameDecoder shown_, recorded_;
    std::optional<Snapshot> lastRecorded_;
    std::size_t warningsFromThere_ = 0;
    EngineStatus latest_;

    mutable std::mutex mutex_;  ///< Guards the two below.
    std::vector<Json> commands_;
    EngineStatus published_;
    mutable std::condition_variable changed_;
    std::stop_source stop_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope
