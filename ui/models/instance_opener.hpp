#pragma once

#include <QObject>

#include "ui/models/scene.hpp"

namespace heuriscope::ui {

/// Loads instances in the background. Only the latest request is answered.
class InstanceOpener : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    void open(const QString& source);
    [[nodiscard]] bool isBusy() const { return answered_ != requested_; }

Q_SIGNALS:
    void opened(std::shared_ptr<const heuriscope::ui::LoadedInstance> loaded);
    void failed(const QString& message);

private:
    int requested_ = 0;
    int answered_ = 0;
};

}  // namespace heuriscope::ui
