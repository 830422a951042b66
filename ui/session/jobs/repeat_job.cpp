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
    bool saving = true;
    const auto take = [&](const Repeat& repeat) {
        QMetaObject::invokeMethod(this, [this, path, repeat] {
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
            Q_EMIT failed(QString(error.what()) + ". The other seeds are shown, but not saved");
        }
    };
    try {
        repeatWithSeeds(*frame.snapshot, frame.scene->problem, kSeeds, take, stop);
    } catch (const std::exception& error) {
        Q_EMIT failed(toQString(explain(error)));
    }
    QMetaObject::invokeMethod(this, [this] {
        on_ = false;
        Q_EMIT stateChanged();
    });
}

}  // namespace heuriscope::ui
