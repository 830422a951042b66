#pragma once

#include "ui/session/runs/run_controller.hpp"
#include "ui/session/runs/run_list.hpp"

namespace heuriscope::ui {

/// Runs two set-ups again from their starts, at the same time, as two new runs of the list.
class Race : public QObject {
    Q_OBJECT

public:
    explicit Race(RunList& list);

    /// The runs must be loaded. Given one twice, it races that very search on the GPU against the CPU.
    /// Returns the new runs' paths.
    QStringList start(const ListedRun& one, const ListedRun& other);
    void stop();
    [[nodiscard]] bool isOn() const;

Q_SIGNALS:
    void stateChanged();
    void failed(const QString& message);

private:
    RunList& list_;
    std::array<RunController, 2> racers_;
};

}  // namespace heuriscope::ui
