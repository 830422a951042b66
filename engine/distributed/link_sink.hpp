#pragma once

#include <condition_variable>

#include "engine/distributed/protocol.hpp"
#include "engine/support/line_channel.hpp"

namespace heuriscope {

/// Sends a served run's recording to its client, who keeps the file.
class LinkSink final : public RecordingSink {
public:
    /// At most `window` events are unacknowledged at a time. The channel must outlive this.
    LinkSink(LineChannel& channel, std::optional<ResumePoint> resumePoint, std::int64_t window,
             double patience);

    // These two are for any thread.
    void acknowledge();
    /// From now on, writing fails at once.
    void abandon();

    std::optional<ResumePoint> resumePoint() override { return std::move(resumePoint_); }
    std::size_t write(const Snapshot& frame, bool lasting) override;
    void write(std::int64_t iteration, StateArchive checkpoint) override;
    /// Short, so that a slow link loses frames rather than falling behind.
    [[nodiscard]] std::size_t longestQueue() const override { return 8; }

private:
    std::size_t send(const Json& event);

    LineChannel& channel_;
    std::optional<ResumePoint> resumePoint_;
    double patience_;
    FrameEncoder encoder_;
    std::stop_source abandoned_;
    std::mutex mutex_;
    std::condition_variable_any acknowledged_;
    std::int64_t credit_;
};

}  // namespace heuriscope
