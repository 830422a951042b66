#include "engine/storage/runs/recording.hpp"

#include "engine/storage/runs/run_writer.hpp"

namespace heuriscope {
namespace {

/// A run file on this computer.
class FileSink final : public RecordingSink {
public:
    FileSink(const Recording& recording, const RunSpec& spec, const Problem& problem)
        : recording_(recording), problem_(problem), writer_(std::in_place, recording.path) {
        switch (recording.start) {
            case Recording::Start::fresh: writer_->create(spec, problem); break;
            case Recording::Start::resume: writer_->reopen(); break;
            case Recording::Start::fork: writer_->fork(recording.parent, recording.forkAt); break;
        }
    }

    std::optional<ResumePoint> resumePoint() override {
        if (recording_.start == Recording::Start::fresh) return std::nullopt;
        const RunFile file(recording_.path);
        const std::optional<Snapshot> moment = file.latest(problem_);
        if (!moment) return std::nullopt;
        const bool forks = recording_.start == Recording::Start::fork;
        return ResumePoint{*moment, file.checkpoint(moment->iterations),
                           (forks ? recording_.parent : recording_.path).string()};
    }

    std::size_t write(const Snapshot& frame, bool lasting) override {
        written_ = true;
        const std::size_t bytes = writer_->write(frame, lasting);
        if (secondsSince(synced_) >= kLongestSilence) {
            writer_->sync();
            synced_ = Clock::now();
        }
        return bytes;
    }

    void write(std::int64_t iteration, StateArchive checkpoint) override {
        writer_->write(iteration, std::move(checkpoint));
    }

    void close() override {
        if (!written_ && recording_.start != Recording::Start::resume) writer_->discard();
        writer_.reset();
    }

    [[nodiscard]] Thinnings thinnings() const override {
        return {writer_->frameThinnings(), writer_->checkpointThinnings()};
    }

    [[nodiscard]] std::size_t longestQueue() const override { return 64; }

private:
    Recording recording_;
    Problem problem_;
    std::optional<RunWriter> writer_;
    bool written_ = false;
    Clock::time_point synced_ = Clock::now();
};

}  // namespace

SinkOpener recordTo(const Recording& recording, bool required) {
    return [=](const RunSpec& spec, const Problem& problem,
               std::vector<std::string>& warnings) -> std::shared_ptr<RecordingSink> {
        validate(spec);
        try {
            return std::make_shared<FileSink>(recording, spec, problem);
        } catch (const std::runtime_error& error) {
            if (required || recording.start != Recording::Start::fresh) throw;
            warnings.push_back(std::string(error.what()) + ". This run is not being recorded");
            return nullptr;
        }
    };
}

}  // namespace heuriscope
