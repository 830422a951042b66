#pragma once

#include <QObject>
#include <thread>

#include "engine/study/runner.hpp"

namespace heuriscope::ui {

/// Runs one study at a time in the background.
class StudyJob : public QObject {
    Q_OBJECT

public:
    /// It must not be on, and the study's devices must be settled.
    void start(const Study& study, const QString& folder);
    /// The runs that are done stay.
    void cancel() { thread_.request_stop(); }
    /// Empty unless it is on.
    [[nodiscard]] const QString& folder() const { return folder_; }
    [[nodiscard]] bool isOn() const { return !folder_.isEmpty(); }

Q_SIGNALS:
    /// The study waits for those who take this, so that drawing does not disturb its timings.
    void progressed(const QString& folder, const std::shared_ptr<const StudyProgress>& progress);
    void stateChanged();
    void failed(const QString& message);

private:
    void work(const std::stop_token& stop, const Study& study, const QString& folder);

    QString folder_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope::ui
