#include "engine/cluster/link_journal.hpp"

#include "engine/run/recording/packing.hpp"
#include "engine/support/base64.hpp"

namespace heuriscope {

LinkJournal::LinkJournal(LineChannel& channel, std::optional<Bookmark> bookmark, std::int64_t window,
                         double patience)
    : channel_(channel), bookmark_(std::move(bookmark)), patience_(patience), credit_(window) {}

void LinkJournal::acknowledge() {
    const std::scoped_lock lock(mutex_);
    ++credit_;
    acknowledged_.notify_one();
}

void LinkJournal::abandon() {
    abandoned_.request_stop();
}

std::size_t LinkJournal::write(const Snapshot& frame, bool lasting) {
    return send({{"event", "record"}, {"lasting", lasting}, {"frame", encoder_.encode(frame)}});
}

void LinkJournal::write(std::int64_t iteration, Parcel checkpoint) {
    const Bytes state = packed(std::move(checkpoint));
    send({{"event", "record"}, {"iteration", iteration}, {"checkpoint", toBase64(state)}});
}

std::size_t LinkJournal::send(const Json& event) {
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
