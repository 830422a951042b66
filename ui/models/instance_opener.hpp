#pragma once

#include <QHash>
#include <QObject>

#include "ui/models/recorded_run.hpp"

namespace heuriscope::ui {

/// Loads instances and run files in the background. Only the latest request is answered.
class InstanceOpener : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    void open(const QString& source);
    /// For an instance that was drawn, or came in a run file, so that its source opens again.
    void remember(const std::shared_ptr<const LoadedInstance>& loaded);
    [[nodiscard]] bool isBusy() const { return answered_ != requested_; }

Q_SIGNALS:
    void opened(std::shared_ptr<const heuriscope::ui::LoadedInstance> loaded);
    void openedRun(const heuriscope::ui::RecordedRun& run);
    void failed(const QString& message);

private:
    QHash<QString, std::shared_ptr<const LoadedInstance>> unsaved_;
    int requested_ = 0;
    int answered_ = 0;
};

}  // namespace heuriscope::ui
