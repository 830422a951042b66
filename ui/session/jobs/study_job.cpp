#include "ui/session/jobs/study_job.hpp"

#include <future>

#include "engine/study/study_folder.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {

void StudyJob::start(const Study& study, const QString& folder) {
    folder_ = folder;
    thread_ = std::jthread([this, study, folder](const std::stop_token& stop) { work(stop, study, folder); });
    Q_EMIT stateChanged();
}

void StudyJob::work(const std::stop_token& stop, const Study& study, const QString& folder) {
    const auto show = [&](const StudyProgress& progress) {
        constexpr std::chrono::milliseconds kLongestWait(250);
        const auto shown = std::make_shared<std::promise<void>>();
        const std::future<void> done = shown->get_future();
        QMetaObject::invokeMethod(
            this, [this, folder, shown, copy = std::make_shared<const StudyProgress>(progress)] {
                Q_EMIT progressed(folder, copy);
                shown->set_value();
            });
        done.wait_for(kLongestWait);
    };
    QString failure;
    try {
        requireRoomForResults(folder.toStdString());
        const StudyProgress progress = runStudy(study, folder.toStdString(), show, stop);
        if (!progress.obstacle.empty())
            failure = toQString("Some runs are left for later, since " + progress.obstacle);
        if (progress.report.shareDone >= 1) writeResults(folder.toStdString(), progress);
        show(progress);
    } catch (const std::exception& error) {
        failure = toQString(explain(error));
    }
    QMetaObject::invokeMethod(this, [this, failure] {
        folder_.clear();
        Q_EMIT stateChanged();
        if (!failure.isEmpty()) Q_EMIT failed(failure);
    });
}

}  // namespace heuriscope::ui
