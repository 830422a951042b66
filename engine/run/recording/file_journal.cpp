#include "engine/run/recording/file_journal.hpp"

namespace heuriscope {

FileJournal::FileJournal(const Recording& recording, const RunSpec& spec, const Problem& problem)
    : recording_(recording), problem_(problem), writer_(std::in_place, recording.path) {
    switch (recording.start) {
        case Recording::Start::fresh: writer_->create(spec, problem); break;
        case Recording::Start::resume: writer_->reopen(); break;
        case Recording::Start::fork: writer_->fork(recording.parent, recording.forkAt); break;
    }
}

std::optional<Bookmark> FileJournal::bookmark() {
    if (recording_.start == Recording::Start::fresh) return std::nullopt;
    const RunFile file(recording_.path);
    const std::optional<Snapshot> moment = file.latest(problem_);
    if (!moment) return std::nullopt;
    const bool forks = recording_.start == Recording::Start::fork;
    return Bookmark{*moment, file.checkpoint(moment->iterations),
                    (forks ? recording_.parent : recording_.path).string()};
}

std::size_t FileJournal::write(const Snapshot& frame, bool lasting) {
    written_ = true;
    const std::size_t bytes = writer_->write(frame, lasting);
    if (secondsSince(synced_) >= kLongestSilence) {
        writer_->sync();
        synced_ = Clock::now();
    }
    return bytes;
}

void FileJournal::write(std::int64_t iteration, Parcel checkpoint) {
    writer_->write(iteration, std::move(checkpoint));
}

void FileJournal::close() {
    if (!written_ && recording_.start != Recording::Start::resume) writer_->discard();
    writer_.reset();
}

Journal::Thinnings FileJournal::thinnings() const {
    return {writer_->frameThinnings(), writer_->checkpointThinnings()};
}

}  // namespace heuriscope
