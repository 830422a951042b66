#pragma once

#include <QObject>
#include <QTimer>

#include "engine/storage/runs/run_file.hpp"
#include "ui/session/runs/run_controller.hpp"

namespace heuriscope::ui {

/// Chooses the frame that the views show: the run's latest, or an earlier one from its file.
class Timeline : public QObject {
    Q_OBJECT

public:
    explicit Timeline(RunController& controller);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] bool isRewound() const { return frame_.latest != nullptr; }
    [[nodiscard]] bool isPlaying() const { return playing_.isActive(); }
    /// Empty if the run is not being recorded.
    [[nodiscard]] const std::vector<Moment>& moments() const { return moments_; }
    /// Of the last moment at or before an iteration.
    [[nodiscard]] int placeOf(std::int64_t iteration) const;
    [[nodiscard]] int place() const;

    /// Pauses the run. The last place is the present.
    void seek(int place);
    void returnToPresent();
    /// From the start, if it is at the present.
    void play();
    void stopPlaying();

Q_SIGNALS:
    void frameChanged(const heuriscope::ui::Frame& frame);
    /// Another moment is on show, and not just a later present.
    void moved();
    /// Of anything that a timeline's controls show.
    void changed();
    void failed(const QString& message);

private:
    void follow();
    void readMoments();
    void show(Frame frame);

    RunController& controller_;
    Frame frame_;
    std::vector<Moment> moments_;
    QTimer reading_;
    QTimer playing_;
};

}  // namespace heuriscope::ui
