#pragma once

#include <QObject>
#include <QTimer>

#include "engine/run/engine_thread.hpp"
#include "ui/models/scene.hpp"

namespace heuriscope::ui {

/// The window's side of the engine thread: it passes commands on and looks for news on a timer.
/// It never waits for the engine.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(QObject* parent = nullptr);

    /// Replaces the present run.
    void start(const RunSpec& spec, std::shared_ptr<const Scene> scene, bool paused);
    void pause();
    void resume();
    void step();
    void stop();
    void setPace(Pace pace);
    void setInterest(Interest interest);

    /// `ended` before the first run too.
    [[nodiscard]] Phase phase() const { return phase_; }
    /// Whether the last command was to pause, which the engine may not have reached yet.
    [[nodiscard]] bool isHeld() const { return held_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// As it was given, with its `auto`s still open.
    [[nodiscard]] const RunSpec& spec() const { return spec_; }

Q_SIGNALS:
    void frameChanged(const heuriscope::ui::Frame& frame);
    void stateChanged();
    void failed(const QString& message, bool badInput);
    void ended();

private:
    void hold(bool held, void (EngineThread::*command)());
    void poll();

    std::unique_ptr<EngineThread> engine_;
    std::vector<std::unique_ptr<EngineThread>> retiring_;  ///< Told to stop; freed once they have.
    QTimer timer_;
    RunSpec spec_;
    Frame frame_;
    Pace pace_;
    Interest interest_;
    Phase phase_ = Phase::ended;
    bool held_ = false;
};

}  // namespace heuriscope::ui
