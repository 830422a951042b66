#include "ui/session/jobs/repeat_job.hpp"

#include "engine/storage/runs/run_writer.hpp"
#include "engine/study/repeats.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {

void RepeatJob::start(const ListedRun& run) {
    repeats_.clear();
    on_ = true;
    thread_ = std::jthread(
        [this, path = run.path, frame = run.frame](const std::stop_token& stop) { work(stop, path, frame); });
    Q_EMIT stateChanged();
}

void RepeatJob::work(const std::stop_token& stop, const QString& path, const Frame& frame) {
    const auto onOwnThread = [this](auto act) {
        QMetaObject::invokeMethod(this, std::move(act), Qt::QueuedConnection);
    };
    const auto report = [&](const std::string& message) {
        onOwnThread([this, message] { Q_EMIT failed(toQString(message)); });
    };
    bool saving = true;
    const auto take = [&](const Repeat& repeat) {
        onOwnThread([this, path, repeat] {
            repeats_.push_back(repeat);
            list_.setRepeats(path, repeats_);
            Q_EMIT stateChanged();
        });
        if (!saving) return;
        try {
            RunWriter writer(path.toStdString());
            writer.reopen();
            writer.write(repeat);
        } catch (const std::runtime_error& error) {
            saving = false;
            report(std::string(error.what()) + ". The other seeds are shown, but not saved");
        }
    };
    try {
        repeatWithSeeds(*frame.snapshot, frame.scene->problem, kSeeds, take, stop);
    } catch (const std::exception& error) {
        report(explain(error));
    }
    onOwnThread([this] {
        on_ = false;
        Q_EMIT stateChanged();
    });
}

}  // namespace heuriscope::ui
