#include "engine/distributed/link_sink.hpp"

#include "engine/storage/packing.hpp"
#include "engine/support/base64.hpp"

namespace heuriscope {

LinkSink::LinkSink(LineChannel& channel, std::optional<ResumePoint> resumePoint, std::int64_t window,
                   double patience)
    : channel_(channel), resumePoint_(std::move(resumePoint)), patience_(patience), credit_(window) {}

void LinkSink::acknowledge() {
    const std::scoped_lock lock(mutex_);
    ++credit_;
    acknowledged_.notify_one();
}

void LinkSink::abandon() {
    abandoned_.request_stop();
}

std::size_t LinkSink::write(const Snapshot& frame, bool lasting) {
    return send({{"event", "record"}, {"lasting", lasting}, {"frame", encoder_.encode(frame)}});
}

void LinkSink::write(std::int64_t iteration, StateArchive checkpoint) {
    const Bytes state = packed(std::move(checkpoint));
    send({{"event", "record"}, {"iteration", iteration}, {"checkpoint", toBase64(state)}});
}

std::size_t LinkSink::send(const Json& event) {
    {
        std::unique_lock lock(mutex_);
        acknowledged_.wait(lock, abandoned_.get_token(), [this] { return credit_ > 0; });
        --credit_;
    }
    std::string line = dumpJson(event);
    const std::size_t bytes = line.size();
    if (abandoned_.stop_requested() || !channel_.write(std::move(line), patience_, abandoned_.get_token()))
        throw DeviceError("the link is lost");
    return bytes;
}

}  // namespace heuriscope
